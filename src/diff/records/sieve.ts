import { type ColumnPair, mayBeNumbers } from '../pair-columns';
import { hasSurrogates } from '../sample-order';
import { cellReader, PLAIN_MARK, type Spelling } from '../saved-cells';
import { changedCellColumns } from '../sql/changed-cells';
import type { DiffRow } from '../table-diff';
import { hashOf } from './buckets';
import { type Change, ChangeTally } from './change-tally';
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

/** How much may be kept from the query. */
export interface Need {
  /** Equal rows, or those and the rows that changed. */
  readonly settles: 'nothing' | 'equal' | 'changed';
  /** How many samples of each cause it needs, if the other changes may be only counted. */
  readonly samples?: number;
}

export interface SieveRules extends Need {
  readonly sources: readonly [Source, Source];
  readonly pairs: readonly ColumnPair[];
  /** The same text is the same value on both sides, and so needs no reading. */
  readonly trustsText: boolean;
  /** What may be in memory at once. A larger bucket, as of one key that repeats without end, is left to the engine. */
  readonly mostBytes: number;
}

/** Cells are in their comparable form. */
export interface Sifted {
  /** For each side, the rows that are left to the general comparison. */
  readonly rests: readonly WrittenRows[];
  /** One row for each cell that differs between partners, as `changedCellColumns` names them. */
  readonly changes: WrittenRows;
  /** Some of them stand for others, which were only counted. */
  readonly hasFolded: boolean;
  /** The rows on each side that are in no rest. */
  readonly settled: number;
  /** A key is not written in its comparable form, so a row that spells it in another way may have another hash. */
  readonly hasRespelledKey: boolean;
}

const MARK = PLAIN_MARK.charCodeAt(0);

/** The columns by which partners are found. With no key, only an equal row is a partner. */
export function matchingColumns(pairs: readonly ColumnPair[]): number[] {
  const key = [...pairs.keys()].filter((column) => pairs[column].isKey);
  return key.length > 0 ? key : [...pairs.keys()];
}

class SieveSide {
  readonly cursor: RecordCursor;
  readonly rest: RowWriter;
  readonly positions: readonly number[];
  hasRespelledKey = false;
  private readonly readers: readonly ((text: string) => string | null)[];

  constructor(
    source: Source,
    private readonly pairs: readonly ColumnPair[],
    rest: ScratchFile,
  ) {
    this.cursor = new RecordCursor(source.records);
    this.rest = new RowWriter(rest, pairs.length);
    this.positions = source.positions;
    this.readers = pairs.map((pair) => cellReader(pair, source));
  }

  value(column: number): string | null {
    const text = this.cursor.text(this.positions[column]);
    const value = text === null ? null : this.readers[column](text);
    if (this.pairs[column].isKey && !this.hasRespelledKey) {
      const isRespelled = value !== text && value?.toLowerCase() !== text?.toLowerCase();
      this.hasRespelledKey = isRespelled || this.cursor.isEscaped(this.positions[column]);
    }
    return value;
  }

  leave(start: number): void {
    this.cursor.moveTo(start);
    for (let column = 0; column < this.pairs.length; column++) this.rest.cell(this.value(column));
    this.rest.endRow();
  }

  /** Equal rows then stand at the same place on both sides, if they are written alike. */
  sorted(starts: readonly number[]): number[] {
    const hashes = starts.map((start) => {
      this.cursor.moveTo(start);
      return hashOf(this.cursor, this.positions);
    });
    return [...starts.keys()].sort((one, other) => hashes[one] - hashes[other]).map((index) => starts[index]);
  }
}

/**
 * Takes the rows whose keys have one hash, and settles the two plain cases: all of them are equal, or there is one on
 * each side and its key is the same. It reads only the cells whose text differs. Each row is the start of a record.
 */
export class Sieve {
  readonly sides: readonly [SieveSide, SieveSide];
  /** Records with the same bytes are equal rows, and the caller may count them in `settled`. */
  readonly trustsBytes: boolean;
  settled = 0;
  private readonly changes: RowWriter;
  private readonly key: readonly number[];
  private readonly others: readonly number[];
  /** For each column: of the changes that are not the first of their row, and of those that are. */
  private readonly tallies: readonly (readonly ChangeTally[])[];
  private readonly isTrusted: readonly boolean[];

  constructor(
    private readonly rules: SieveRules,
    [leftRest, rightRest, changes]: readonly ScratchFile[],
  ) {
    const { sources, pairs, trustsText } = rules;
    const [left, right] = sources.map(({ records: { separator, nullText }, format, positions }) =>
      JSON.stringify([separator, nullText, positions, Boolean(format)]),
    );
    this.trustsBytes = trustsText && left === right;
    this.sides = [new SieveSide(sources[0], pairs, leftRest), new SieveSide(sources[1], pairs, rightRest)];
    this.key = matchingColumns(pairs);
    this.others = [...pairs.keys()].filter((column) => !this.key.includes(column));
    this.isTrusted = pairs.map(({ comparedAs }) => trustsText || comparedAs === 'text');
    this.changes = new RowWriter(changes, changedCellColumns(pairs).length);
    this.tallies = pairs.map((pair, column) =>
      [false, true].map((isFirst) => {
        const write = (change: Change, weight: number): void => this.writeChange(column, isFirst, change, weight);
        return new ChangeTally(
          Math.max(1, rules.samples ?? 0),
          mayBeNumbers(pair),
          rules.mostBytes / 2 / pairs.length,
          write,
        );
      }),
    );
  }

  takePair(leftRow: number, rightRow: number): void {
    const { sides } = this;
    const mayChange = this.rules.settles === 'changed';
    this.moveTo(leftRow, rightRow);
    if (this.areEqual(this.key) && (mayChange || this.areEqual(this.others))) {
      if (mayChange) this.takeChanges();
      this.settled++;
      return;
    }
    sides[0].leave(leftRow);
    sides[1].leave(rightRow);
  }

  takeGroup(leftRows: readonly number[], rightRows: readonly number[]): void {
    const [left, right] = this.sides;
    if (leftRows.length === rightRows.length) {
      const partners = right.sorted(rightRows);
      const cancels = left.sorted(leftRows).every((row, index) => {
        this.moveTo(row, partners[index]);
        return this.areEqual(this.key) && this.areEqual(this.others);
      });
      if (cancels) {
        this.settled += leftRows.length;
        return;
      }
    }
    for (const row of leftRows) left.leave(row);
    for (const row of rightRows) right.leave(row);
  }

  close(): Sifted {
    const tallies = this.tallies.flat();
    for (const tally of tallies) tally.flush();
    return {
      rests: this.sides.map(({ rest }) => rest.close()),
      changes: this.changes.close(),
      hasFolded: tallies.some((tally) => tally.hasFolded),
      settled: this.settled,
      hasRespelledKey: this.sides.some((side) => side.hasRespelledKey),
    };
  }

  private moveTo(leftRow: number, rightRow: number): void {
    this.sides[0].cursor.moveTo(leftRow);
    this.sides[1].cursor.moveTo(rightRow);
  }

  private isWrittenAlike(column: number): boolean {
    const { cursor, positions } = this.sides[0];
    const other = this.sides[1];
    const cell = positions[column];
    return (
      this.isTrusted[column] &&
      cursor.isSameText(cell, other.cursor, other.positions[column]) &&
      cursor.bytes[cursor.starts[cell]] !== MARK
    );
  }

  private areEqual(columns: readonly number[]): boolean {
    const { sides } = this;
    for (const column of columns)
      if (!this.isWrittenAlike(column) && sides[0].value(column) !== sides[1].value(column)) return false;
    return true;
  }

  private takeChanges(): void {
    const { sides } = this;
    let key: DiffRow | undefined;
    for (const column of this.others) {
      if (this.isWrittenAlike(column)) continue;
      const left = sides[0].value(column);
      const right = sides[1].value(column);
      if (left === right) continue;
      const isFirst = key === undefined;
      key ??= this.key.map((part) => sides[0].value(part));
      const mayFold = this.rules.samples !== undefined && !sides[0].hasRespelledKey && !key.some(hasSurrogates);
      if (mayFold) this.tallies[column][Number(isFirst)].add(key, left, right);
      else this.writeChange(column, isFirst, { key, left, right }, 1);
    }
  }

  private writeChange(column: number, isFirst: boolean, { key, left, right }: Change, weight: number): void {
    const { changes } = this;
    for (const cell of [`${column + 1}`, `${isFirst}`, `${weight}`, left, right]) changes.cell(cell);
    for (const cell of key) changes.cell(cell);
    changes.endRow();
  }
}
