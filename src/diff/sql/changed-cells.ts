import type { ComparedColumn } from '../pair-columns';
import { keyColumns } from './engine';

/**
 * Of rows that were paired before the query: a column from 1, whether it may lead its row, how many
 * such cells this one stands for, both values, and the key.
 */
export function changedCellColumns(columns: readonly ComparedColumn[]): string[] {
  return ['place', 'may_lead', 'weight', 'l', 'r', ...keyColumns(columns)];
}
