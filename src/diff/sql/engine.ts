import type { ComparedColumn, SideName } from '../pair-columns';

/** The little in which the SQL of the two engines differs. */
export interface Dialect {
  matches(text: string, pattern: string): string;
  replaceAll(text: string, pattern: string, replacement: string): string;
  /** In lower-case hexadecimal. */
  sha256(text: string): string;
  /** The texts that an expression gives for each item of an array, run together. */
  joined(array: string, item: string, text: string): string;
  /** A join that repeats each row, and numbers the copies from 1 in the column `name`. */
  repeated(count: string, name: string): string;
  /** One value that holds several. It comes back as an array or an object, in this order. */
  row(fields: readonly string[]): string;
}

/** Where a comparison runs. */
export interface Engine {
  readonly dialect: Dialect;
  rows(sql: string): Promise<readonly (readonly unknown[])[]>;
}

/** What may follow FROM. The columns of each are c0, c1 and so on, and hold text in its comparable form. */
export type Relations = Readonly<Record<SideName, string>>;

export function columnAt(position: number): string {
  return `c${position}`;
}

export function columnsUpTo(width: number): string[] {
  return Array.from({ length: width }, (_, position) => columnAt(position));
}

export function keyColumns(columns: readonly ComparedColumn[]): string[] {
  return columnsUpTo(columns.length).filter((_, position) => columns[position].isKey);
}
