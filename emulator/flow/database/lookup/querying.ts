import type { GroupKey } from '../../../../model/values/compare';
import type { DataType } from '../../../../model/values/data-type';
import type { ResultSet } from '../../../host/database';
import { bytesOf } from '../../buffer-size';
import { ABSENT } from '../../key-numbers';
import { picker, typeOfColumn } from '../../row';
import { rowKey } from '../exact-key';
import { columnsOfQuery, queryEach } from '../query-each';
import type { BoundColumn } from '../result-columns';
import { keyedQuery } from '../sql-text';
import { FrequencyCache } from './frequency-cache';
import type { QueryingOptions } from './options';
import { addRival, joinKeys, type Match, type Reference, type ReferenceContext } from './reference';

export const DEFAULT_CACHE_MEGABYTES = 25;

/** A lookup with a partial cache or none. It counts the queries that SSIS would send, and sends a buffer's at once. */
export async function queryingReference<R extends object>(
  context: ReferenceContext,
  options: QueryingOptions<R>,
  copiedTypes: readonly DataType[],
): Promise<Reference<R>> {
  const { stage, join, inputColumns } = context;
  const database = await stage.task.database(options.connection);
  const referenceNames = join.map(([, name]) => name);
  const sql = options.rowQuery?.sql ?? keyedQuery(options.sql, referenceNames);
  const names: readonly string[] = options.rowQuery?.parameters ?? join.map(([name]) => name);
  const types = names.map((name) => typeOfColumn(inputColumns, name));
  const parametersOf = picker(names);
  let copied: readonly BoundColumn[] | undefined;
  // A procedure or a batch may write, as when it makes up a missing key, so it runs only for real rows.
  if (/^\s*select\b/i.test(sql)) {
    const columns = await columnsOfQuery(database, sql, types);
    copied = context.bind(columns);
    if (!options.rowQuery) joinKeys(context, columns);
  }

  const toMatch = ({ columns, rows }: ResultSet): Match | undefined => {
    copied ??= context.bind(columns);
    const bound = copied;
    if (rows.length === 0) return undefined;
    const found = rows.map((row) => bound.map(({ index }) => row[index]));
    const match = { values: found[0], ambiguous: false, keyHasNull: false };
    for (let rival = 1; rival < found.length; rival++) addRival(match, found[rival], bound);
    return match;
  };
  const ask = async (rows: readonly R[]): Promise<(Match | undefined)[]> =>
    (await queryEach(database, sql, types, rows.map(parametersOf))).map(toMatch);

  if (options.cache === 'none') {
    return {
      find(rows) {
        stage.counters.queries += rows.length;
        return ask(rows);
      },
    };
  }

  const keyNames = [...new Set(names)];
  const keyTypes = keyNames.map((name) => typeOfColumn(inputColumns, name));
  const keyOf = rowKey(keyNames, inputColumns);
  const bytes = (options.cacheMegabytes ?? DEFAULT_CACHE_MEGABYTES) * 1024 * 1024;
  const missBytes = (bytes * (options.noMatchCachePercent ?? 0)) / 100;
  const hits = new FrequencyCache<Match>(rowsIn(bytes - missBytes, [...keyTypes, ...copiedTypes]));
  const misses = new FrequencyCache<true>(rowsIn(missBytes, keyTypes));

  return {
    async find(rows) {
      const keys = rows.map(keyOf);
      const known = keys.map((key) => hits.find(key));
      const rowsByKey = (isWanted: (at: number) => boolean): Map<GroupKey, R> => {
        const chosen = new Map<GroupKey, R>();
        for (let at = 0; at < keys.length; at++) if (isWanted(at)) chosen.set(keys[at], rows[at]);
        return chosen;
      };
      const unknown = rowsByKey((at) => known[at] === ABSENT && misses.find(keys[at]) === ABSENT);
      // A key that is cached now may be evicted before its row comes up.
      const mayEvict = unknown.size > hits.room || (missBytes > 0 && unknown.size > misses.room);
      const wanted = mayEvict ? rowsByKey(() => true) : unknown;
      const answers = await ask([...wanted.values()]);
      const answerOf = new Map<GroupKey, Match | undefined>();
      for (const key of wanted.keys()) answerOf.set(key, answers[answerOf.size]);
      return keys.map((key, at) => {
        const cached = hits.use(mayEvict || known[at] === ABSENT ? hits.find(key) : known[at]);
        if (cached || misses.use(misses.find(key))) return cached;
        stage.counters.queries++;
        const match = answerOf.get(key);
        if (match) hits.add(key, match);
        else misses.add(key, true);
        return match;
      });
    },
  };
}

/** A cached row costs its declared widths, 4 bytes for each column and 20 for its place in the hash table. */
function rowsIn(bytes: number, types: readonly DataType[]): number {
  return Math.floor(bytes / types.reduce((sum, type) => sum + bytesOf(type) + 4, 20));
}
