import { type ComparedColumn, mayBeNumbers } from '../pair-columns';
import type { CELL_CAUSES } from '../table-diff';
import type { Tolerance } from '../tolerance';
import type { Dialect } from './engine';

// All of this is SQL about one cell: `l` and `r` are its two values, and `place` is its column, from 1.

/** One digit short of the most, so that a subtraction cannot overflow. */
const EXACT = 'DECIMAL(37, 18)';
/** It fits in 64 bits, and text becomes one some fifty times sooner. */
const SHORT = 'DECIMAL(17, 7)';
const NOT_ASCII = '[^ -~]';
/** What a decoder puts for a byte it does not know, and how UTF-8 looks when read as a single-byte code page. */
const GARBLED = `[?\ufffd]|[Â-ô]${NOT_ASCII}`;

function secondsOf(cell: string, { matches }: Dialect): string {
  const moment = `CASE WHEN ${matches(cell, '^\\d{4}-\\d\\d-\\d\\d($| \\d\\d:)')} THEN substr(${cell}, 1, 19)
    WHEN ${matches(cell, '^\\d\\d:\\d\\d:\\d\\d')} THEN '1970-01-01 ' || substr(${cell}, 1, 8) END`;
  return `(CAST(date_diff('second', TIMESTAMP '1970-01-01 00:00:00', TRY_CAST(${moment} AS TIMESTAMP)) AS DECIMAL(20, 7))
    + CAST('0' || coalesce(regexp_extract(${cell}, '\\.\\d{1,7}'), '') AS DECIMAL(20, 7)))`;
}

/** Adds `gap` for two numbers, `digits` for the fewer of their decimals, and `later` for two times in one zone. */
export function measuresSql(columns: readonly ComparedColumn[], dialect: Dialect): string {
  const numeric = columns.flatMap((column, index) => (mayBeNumbers(column) ? index + 1 : []));
  const both = (sql: (cell: string) => string, between: string): string => ['r', 'l'].map(sql).join(between);
  const isNumber = (cell: string): string => dialect.matches(cell, '^-?(0|[1-9]\\d*)(\\.\\d+)?$');
  const isShortNumber = (cell: string): string => dialect.matches(cell, '^-?(0|[1-9]\\d{0,9})(\\.\\d{1,7})?$');
  const digits = (cell: string): string =>
    `length(${cell}) - coalesce(nullif(strpos(${cell}, '.'), 0), length(${cell}))`;
  const zone = (cell: string): string => `coalesce(regexp_extract(${cell}, ' [+-]\\d\\d:\\d\\d$'), '')`;
  const gap = (type: string): string => `abs(${both((cell) => `TRY_CAST(${cell} AS ${type})`, ' - ')})`;
  return `CASE WHEN place NOT IN (${[0, ...numeric]}) THEN NULL
      WHEN ${both(isShortNumber, ' AND ')} THEN CAST(${gap(SHORT)} AS ${EXACT})
      WHEN ${both(isNumber, ' AND ')} THEN ${gap(EXACT)} END AS gap,
    least(${both(digits, ', ')}) AS digits,
    CASE WHEN ${both(zone, ' = ')} THEN ${both((cell) => secondsOf(cell, dialect), ' - ')} END AS later`;
}

const WITHIN: Record<Tolerance['kind'], (limit: string) => string> = {
  amount: (limit) => `gap <= ${limit}`,
  share: (limit) =>
    `CAST(gap AS DOUBLE) <= ${limit} * greatest(abs(TRY_CAST(l AS DOUBLE)), abs(TRY_CAST(r AS DOUBLE)))`,
  seconds: (limit) => `abs(later) <= ${limit}`,
};

export const TOLERATED = 'tolerated';

/** The first cause that explains the cell. Any two times are a `time-shift` here: see `IS_CONSTANT_SHIFT`. */
export function causeSql(columns: readonly ComparedColumn[], { matches, replaceAll }: Dialect): string {
  const tolerated = columns.flatMap(({ tolerance }, index) =>
    tolerance ? `(place = ${index + 1} AND ${WITHIN[tolerance.kind](`CAST('${tolerance.limit}' AS ${EXACT})`)})` : [],
  );
  const units = 'CAST(gap AS DOUBLE) * power(10, least(digits, 40))';
  const skeleton = (cell: string): string => replaceAll(cell, `(${NOT_ASCII}|\\?)+`, '?');
  const tests: Record<Exclude<(typeof CELL_CAUSES)[number], 'other'>, string> = {
    'null-or-empty': "coalesce(l, '') = coalesce(r, '')",
    null: 'l IS NULL OR r IS NULL',
    padding: 'trim(l) = trim(r)',
    case: 'lower(trim(l)) = lower(trim(r))',
    // One unit in the last place is what two rounding modes can differ by.
    rounding: `${units} < 0.500001 OR (digits > 1 AND abs(${units} - 1) < 0.000001)
      OR (abs(later) < 1 AND length(l) <> length(r) AND least(length(l), length(r)) <> 10)`,
    truncation: `l <> '' AND r <> '' AND (starts_with(l, r) OR starts_with(r, l)) AND coalesce(gap < 1, true)`,
    'day-month-swap': `later IS NOT NULL AND l = substr(r, 1, 5) || substr(r, 9, 2) || substr(r, 5, 3) || substr(r, 11)`,
    'time-shift': 'later IS NOT NULL',
    encoding: `${skeleton('l')} = ${skeleton('r')} AND (${matches('l', GARBLED)} OR ${matches('r', GARBLED)})`,
  };
  const branches = Object.entries({ [TOLERATED]: tolerated.join(' OR ') || 'false', ...tests });
  return `CASE ${branches.map(([cause, test]) => `WHEN ${test} THEN '${cause}'`).join('\n')} ELSE 'other' END`;
}

/** Whole hours, as between time zones, or else the same in most of the cells that differ in the column. */
export const IS_CONSTANT_SHIFT = `((later % 3600 = 0 AND abs(later) <= 14 * 3600)
  OR 2 * sum(weight) OVER (PARTITION BY place, found, later) > greatest(2, sum(CASE WHEN found <> '${TOLERATED}' THEN weight END) OVER (PARTITION BY place)))`;
