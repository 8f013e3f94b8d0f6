import type { Output } from '../../../model/flow/component-base';
import type { Dispositions } from '../../../model/flow/disposition';
import type { Column, DataType } from '../../../model/values/data-type';
import type { Value } from '../../../model/values/value';
import { DARING, type Lane, type Plan, type RowSet, type Store } from '../plan';
import { newSwitch } from '../shapes';
import { constant, converted, type Formula, NULL, originOf, type Term } from '../term';
import type { FlowScope, Outputs } from './scope';
import { computed } from './transformations';

/** A column that a component takes from a store, where it is called `from`. */
export interface Taken extends Column, Dispositions {
  readonly from: string;
  readonly fastParse?: boolean;
  /** What it makes of both NULL and empty text, where the store cannot tell them apart. */
  readonly empty?: Value;
}

export function newRowSet(store: Store): RowSet {
  const rows: RowSet = { columns: new Map(), guards: [newSwitch()] };
  store.seeded.push(rows);
  return rows;
}

/** The term in a column of some rows. Seeded rows get a free cell there when it is first asked for. */
export function termIn(store: Store, rows: Lane, name: string, type: DataType, plan: Plan): Term {
  const key = name.toLowerCase();
  const known = rows.columns.get(key);
  if (known) return known;
  if (!store.column(name)) store.columns.push({ name, type });
  const column = store.column(name) as Column;
  const seeded = store.seeded.find((each) => each.columns === rows.columns);
  if (!seeded) return constant(column.type, column.name === store.identity ? undefined : null);
  const cell = plan.cell(column);
  seeded.columns.set(key, cell);
  return cell;
}

/** What the package has written there, or else rows that are made for it. */
export function rowsIn(store: Store): readonly Lane[] {
  return store.written.length > 0 ? store.written : [store.seeded[0] ?? newRowSet(store)];
}

/** The outputs of a source. `output` says in which order it claims to give its rows. */
export function readStore(
  store: Store,
  columns: readonly Taken[],
  output: Output | undefined,
  scope: FlowScope,
  lanes = rowsIn(store),
): Outputs {
  const { plan, locale } = scope;
  store.isSource = true;
  const [seeded] = store.seeded;
  if (seeded && output?.sortKeys?.length) {
    const fromOf = (column: string): string => columns.find(({ name }) => name === column)?.from ?? column;
    seeded.order ??= output.sortKeys.map((key) => ({ ...key, column: fromOf(key.column) }));
  }
  const termOf = ({ from, type, fastParse, empty }: Taken, lane: Lane): Term => {
    const term = termIn(store, lane, from, type, plan);
    const cell = originOf(term);
    if (cell) plan.aim(DARING.hostile, lane.guards, [cell, NULL]);
    const read = converted(term, type, { locale, fastParse });
    if (empty === undefined) return read;
    const compute: Formula['compute'] = ([value, held]) => (held === null || held === '' ? empty : value);
    return { kind: 'formula', type, inputs: [read, term], isCopy: true, compute };
  };
  return computed(lanes, columns, termOf, scope);
}

/** Each value has to fit its column. */
export function writeStore(
  store: Store,
  columns: readonly (Column & { readonly from?: string })[],
  lanes: readonly Lane[],
  { plan, locale, afterwards }: FlowScope,
): void {
  const written = lanes.map((lane): Lane => {
    const terms = columns.flatMap(({ name, type, from }): [string, Term][] => {
      const term = from === undefined ? undefined : lane.columns.get(from);
      return term
        ? [[name.toLowerCase(), plan.demand(lane, converted(term, store.column(name)?.type ?? type, { locale }))]]
        : [];
    });
    return { columns: new Map(terms), guards: lane.guards };
  });
  afterwards(() => store.written.push(...written));
}
