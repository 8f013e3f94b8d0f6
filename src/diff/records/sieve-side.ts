import type { ColumnPair } from '../pair-columns';
import { cellReader, type Spelling } from '../saved-cells';
import type { DiffRow } from '../table-diff';
import { hashOf } from './buckets';
import { FirstSamples } from './first-samples';
import { RecordCursor } from './record-cursor';
import type { RecordFile } from './record-file';
import { RowWriter, type WrittenRows } from './row-writer';
import type { ScratchFile } from './scratch-file';

/** One side, as another thread can be told of it. */
export interface Source extends Spelling {
  readonly records: RecordFile;
  /** For each pair of columns, the cell of a record that holds it. */
  readonly positions: readonly number[];
}

/** The rows of one side that are left to the query. */
export interface Rest extends WrittenRows {
  /** How many more have no partner, and were only counted. */
  readonly folded: number;
}

const NOT_ASCII = /[^ -~]/;
/** What the query may trim or fold although the hash does not, and what it orders unlike JavaScript. */
const ODD_CHARACTER = /(?![ -~])[\p{Changes_When_Lowercased}\p{Z}\p{C}\u{10000}-\u{10ffff}]/u;

/** Reads the values of one side of a `Sieve`, and writes the rows that are left. */
export class SieveSide {
  readonly cursor: RecordCursor;
  readonly positions: readonly number[];
  /** A key was read whose partner might have another hash, as `1.0` has beside `1`. */
  hasOddKey = false;
  private readonly readers: readonly ((text: string) => string | null)[];
  private readonly rest: RowWriter;
  private readonly lonely: FirstSamples;

  constructor(
    source: Source,
    private readonly pairs: readonly ColumnPair[],
    samples: number,
    rest: ScratchFile,
  ) {
    this.cursor = new RecordCursor(source.records);
    this.positions = source.positions;
    this.readers = pairs.map((pair) => cellReader(pair, source));
    this.rest = new RowWriter(rest, pairs.length);
    this.lonely = new FirstSamples(samples);
  }

  /** Of the record at the cursor, in its comparable form. */
  value(column: number): string | null {
    const cell = this.positions[column];
    const text = this.cursor.text(cell);
    if (text === null) return null;
    const value = this.readers[column](text);
    if (this.pairs[column].isKey) {
      this.hasOddKey ||=
        (value !== text && value?.toLowerCase() !== text.toLowerCase()) ||
        this.cursor.isEscaped(cell) ||
        (NOT_ASCII.test(text) && ODD_CHARACTER.test(text));
    }
    return value;
  }

  leave(row: number): void {
    this.rest.row(this.valuesAt(row));
  }

  /** For a row whose hash no other has. */
  count(row: number, key: readonly number[]): void {
    const values = this.valuesAt(row);
    if (this.hasOddKey) this.rest.row(values);
    else
      this.lonely.offer(
        key.map((column) => values[column]),
        values,
      );
  }

  /** Equal rows then stand at the same place on both sides, if they are written alike. */
  sorted(rows: readonly number[]): number[] {
    const hashes = rows.map((row) => {
      this.cursor.moveTo(row);
      return hashOf(this.cursor, this.positions);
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
