import type { ColumnPair } from '../pair-columns';
import { cellReader } from '../saved-cells';
import type { DiffRow } from '../table-diff';
import { FirstSamples } from './first-samples';
import { RecordCursor } from './record-cursor';
import type { Source } from './record-file';
import { hashOfBytes } from './row-hash';
import { RowWriter, type WrittenRows } from './row-writer';
import type { ScratchFile } from './scratch-file';

/** The rows of one side that are left to the query. */
export interface Rest extends WrittenRows {
  /** How many more have no partner, and were only counted. */
  readonly folded: number;
}

/** Reads the values of one side of a `Sieve`, and writes the rows that are left. */
export class SieveSide {
  readonly cursor: RecordCursor;
  readonly positions: readonly number[];
  private readonly readers: readonly ((text: string) => string | null)[];
  private readonly rest: RowWriter;
  private readonly lonely: FirstSamples;

  constructor(source: Source, pairs: readonly ColumnPair[], samples: number, rest: ScratchFile) {
    this.cursor = new RecordCursor(source.records);
    this.positions = source.positions;
    this.readers = pairs.map((pair) => cellReader(pair, source));
    this.rest = new RowWriter(rest, pairs.length);
    this.lonely = new FirstSamples(samples);
  }

  /** Of the record at the cursor, in its comparable form. */
  value(column: number): string | null {
    const text = this.cursor.text(this.positions[column]);
    return text === null ? null : this.readers[column](text);
  }

  leave(row: number): void {
    this.rest.row(this.valuesAt(row));
  }

  /** For a row whose hash no other has. */
  count(row: number, key: readonly number[]): void {
    const values = this.valuesAt(row);
    this.lonely.offer(
      key.map((column) => values[column]),
      values,
    );
  }

  /** Equal rows then stand at the same place on both sides, if they are written alike. */
  sorted(rows: readonly number[]): number[] {
    const hashes = rows.map((row) => {
      this.cursor.moveTo(row);
      return hashOfBytes(this.cursor, this.positions);
    });
    return [...rows.keys()].sort((one, other) => hashes[one] - hashes[other]).map((index) => rows[index]);
  }

  close(): Rest {
    for (const { cells } of this.lonely.kept) this.rest.row(cells);
    return { ...this.rest.close(), folded: this.lonely.folded };
  }

  private valuesAt(row: number): DiffRow {
    this.cursor.moveTo(row);
    return this.positions.map((_, column) => this.value(column));
  }
}
