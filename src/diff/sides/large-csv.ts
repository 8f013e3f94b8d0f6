import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { LoadproofError } from '../../../model/errors';
import { countOf } from '../../../model/iterables';
import { sqlString } from '../../../model/text/sql-quoting';
import { streamDecoder, UTF_8 } from '../../../model/values/code-page';
import { readDelimited } from '../../tables/delimited';
import { HEADER_ROWS, mixedNulls } from '../../tables/header';
import type { TableFormat, TextTable } from '../../tables/table';
import { declaredCodePage } from '../../tables/unicode-text';
import { cancelRecords } from '../cancel-records';
import type { DiffDatabase } from '../diff-database';
import { columnsUpTo, type Relations } from '../sql/engine';
import type { DirectCsv, StoredTable, TableRequest } from './side';

// The forgiving reader settles the layout from the head of the file, and DuckDB reads the rest. Wherever the two
// could disagree, this gives up, and the forgiving reader takes the whole file.

interface CsvFile {
  readonly file: string;
  readonly head: Buffer;
  readonly format: TableFormat;
  readonly readAgain: DirectCsv['readAgain'];
}

const CHUNK_BYTES = 1024 * 1024;
/** Enough of the head for the rows in which a header is looked for. */
const HEAD_RECORDS = 2 * HEADER_ROWS;
/** More than the longest text that is searched for. */
const OVERLAP = 8;
const IRREGULAR = 'Irregular CSV';

/** DuckDB takes a path as a pattern. */
export function pathLiteral(file: string): string {
  return sqlString(resolve(file).replace(/[*?[]/g, '[$&]'));
}

/** Whether DuckDB gave up on the form of a file. */
export function isIrregularCsv(error: unknown): boolean {
  return /^(?:Invalid Input|Conversion) Error.*(?:CSV|unicode)/is.test(String(Object(error).message));
}

function readHead({ file, head, format }: CsvFile, known: readonly string[]): TextTable | undefined {
  const text = streamDecoder(declaredCodePage(head, format.codePage) ?? UTF_8).write(head);
  let end = 0;
  let records = 0;
  let isQuoted = false;
  for (const { 0: mark, index } of text.matchAll(/["\n]/g)) {
    if (mark === '"') isQuoted = !isQuoted;
    else if (!isQuoted) {
      end = index + 1;
      if (++records > HEAD_RECORDS + (format.headerRow ?? 0)) break;
    }
  }
  try {
    const table = readDelimited(Buffer.from(text.slice(0, end)), file, { ...format, codePage: undefined }, known);
    return countOf(table.rows) > 0 ? table : undefined;
  } catch (error) {
    // A quote out of place may only mean that the head was cut in the wrong spot.
    if (error instanceof LoadproofError && error.code === 'bad-table') return undefined;
    throw error;
  }
}

async function* fromLine(file: string, codePage: number, line: number): AsyncGenerator<string> {
  const decoder = streamDecoder(codePage);
  let above: RegExp | undefined = new RegExp(`^\ufeff?(?:[^\n]*\n){${line - 1}}`);
  for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES })) {
    const text = decoder.write(chunk);
    // U+0000 makes the copy unfit, and the forgiving reader then decides about the bytes that were not UTF-8.
    const checked = codePage === UTF_8 ? text.replaceAll('\ufffd', '\0') : text;
    yield above ? checked.replace(above, '') : checked;
    above = undefined;
  }
  yield decoder.end();
}

/** The file itself, or a copy that is UTF-8 and starts with its header. */
async function regularFile(
  { file, head, format }: CsvFile,
  headerLine: number,
  database: DiffDatabase,
): Promise<string> {
  const codePage = declaredCodePage(head, format.codePage) ?? UTF_8;
  if (codePage === UTF_8 && headerLine === 1) return file;
  return database.scratchFile(fromLine(file, codePage, headerLine));
}

async function scan(file: string): Promise<{ isFit: boolean; hasNullWord: boolean; spacedQuotes: Set<string> }> {
  const found = { isFit: true, hasNullWord: false, spacedQuotes: new Set<string>() };
  const buffer = Buffer.alloc(CHUNK_BYTES);
  const handle = await open(file);
  try {
    for (let position = 0, isLast = false; !isLast; position += CHUNK_BYTES - OVERLAP) {
      const chunk = buffer.subarray(0, (await handle.read(buffer, 0, CHUNK_BYTES, position)).bytesRead);
      isLast = chunk.length < CHUNK_BYTES;
      found.isFit &&= !chunk.includes(0) && !chunk.includes(1);
      found.hasNullWord ||= chunk.includes('NULL');
      if (!chunk.includes('"')) continue;
      for (let at = chunk.indexOf(' "', 1); at > 0; at = chunk.indexOf(' "', at + 1))
        found.spacedQuotes.add(String.fromCharCode(chunk[at - 1]));
    }
  } finally {
    await handle.close();
  }
  return found;
}

function relationOf({ path, separator, width, nullText, keepsNullRows }: Omit<DirectCsv, 'readAgain'>): string {
  const columns = columnsUpTo(width);
  const csv = `read_csv(${pathLiteral(path)}, auto_detect = false, header = true, compression = 'none', hive_partitioning = false,
    delim = ${sqlString(separator)}, quote = '"', escape = '"', nullstr = ${sqlString(nullText)}, allow_quoted_nulls = false,
    columns = {${columns.map((column) => `${column}: 'VARCHAR'`)}})`;
  if (keepsNullRows) return `(FROM ${csv})`;
  const all = (test: (column: string) => string): string => columns.map(test).join(' AND ');
  const isSpacer = nullText === '' ? all((column) => `${column} IS NULL`) : 'false';
  // Whether a row of blanks counts depends on quotes that DuckDB does not report.
  const isBlank = all((column) => `trim(coalesce(${column}, ${nullText === '' ? "''" : "'NULL'"}), ' \t') = ''`);
  return `(FROM ${csv} WHERE CASE WHEN c0 >= '!' THEN true WHEN ${isSpacer} THEN false WHEN ${isBlank} THEN error('${IRREGULAR}') ELSE true END)`;
}

/** Nothing where the file is not regular enough. */
export async function openLargeCsv(csv: CsvFile, { known, database }: TableRequest): Promise<StoredTable | undefined> {
  const { file } = csv;
  const { columns, header, format } = readHead(csv, known) ?? {};
  const separator = format?.separator ?? '';
  if (!columns || header?.fields !== columns.length || separator.length !== 1) return undefined;
  const { keepsNullRows } = csv.format;
  // With one column, such a row is an empty line.
  if (keepsNullRows && columns.length === 1) return undefined;
  const regular = await regularFile(csv, header.line, database);
  const { isFit, hasNullWord, spacedQuotes } = await scan(regular);
  // DuckDB takes a quote after a space for the start of a quoted value.
  if (!isFit || spacedQuotes.has(separator) || spacedQuotes.has('\n')) return undefined;
  const layout = { path: regular, separator, width: columns.length, keepsNullRows };
  const reading = (nullText: string): string => relationOf({ ...layout, nullText });
  const hasNull = async (nullText: string): Promise<boolean> => {
    const tests = columnsUpTo(columns.length).map((column) => `${column} IS NULL`);
    return (await database.rows(`SELECT 1 FROM ${reading(nullText)} WHERE ${tests.join(' OR ')} LIMIT 1`)).length > 0;
  };
  let nullText = csv.format.nullText;
  try {
    if (nullText === undefined && hasNullWord && (await hasNull('NULL'))) {
      if (await hasNull('')) throw mixedNulls({ file });
      nullText = 'NULL';
    }
  } catch (error) {
    if (isIrregularCsv(error)) return undefined;
    throw error;
  }
  const direct = { ...layout, nullText: nullText ?? '', readAgain: csv.readAgain };
  return {
    kind: 'stored',
    file,
    format,
    direct,
    relation: relationOf(direct),
    columns: columns.map((name) => ({ name })),
  };
}

/** Reads a file into memory that other threads can see. */
async function readShared(file: string): Promise<Buffer> {
  const handle = await open(file);
  try {
    const bytes = Buffer.from(new SharedArrayBuffer((await handle.stat()).size));
    let length = 0;
    for (let more = bytes.length; more > 0; length += more)
      more = (await handle.read(bytes, length, bytes.length - length)).bytesRead;
    return bytes.subarray(0, length);
  } finally {
    await handle.close();
  }
}

/** Of two files with the same columns, the rows that are not the same bytes in both. Nothing where that is not quick to tell. */
export async function differingRecords(
  database: DiffDatabase,
  left: DirectCsv,
  right: DirectCsv,
): Promise<{ relations: Relations; cancelled: number } | undefined> {
  const sizes = await Promise.all([left, right].map(async ({ path }) => (await stat(path)).size));
  if (
    left.nullText !== right.nullText ||
    sizes[0] + sizes[1] > database.memoryBytes / 2 ||
    Math.max(...sizes) >= 2 ** 30
  )
    return undefined;
  const rest = await cancelRecords(await Promise.all([readShared(left.path), readShared(right.path)]), {
    separator: left.separator,
    width: left.width,
  });
  if (!rest) return undefined;
  const paths = await Promise.all(rest.files.map((bytes) => database.scratchFile(bytes)));
  return {
    relations: { left: relationOf({ ...left, path: paths[0] }), right: relationOf({ ...right, path: paths[1] }) },
    cancelled: rest.cancelled,
  };
}
