import type { ComparedColumn } from '../pair-columns';
import { keyColumns, type Relations } from './engine';

/**
 * Of rows that were paired before the query: a column from 1, whether it is the first of its row to differ, how many
 * such cells this one stands for, both values, and the key.
 */
export function changedCellColumns(columns: readonly ComparedColumn[]): string[] {
  return ['place', 'is_first', 'weight', 'l', 'r', ...keyColumns(columns)];
}

/** Finds a key that was taken to be unique, and that another row spells in another way. */
export function rivalKeySql(
  { left, right }: Relations,
  changedCells: string,
  columns: readonly ComparedColumn[],
): string {
  const key = keyColumns(columns);
  return `SELECT 1 FROM (SELECT ${key}, true AS is_paired FROM ${changedCells} WHERE is_first = 'true'
    UNION ALL SELECT ${key}, false FROM ${left} UNION ALL SELECT ${key}, false FROM ${right})
    GROUP BY ${key} HAVING count(*) > 1 AND bool_or(is_paired) LIMIT 1`;
}
