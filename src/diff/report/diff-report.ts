import { LoadproofError } from '../../../model/errors';
import type { Baseline, BaselineEntry } from '../baseline';
import type { SidesResult, TableResult } from '../diff-sides';
import type { SideName } from '../pair-columns';
import { isListed, type SetAside } from '../rules';
import type { Cause, DiffCounts, DifferenceGroup, DiffRow, Sample, SchemaDifference } from '../table-diff';

type Cells = Readonly<Record<string, string | null>>;

/** For a cell: the key of its row, and its two values. For a whole row: all its cells. */
interface Example {
  readonly row: Cells;
  readonly left?: string | null;
  readonly right?: string | null;
}

export interface Accepted {
  readonly reason: string;
  readonly expires?: string;
}

export interface ReportedDifference {
  readonly column?: string;
  readonly cause: Cause;
  readonly seconds?: number;
  readonly count: number;
  /** The components or tasks that last wrote the column. */
  readonly writtenBy: readonly string[];
  readonly accepted?: Accepted;
  readonly examples: readonly Example[];
}

export interface TableReport extends DiffCounts {
  readonly table: string;
  /** False where it has a difference that is not accepted. */
  readonly passed: boolean;
  readonly key: readonly string[];
  readonly schema: readonly (SchemaDifference & { readonly accepted?: Accepted })[];
  readonly differences: readonly ReportedDifference[];
  readonly setAside: readonly SetAside[];
  readonly notes: readonly string[];
  readonly seconds: number;
}

/** What every form of output is made from. A masked one holds no value from either side. */
export interface DiffReport extends DiffCounts, Readonly<Record<SideName, string>> {
  readonly passed: boolean;
  readonly tables: readonly TableReport[];
  readonly notes: readonly string[];
}

/** The most differences of one column and cause that a baseline lists one by one. */
export const MOST_ACCEPTED = 5000;

function exampleOf({ left, right }: Sample, { column }: DifferenceGroup, { columns, key }: TableResult): Example {
  const cells = (left ?? right) as DiffRow;
  const row = Object.fromEntries(
    (column === undefined ? columns : key).map((name) => [name, cells[columns.indexOf(name)]]),
  );
  if (column === undefined) return { row };
  return { row, left: left?.[columns.indexOf(column)], right: right?.[columns.indexOf(column)] };
}

function describeEntry({ column, cause }: BaselineEntry): string {
  return `the baseline's entry for ${column ?? 'rows'} (${cause})`;
}

function tableReport(result: TableResult, examples: number, baseline: Baseline | undefined): TableReport {
  const { table, added, removed, changed, same, key, setAside, seconds, writers } = result;
  const entries = baseline?.current(table) ?? [];
  const unused = new Set(entries);
  const accept = (entry: BaselineEntry | undefined): Accepted | undefined => {
    if (entry) unused.delete(entry);
    return entry && { reason: entry.reason, expires: entry.expires };
  };
  const schema = result.schema.map((difference) => ({
    ...difference,
    accepted: accept(entries.find(({ cause, column }) => cause === 'schema' && isListed(column, [difference.column]))),
  }));
  const differences = result.groups.map((group) => ({
    column: group.column,
    cause: group.cause,
    seconds: group.seconds,
    count: group.count,
    writtenBy: Object.entries(writers).find(([column]) => isListed(group.column, [column]))?.[1] ?? [],
    accepted: accept(entries[group.acceptedBy ?? -1]),
    examples: group.samples.slice(0, examples).map((sample) => exampleOf(sample, group, result)),
  }));
  const notes = [
    ...result.notes,
    ...Object.entries(result.tolerated).map(
      ([column, count]) => `${column} is within its tolerance in ${count} of the rows`,
    ),
    ...(baseline?.expired(table) ?? []).map(
      (entry) => `${describeEntry(entry)} expired on ${entry.expires}: ${entry.reason}`,
    ),
    ...[...unused].map((entry) => `${describeEntry(entry)} matches nothing, and can go`),
    ...(added + removed + changed + same === 0 ? ['neither side has any rows'] : []),
  ];
  const passed = [...schema, ...differences].every(({ accepted }) => accepted);
  return { table, passed, added, removed, changed, same, key, schema, differences, setAside, notes, seconds };
}

export function diffReport(
  labels: Record<SideName, string>,
  result: SidesResult,
  examples: number,
  baseline?: Baseline,
): DiffReport {
  const tables = result.tables.map((table) => tableReport(table, examples, baseline));
  const total = (count: keyof DiffCounts): number => tables.reduce((sum, table) => sum + table[count], 0);
  return {
    added: total('added'),
    removed: total('removed'),
    changed: total('changed'),
    same: total('same'),
    passed: tables.every(({ passed }) => passed),
    ...labels,
    tables,
    notes: result.notes,
  };
}

/** The entries that would accept just what is new. The result must hold up to `MOST_ACCEPTED` samples of each group. */
export function entriesAccepting({ tables }: SidesResult, report: DiffReport, accepted: Accepted): BaselineEntry[] {
  return tables.flatMap(({ table, groups }, index) => [
    ...report.tables[index].schema
      .filter((each) => !each.accepted)
      .map(({ column }) => ({ table, column, cause: 'schema' as const, ...accepted })),
    ...groups
      .filter(({ acceptedBy }) => acceptedBy === undefined)
      .map(({ column, cause, count, samples }) => {
        if (count <= MOST_ACCEPTED)
          return { table, column, cause, ...accepted, rows: samples.map(({ fingerprint }) => fingerprint as string) };
        throw new LoadproofError(
          'too-many-differences',
          `${table}: ${count} differences in ${column ?? 'rows'} (${cause}) are too many to list`,
          {
            hint: 'To accept all of that kind, add an entry with no rows to the baseline, as docs/diff.md shows.',
          },
        );
      }),
  ]);
}

/** The report as it stands once what was new has been accepted. */
export function allAccepted(report: DiffReport, accepted: Accepted): DiffReport {
  const accept = <Item extends { readonly accepted?: Accepted }>(item: Item): Item => ({
    ...item,
    accepted: item.accepted ?? accepted,
  });
  const tables = report.tables.map((table) => ({
    ...table,
    passed: true,
    schema: table.schema.map(accept),
    differences: table.differences.map(accept),
  }));
  return { ...report, passed: true, tables };
}
