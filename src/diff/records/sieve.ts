import { type ColumnPair, mayBeNumbers, strictFirst } from '../pair-columns';
import { PLAIN_MARK } from '../saved-cells';
import { changedCellColumns } from '../sql/changed-cells';
import type { DiffRow } from '../table-diff';
import { ChangeTally } from './change-tally';
import type { Source } from './record-file';
import { matchingColumns } from './row-hash';
import { RowWriter, type WrittenRows } from './row-writer';
import type { ScratchFile } from './scratch-file';
import { type Rest, SieveSide } from './sieve-side';

/** How much may be kept from the query. */
export interface Need {
  /** Otherwise the query gets every row. */
  readonly settles: boolean;
  /** How many samples of each cause it needs, if the other findings may be only counted. */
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
  readonly rests: readonly Rest[];
  /** One row for each cell that differs between partners, as `changedCellColumns` names them. */
  readonly changes: WrittenRows;
  /** The rows on each side that found their partners. */
  readonly settled: number;
}

const MARK = PLAIN_MARK.charCodeAt(0);

/**
 * Takes the rows whose keys have one hash, and settles the plain cases: all are equal, there is one on each side with
 * the same key, or there is only one. Of partners it reads only the cells whose text differs. A row is given as the
 * start of its record.
 */
export class Sieve {
  readonly sides: readonly [SieveSide, SieveSide];
  /** Records with the same bytes are equal rows, and the caller may count them in `settled`. */
  readonly trustsBytes: boolean;
  settled = 0;
  private readonly mayFold: boolean;
  private readonly changes: RowWriter;
  private readonly key: readonly number[];
  private readonly others: readonly number[];
  /** For each column: of the changes that cannot lead their row, and of those that may. */
  private readonly tallies: readonly (readonly ChangeTally[])[];
  private readonly isTolerant: readonly boolean[];
  private readonly isTrusted: readonly boolean[];

  constructor(rules: SieveRules, [leftRest, rightRest, changes]: readonly ScratchFile[]) {
    const { sources, pairs, trustsText } = rules;
    // The query needs a sample of each cause, even to show none.
    const samples = Math.max(1, rules.samples ?? 0);
    this.mayFold = rules.samples !== undefined && pairs.some(({ isKey }) => isKey);
    const [left, right] = sources.map(({ records: { separator, nullText }, format, positions }) =>
      JSON.stringify([separator, nullText, positions, Boolean(format)]),
    );
    this.trustsBytes = trustsText && left === right;
    this.sides = [
      new SieveSide(sources[0], pairs, samples, leftRest),
      new SieveSide(sources[1], pairs, samples, rightRest),
    ];
    this.key = matchingColumns(pairs);
    this.others = strictFirst(pairs).filter((column) => !this.key.includes(column));
    this.isTolerant = pairs.map(({ tolerance }) => tolerance !== undefined);
    this.isTrusted = pairs.map(({ comparedAs }) => trustsText || comparedAs === 'text');
    this.changes = new RowWriter(changes, changedCellColumns(pairs).length);
    this.tallies = pairs.map((pair, column) =>
      [false, true].map((mayLead) => {
        const lead = [`${column + 1}`, `${mayLead}`];
        const write = (key: DiffRow, values: DiffRow, weight: number): void =>
          this.changes.row([...lead, `${weight}`, ...values, ...key]);
        return new ChangeTally(samples, mayBeNumbers(pair), rules.mostBytes / 2 / pairs.length, write);
      }),
    );
  }

  takePair(leftRow: number, rightRow: number): void {
    const { sides } = this;
    this.moveTo(leftRow, rightRow);
    if (this.areEqual(this.key)) {
      this.takeChanges();
      this.settled++;
      return;
    }
    sides[0].leave(leftRow);
    sides[1].leave(rightRow);
  }

  takeGroup(leftRows: readonly number[], rightRows: readonly number[]): void {
    const [left, right] = this.sides;
    if (this.mayFold && leftRows.length + rightRows.length === 1) {
      this.sides[rightRows.length].count(leftRows[0] ?? rightRows[0], this.key);
      return;
    }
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
    for (const tally of this.tallies.flat()) tally.flush();
    return { rests: this.sides.map((side) => side.close()), changes: this.changes.close(), settled: this.settled };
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
    let mayLead = true;
    for (const column of this.others) {
      if (this.isWrittenAlike(column)) continue;
      const left = sides[0].value(column);
      const right = sides[1].value(column);
      if (left === right) continue;
      key ??= this.key.map((part) => sides[0].value(part));
      const tally = this.tallies[column][Number(mayLead)];
      if (this.mayFold && !this.isTolerant[column]) tally.add(key, left, right);
      else tally.write(key, [left, right], 1);
      mayLead &&= this.isTolerant[column];
    }
  }
}
