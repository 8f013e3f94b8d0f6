import { stat } from 'node:fs/promises';
import { LoadproofError } from '../../../model/errors';
import { doubleQuoted, sqlString } from '../../../model/text/sql-quoting';
import { type DataType, DT } from '../../../model/values/data-type';
import { type DiffDatabase, pathLiteral } from '../diff-database';
import { ownFile } from '../records/row-writer';
import { takeRoom } from '../records/scratch-file';
import type { StoredTable } from './side';

const asText = (column: string): string => `CAST(${column} AS VARCHAR)`;

/** By DuckDB's name for a type: ours, and the SQL for its plain text. Any other is compared as text. */
const TYPES: readonly (readonly [RegExp, DataType, ((column: string) => string)?])[] = [
  [/^(?:U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\(.*\))$/, DT.numeric(38, 0)],
  [/^FLOAT$/, DT.r4],
  [/^DOUBLE$/, DT.r8],
  [/^BOOLEAN$/, DT.bool, (column) => `CASE ${column} WHEN true THEN 'True' WHEN false THEN 'False' END`],
  [/^(?:DATE|TIMESTAMP(?:_\w+)?)$/, DT.dbTimeStamp2(7)],
  [
    /^TIMESTAMP WITH TIME ZONE$/,
    DT.dbTimeStampOffset(7),
    (column) => `${asText(`make_timestamp(epoch_us(${column}))`)} || ' +00:00'`,
  ],
  [/^TIME(?:_NS)?$/, DT.dbTime2(7)],
  [/^UUID$/, DT.guid, (column) => `upper(${asText(column)})`],
  [/^BLOB$/, DT.image, (column) => `'0x' || hex(${column})`],
];

export async function openParquet(file: string, database: DiffDatabase): Promise<StoredTable> {
  const source = `read_parquet(${pathLiteral(file)}, hive_partitioning = false)`;
  try {
    const described = (await database.rows(`DESCRIBE FROM ${source}`)) as string[][];
    const columns = described.map(([name, typeName]) => {
      const [, type = DT.nText, toText = asText] = TYPES.find(([pattern]) => pattern.test(typeName)) ?? [];
      return { name, type, sql: toText(doubleQuoted(name)) };
    });
    const copy = database.scratchFile();
    await database.run(
      `COPY (SELECT ${columns.map(({ sql }) => sql)} FROM ${source}) TO ${sqlString(copy.path)} (FORMAT csv, HEADER false)`,
    );
    takeRoom(copy, (await stat(copy.path)).size);
    return { kind: 'stored', file, columns, records: ownFile(copy.path, columns.length) };
  } catch (error) {
    if (error instanceof LoadproofError) throw error;
    throw new LoadproofError('bad-table', 'The Parquet file cannot be read', {
      file,
      hint: 'Check that it is complete, and not encrypted.',
    });
  }
}
