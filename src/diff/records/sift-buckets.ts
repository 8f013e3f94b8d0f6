import { setImmediate } from 'node:timers/promises';
import { NeedsEvidence } from '../saved-cells';
import { type Block, type Buckets, blocksOf, bytesOf, HASH, LENGTH, TEXT } from './buckets';
import { WORD } from './record-cursor';
import type { ScratchFile } from './scratch-file';
import { Sieve, type SieveRules, type Sifted } from './sieve';

/** Some of the buckets: every `step`th, from `first`. */
interface Share {
  readonly first: number;
  readonly step: number;
  /** For what is left of each side, and for the changes. */
  readonly outputs: readonly ScratchFile[];
}

/** Once a record is in the table, the word that held its hash leads to the record before it with that hash. */
const EARLIER = HASH;
/** A slot is a hash, and the last record of each side that has it. No record starts at 0. */
const SLOT = 3;

function rowOf(record: number): number {
  return (record + TEXT) * WORD;
}

function wordsIn(blocks: readonly Block[]): number {
  return blocks.reduce((sum, { words }) => sum + words, 0);
}

/** Joins one bucket of each side at a time, by the hash of the key. */
class BucketJoin {
  private words = new Int32Array(0);
  private slots = new Int32Array(0);

  constructor(private readonly sieve: Sieve) {}

  join(left: readonly Block[], right: readonly Block[]): void {
    const end = this.load([...left, ...right]);
    const { words } = this;
    let records = 0;
    for (let record = 1; record < end; record += words[record + LENGTH]) records++;
    const size = 2 ** (32 - Math.clz32(records));
    if (this.slots.length < size * SLOT) this.slots = new Int32Array(size * SLOT);
    else this.slots.fill(0, 0, size * SLOT);
    const middle = 1 + wordsIn(left);
    this.insert(1, middle, 1, size - 1);
    this.insert(middle, end, 2, size - 1);
    this.takeGroups(size);
  }

  leave(side: number, block: Block): void {
    const end = this.load([block]);
    for (let record = 1; record < end; record += this.words[record + LENGTH])
      this.sieve.sides[side].leave(rowOf(record));
  }

  private load(blocks: readonly Block[]): number {
    const end = 1 + wordsIn(blocks);
    if (this.words.length <= end) this.words = new Int32Array(end + (end >> 2) + 1);
    let at = 1;
    for (const block of blocks) {
      block.copyTo(this.words.subarray(at));
      at += block.words;
    }
    for (const { cursor } of this.sieve.sides) cursor.readFrom(bytesOf(this.words), end * WORD);
    return end;
  }

  private insert(from: number, to: number, side: number, mask: number): void {
    const { words, slots } = this;
    for (let record = from; record < to; record += words[record + LENGTH]) {
      const hash = words[record + HASH];
      let index = hash & mask;
      while (slots[index * SLOT] !== hash && (slots[index * SLOT + 1] | slots[index * SLOT + 2]) !== 0)
        index = (index + 1) & mask;
      slots[index * SLOT] = hash;
      words[record + EARLIER] = slots[index * SLOT + side];
      slots[index * SLOT + side] = record;
    }
  }

  private takeGroups(size: number): void {
    const { words, slots, sieve } = this;
    for (let slot = 0; slot < size * SLOT; slot += SLOT) {
      const left = slots[slot + 1];
      const right = slots[slot + 2];
      if ((left | right) === 0) continue;
      if (left === 0 || right === 0 || (words[left + EARLIER] | words[right + EARLIER]) !== 0)
        sieve.takeGroup(this.rowsFrom(left), this.rowsFrom(right));
      else if (sieve.trustsBytes && this.areSame(left, right)) sieve.settled++;
      else sieve.takePair(rowOf(left), rowOf(right));
    }
  }

  private areSame(left: number, right: number): boolean {
    const { words } = this;
    const length = words[left + LENGTH];
    for (let word = LENGTH; word < length; word++) if (words[left + word] !== words[right + word]) return false;
    return true;
  }

  private rowsFrom(last: number): number[] {
    const rows: number[] = [];
    for (let record = last; record !== 0; record = this.words[record + EARLIER]) rows.push(rowOf(record));
    return rows;
  }
}

/** Nothing where a cell cannot be read until the sources have their evidence. */
export async function siftBuckets(
  rules: SieveRules,
  sides: readonly Buckets[],
  { first, step, outputs }: Share,
): Promise<Sifted | undefined> {
  const sieve = new Sieve(rules, outputs);
  const joiner = new BucketJoin(sieve);
  try {
    for (let bucket = first; bucket < sides[0].count; bucket += step) {
      const blocks = sides.map((side) => blocksOf(side, bucket));
      if (rules.settles && wordsIn(blocks.flat()) * WORD <= rules.mostBytes) joiner.join(blocks[0], blocks[1]);
      else for (const side of blocks.keys()) for (const block of blocks[side]) joiner.leave(side, block);
      // Ctrl+C is heard only between two turns of the event loop.
      await setImmediate();
    }
  } catch (error) {
    if (error instanceof NeedsEvidence) return undefined;
    throw error;
  }
  return sieve.close();
}
