import type { Query } from '../../../parsers/sql/syntax/query';
import type { ColumnBatch } from '../../host/database';
import { constraintsOf, type Table } from '../catalog/table';
import type { RelationColumn } from '../query/relation';
import type { Frame } from './frame';

/** The table of which a query gives every row, in the table's own order. */
function wholeTableOf(frame: Frame, { body, ...query }: Query): Table | undefined {
  if (body.kind !== 'select' || body.from.length !== 1) return undefined;
  const { distinct, top, where, hierarchy, having, groupBy } = body;
  const clauses = [distinct, top, where, hierarchy, having, query.offset, query.fetch, query.format];
  if ([...clauses, ...groupBy, ...query.with, ...query.orderBy].some(Boolean)) return undefined;
  const [source] = body.from;
  const table = source.kind === 'table' && !source.name.withHistory ? frame.find(source.name) : undefined;
  return table?.kind === 'table' ? table : undefined;
}

/** Only the plainest case is told: a clustered key that starts with a number, which rose with each new row. */
function isInKeyOrder(table: Table, { length, columns }: ColumnBatch): boolean {
  const key = constraintsOf(table, 'key').find(({ clustered }) => clustered);
  if (!key || length <= 1) return true;
  const values = columns[table.columns.indexOf(key.columns[0])];
  const rises = (value: unknown, row: number): boolean =>
    typeof value === 'number' && (row === 0 || value > (values[row - 1] as number));
  return !key.descending[0] && values.every(rises);
}

/** Answers a SELECT of bare columns from a tiny table without DuckDB. Such reads are half of a small case's queries. */
export function scanMirror(frame: Frame, query: Query, outputs: readonly RelationColumn[]): ColumnBatch | undefined {
  const table = wholeTableOf(frame, query);
  const mirror = table?.store.mirror;
  if (!mirror || !isInKeyOrder(table, mirror)) return undefined;
  const places = outputs.map(({ origin }) => table.columns.findIndex((column) => column === origin));
  return places.includes(-1) ? undefined : { ...mirror, columns: places.map((place) => [...mirror.columns[place]]) };
}
