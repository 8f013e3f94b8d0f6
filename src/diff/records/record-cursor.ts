export interface CsvLayout {
  /** One character. */
  readonly separator: string;
  readonly width: number;
  /** What NULL is written as, with no quotes. Unless given, both nothing and the word are. */
  readonly nullText?: string;
}

const LINE_FEED = 10;
const RETURN = 13;
const QUOTE = 34;
/** Bytes are read this many at a time, so a buffer needs as many to spare. */
const WORD = 4;

// Declared with `export`, they would compile to properties that the loops below have to load at each turn.
export { LINE_FEED, QUOTE, WORD };

export const INCOMPLETE = -1;
const MISQUOTED = -2;

/** What the bytes of a cell are: its text, its text with each quote doubled, or a way to write NULL. */
const TEXT = 0;
const ESCAPED = 1;
const NULL = 2;

/** The ways to write NULL, as bits. */
const AS_NOTHING = 1;
const AS_WORD = 2;
export const BOTH_WAYS = AS_NOTHING | AS_WORD;

const ONES = 0x01010101;
const TOP_BITS = 0x80808080 | 0;
/** Text is decoded a page at a time, since each call to the decoder costs as much as a few thousand bytes. */
const PAGE_BITS = 12;

/** Of a word, as it is read here. The count is below `WORD`. */
export function firstBytes(word: number, count: number): number {
  return word & ~(-1 << (8 * count));
}

/** The cells of one record at a time, as ranges of bytes. A cell becomes text only when it is asked for. */
export class RecordCursor {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(this.bytes.buffer);
  /** The byte before it is a line feed. */
  limit = 0;
  /** The record, without its line end. */
  start = 0;
  end = 0;
  cells = 0;
  /** The ways in which it writes NULL. */
  nulls = 0;
  /** For each cell, the bytes inside its quotes. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  private readonly kinds: Uint8Array;
  private readonly separator: Buffer;
  private readonly nullBytes: Buffer;
  private readonly isEmptyNull: boolean;
  private pages: (string | undefined)[] = [];

  constructor(private readonly layout: CsvLayout) {
    this.starts = new Int32Array(layout.width);
    this.ends = new Int32Array(layout.width);
    this.kinds = new Uint8Array(layout.width);
    this.separator = Buffer.from(layout.separator);
    this.nullBytes = Buffer.from(layout.nullText ?? 'NULL');
    this.isEmptyNull = !layout.nullText;
  }

  readFrom(bytes: Buffer, limit: number): void {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.limit = limit;
    this.pages = Array((limit >> PAGE_BITS) + 1).fill(undefined);
  }

  /** Gives the start of the next record, or else a number below zero. */
  moveTo(start: number): number {
    const { bytes, view, starts, ends, kinds, separator, nullBytes } = this;
    const first = separator[0];
    const separators = Math.imul(first, ONES);
    this.nulls = 0;
    for (let cell = 0, at = start; ; cell++, at += separator.length) {
      let byte = bytes[at];
      let from = at;
      let to = at;
      let kind = TEXT;
      if (byte === QUOTE) {
        for (to = ++from; ; kind = ESCAPED, to += 2) {
          while (to < this.limit && bytes[to] !== QUOTE) to++;
          if (to >= this.limit) return INCOMPLETE;
          if (bytes[to + 1] !== QUOTE) break;
        }
        at = to + 1;
        byte = bytes[at];
      } else {
        for (;;) {
          // The lowest bit that is set here belongs to the first byte that is the separator, or is CR or below.
          const word = view.getInt32(at, true);
          const other = word ^ separators;
          const stops = (((other - ONES) & ~other) | ((word - (RETURN + 1) * ONES) & ~word)) & TOP_BITS;
          if (stops === 0) {
            at += WORD;
            continue;
          }
          at += (31 - Math.clz32(stops & (0 - stops))) >> 3;
          byte = bytes[at];
          if (byte === first ? this.isSeparator(at) : byte === LINE_FEED || byte === RETURN) break;
          at++;
        }
        to = at;
        if (to === from ? this.isEmptyNull : to - from === nullBytes.length && this.holds(nullBytes, from)) {
          kind = NULL;
          this.nulls |= to === from ? AS_NOTHING : AS_WORD;
        }
      }
      if (cell < starts.length) {
        starts[cell] = from;
        ends[cell] = to;
        kinds[cell] = kind;
      }
      if (byte === first && this.isSeparator(at)) continue;
      this.start = start;
      this.end = at;
      this.cells = cell + 1;
      if (byte === RETURN) at++;
      return bytes[at] === LINE_FEED ? at + 1 : MISQUOTED;
    }
  }

  isSpacer(): boolean {
    const { bytes, start, end } = this;
    for (let at = start; at < end; at++)
      if (bytes[at] > 32 && bytes[at] < 127 && bytes[at] !== this.separator[0]) return false;
    return bytes.toString('utf8', start, end).replaceAll(this.layout.separator, '').trim() === '';
  }

  isNull(cell: number): boolean {
    return this.kinds[cell] === NULL;
  }

  isSameText(cell: number, other: RecordCursor, otherCell: number): boolean {
    const start = this.starts[cell];
    const otherStart = other.starts[otherCell];
    const length = this.ends[cell] - start;
    if (length !== other.ends[otherCell] - otherStart || this.kinds[cell] !== other.kinds[otherCell]) return false;
    const { view } = this;
    for (let at = 0; ; at += WORD) {
      const unlike = view.getInt32(start + at, true) ^ other.view.getInt32(otherStart + at, true);
      if (at + WORD > length) return firstBytes(unlike, length - at) === 0;
      if (unlike !== 0) return false;
    }
  }

  text(cell: number): string | null {
    if (this.isNull(cell)) return null;
    const text = this.decode(this.starts[cell], this.ends[cell]);
    return this.kinds[cell] === ESCAPED ? text.replaceAll('""', '"') : text;
  }

  private decode(start: number, end: number): string {
    const { bytes } = this;
    const page = start >> PAGE_BITS;
    const first = page << PAGE_BITS;
    let bits = 0;
    for (let at = start; at < end; at++) bits |= bytes[at];
    if (bits >= 0x80 || end >> PAGE_BITS !== page) return bytes.toString('utf8', start, end);
    this.pages[page] ??= bytes.toString('latin1', first, first + (1 << PAGE_BITS));
    return this.pages[page].slice(start - first, end - first);
  }

  private isSeparator(at: number): boolean {
    return this.separator.length === 1 || this.holds(this.separator, at);
  }

  private holds(wanted: Buffer, at: number): boolean {
    for (let index = 0; index < wanted.length; index++) if (this.bytes[at + index] !== wanted[index]) return false;
    return true;
  }
}
