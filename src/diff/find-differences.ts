import { compareForSamples, sampleOrder } from './sample-order';
import { TOLERATED } from './sql/causes';
import { differencesSql, type Question } from './sql/differences';
import type { Engine } from './sql/engine';
import type { Cause, DifferenceGroup, DiffRow, RowDifference, Sample, TableDiff } from './table-diff';

export const DEFAULT_SAMPLES = 10;

type Differences = Omit<TableDiff, 'same' | 'schema'>;

type Kind = 'added' | 'changed' | 'removed';

function kindOf({ left, right }: RowDifference): Kind {
  if (!left) return 'added';
  return right ? 'changed' : 'removed';
}

/** The order of the samples in SQL, for those of several groups. */
function byKey(columns: Question['columns']): (one: RowDifference, other: RowDifference) => number {
  const positions = sampleOrder(columns);
  const cellsOf = ({ left, right }: RowDifference): DiffRow =>
    positions.map((position) => ((left ?? right) as DiffRow)[position]);
  return (one, other) => compareForSamples(cellsOf(one), cellsOf(other));
}

export function noDifferences(columns: Question['columns']): Differences {
  return {
    added: 0,
    removed: 0,
    changed: 0,
    columns: columns.map(({ name }) => name),
    key: columns.filter(({ isKey }) => isKey).map(({ name }) => name),
    samples: [],
    groups: [],
    tolerated: {},
  };
}

/** Of partners that were found before the query, only the key and the one cell are known. */
function rowOf(
  columns: Question['columns'],
  place: number,
  [, , lefts, rights, l, r, ...key]: unknown[],
): RowDifference {
  if (lefts !== null || rights !== null)
    return { ...(lefts !== null && { left: lefts as DiffRow }), ...(rights !== null && { right: rights as DiffRow }) };
  const cells = columns.map(({ isKey }) => (isKey ? key.shift() : null));
  return { left: cells.with(place - 1, l) as DiffRow, right: cells.with(place - 1, r) as DiffRow };
}

/** Runs the comparison. Only counts and samples come back from the engine. */
export async function findDifferences(engine: Engine, question: Question): Promise<Differences> {
  const { columns, relations, changedCells } = question;
  if (!relations && !changedCells) return noDifferences(columns);
  const counts = { added: 0, changed: 0, removed: 0 };
  const rows: Record<Kind, RowDifference[]> = { added: [], changed: [], removed: [] };
  const groups: DifferenceGroup[] = [];
  const tolerated: [string, number][] = [];
  for (const found of await engine.rows(differencesSql(question, engine.dialect))) {
    const [place, cause, seconds, acceptedBy, total, led, firsts] = found;
    const column = columns[Number(place) - 1]?.name;
    if (cause === TOLERATED) {
      tolerated.push([column, Number(total)]);
      continue;
    }
    const folded = question.folded?.[cause as Cause] ?? 0;
    const samples: Sample[] = [];
    for (const [index, fields] of (firsts as object[]).map(Object.values).entries()) {
      const [leads, fingerprint] = fields;
      const row = rowOf(columns, Number(place), fields);
      if (index === 0) counts[kindOf(row)] += Number(led) + folded;
      if (index >= question.samples) break;
      samples.push({ ...row, fingerprint: fingerprint || undefined });
      if (leads) rows[kindOf(row)].push(row);
    }
    groups.push({
      column,
      cause: cause as Cause,
      seconds: seconds === null ? undefined : Number(seconds),
      count: Number(total) + folded,
      acceptedBy: Number(acceptedBy) < 0 ? undefined : Number(acceptedBy),
      samples,
    });
  }
  return {
    ...noDifferences(question.columns),
    ...counts,
    samples: Object.values(rows).flatMap((ofKind) => ofKind.sort(byKey(question.columns)).slice(0, question.samples)),
    groups,
    tolerated: Object.fromEntries(tolerated),
  };
}
