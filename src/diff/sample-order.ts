import type { ComparedColumn } from './pair-columns';
import type { DiffRow } from './table-diff';

const ORDERED_COLUMNS = 8;

/** The positions of the columns that decide which rows are the samples. */
export function sampleOrder(columns: readonly ComparedColumn[]): number[] {
  return [...columns.keys()]
    .sort((one, other) => Number(columns[other].isKey) - Number(columns[one].isKey))
    .slice(0, ORDERED_COLUMNS);
}

/** Length first puts numbers in their order. NULL goes last. */
export function sampleOrderSql(cell: string): string[] {
  return [`coalesce(length(${cell}), ${2 ** 31 - 1})`, `coalesce(${cell}, '')`];
}

/** The same order, except for characters past U+FFFF: SQL counts and orders whole code points. */
export function compareForSamples(one: DiffRow, other: DiffRow): number {
  for (let position = 0; position < one.length; position++) {
    const first = one[position];
    const second = other[position];
    if (first === null || second === null) {
      if (first !== second) return first === null ? 1 : -1;
    } else if (first.length !== second.length) return first.length - second.length;
    else if (first !== second) return first > second ? 1 : -1;
  }
  return 0;
}
