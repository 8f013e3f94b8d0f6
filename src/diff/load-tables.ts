import type { DiffDatabase } from './diff-database';
import { type ColumnPair, SIDES, type SideName } from './pair-columns';
import type { Source } from './records/record-file';
import { writeRows } from './records/row-writer';
import type { Need, Sifted } from './records/sieve';
import { Sifter } from './records/sifter';
import { storeParquet, storeUnequalRows } from './sides/parquet';
import type { SideTable, StoredTable, TrinoTable } from './sides/side';
import { changedCellColumns } from './sql/changed-cells';
import type { Question } from './sql/differences';
import { columnsUpTo, type Engine, type Relations } from './sql/engine';

/** Two tables, ready to be compared. */
export interface Loaded {
  readonly engine: Engine;
  readonly relations: Relations;
  /** The cells that differ between rows that have found their partners, and so are in neither relation. */
  readonly changedCells?: string;
  /** The rows with no partner that were only counted. Their samples are in the relations. */
  readonly folded?: Question['folded'];
  /** It is known that no row is in the relations. */
  readonly areEmpty?: boolean;
  countLeftRows(): Promise<number>;
}

type Both<T> = Record<SideName, T>;

export async function eachSide<T>(work: (side: SideName) => T | Promise<T>): Promise<Both<T>> {
  return { left: await work('left'), right: await work('right') };
}

async function stored(database: DiffDatabase, table: Exclude<SideTable, TrinoTable>): Promise<StoredTable> {
  if (table.kind === 'stored') return table;
  if (table.kind === 'parquet') return storeParquet(database, table);
  const { columns, batches } = table;
  return { kind: 'stored', columns, records: await writeRows(database.scratchFile(), columns.length, batches) };
}

function sourceOf({ records, file, format, columns }: StoredTable, wanted: readonly ColumnPair[SideName][]): Source {
  return {
    records,
    file,
    format,
    positions: wanted.map(({ name }) => columns.findIndex((each) => each.name === name)),
  };
}

function loaded(database: DiffDatabase, shares: readonly Sifted[], pairs: readonly ColumnPair[]): Loaded {
  const [left, right] = [0, 1].map((side) => shares.map(({ rests }) => rests[side]));
  const changes = shares.map((share) => share.changes);
  const sumOf = (count: (share: Sifted) => number): number => shares.reduce((sum, share) => sum + count(share), 0);
  const cells = columnsUpTo(pairs.length);
  return {
    engine: database,
    relations: { left: database.relation(left, cells), right: database.relation(right, cells) },
    countLeftRows: async () => sumOf(({ settled, rests }) => settled + rests[0].rows + rests[0].folded),
    folded: { removed: sumOf(({ rests }) => rests[0].folded), added: sumOf(({ rests }) => rests[1].folded) },
    changedCells: changes.some(({ rows }) => rows > 0)
      ? database.relation(changes, changedCellColumns(pairs))
      : undefined,
    areEmpty: [...left, ...right].every(({ rows }) => rows === 0),
  };
}

async function loadStored(
  database: DiffDatabase,
  tables: Both<StoredTable>,
  pairs: readonly ColumnPair[],
  need: Need,
): Promise<Loaded> {
  const [left, right] = SIDES.map((side) =>
    sourceOf(
      tables[side],
      pairs.map((pair) => pair[side]),
    ),
  );
  const sifter = new Sifter(database, [left, right], pairs);
  let areRegular: boolean[];
  try {
    areRegular = await sifter.fill();
    if (areRegular.every(Boolean)) return loaded(database, await sifter.sift(need), pairs);
  } finally {
    sifter.close();
  }
  const readAgain = (side: SideName): Promise<StoredTable> | StoredTable => {
    const table = tables[side];
    if (areRegular[SIDES.indexOf(side)]) return table;
    if (!table.readAgain) throw new Error(`The rows in ${table.records.path} cannot be read back`);
    return table.readAgain();
  };
  return loadStored(database, await eachSide(readAgain), pairs, need);
}

/** Brings the paired columns of both tables to one engine. */
export async function loadTables(
  database: DiffDatabase,
  tables: Both<SideTable>,
  pairs: readonly ColumnPair[],
  need: Need,
): Promise<Loaded> {
  const { left, right } = tables;
  if (left.kind === 'trino' || right.kind === 'trino')
    return (await import('./sides/trino-side')).trinoRelations(tables, pairs);
  if (left.kind === 'parquet' && right.kind === 'parquet' && need.settles) {
    const unequal = await storeUnequalRows(database, { left, right }, pairs);
    if (unequal)
      return { ...(await loadStored(database, unequal, pairs, need)), countLeftRows: async () => unequal.leftRows };
  }
  return loadStored(database, await eachSide((side) => stored(database, { left, right }[side])), pairs, need);
}
