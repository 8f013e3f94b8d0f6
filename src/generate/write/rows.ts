import { comparer } from '../../../model/values/compare';
import { toPlainText } from '../../../model/values/plain-text';
import type { Value } from '../../../model/values/value';
import type { Table } from '../../tables/table';
import type { Plan, RowSet, Store } from '../plan';
import { converted, FAILED, type Specimen, type Term } from '../term';

function sorted(rows: Value[][], store: Store, order: RowSet['order'] = []): Value[][] {
  const keys = order.flatMap(({ column, descending, flags }) => {
    const found = store.column(column);
    if (!found) return [];
    const [position, compare] = [store.columns.indexOf(found), comparer(found.type, { flags })];
    return (a: Value[], b: Value[]) => (descending ? -1 : 1) * compare(a[position], b[position]);
  });
  return rows.sort((a, b) => keys.reduce((result, compare) => result || compare(a, b), 0));
}

/** The specimens that give a row to a set. */
export type Cast = (set: RowSet) => readonly Specimen[];

/** The rows that a store starts with. A column that nothing reads gets ordinary values. */
export function rowsOf(store: Store, cast: Cast, plan: Plan): Table {
  const { columns, seeded, identity } = store;
  const rows: Value[][] = [];
  const decoys: Value[][] = [];
  for (const set of seeded) {
    const terms = columns.map((column) => {
      const name = column.name.toLowerCase();
      if (!set.columns.has(name)) set.columns.set(name, plan.cell(column));
      return converted(set.columns.get(name) as Term, column.type);
    });
    const positions = columns.flatMap(({ name }, position) => (set.key?.includes(name.toLowerCase()) ? position : []));
    const keyOf = (row: readonly Value[]): string =>
      JSON.stringify(positions.map((at) => toPlainText(row[at], columns[at].type)?.trimEnd().toLowerCase()));
    const taken = new Set(rows.map(keyOf));
    for (const specimen of cast(set)
      .slice(0, set.isDecoy ? 1 : undefined)
      .filter((each) => each.meets(set.guards))) {
      const outcomes = terms.map((term) => specimen.value(term));
      const isKnown = (position: number): boolean => outcomes[position] !== undefined && outcomes[position] !== FAILED;
      const row = outcomes.map((outcome, position) => (isKnown(position) ? (outcome as Value) : null));
      if (columns.some(({ name }, position) => name === identity && row[position] === null)) continue;
      if (!positions.every(isKnown) || (positions.length > 0 && taken.has(keyOf(row)))) continue;
      taken.add(keyOf(row));
      rows.push(row);
      if (set.isDecoy) decoys.push(row);
    }
  }
  return { columns, rows: sorted([...new Set([...decoys, ...rows])], store, seeded[0]?.order) };
}
