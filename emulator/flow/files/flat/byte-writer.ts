import { PackageError } from '../../../../model/errors';
import { decode, encode, representable, UTF_16 } from '../../../../model/values/code-page';
import { ZERO } from '../../../../model/values/digits';

const CONVERSION_FAILED = 0xc02020a1;
const CODE_UNITS = 0x10000;
const ASCII_UNITS = 0x80;
/** No code page takes more for one code unit, and a doubled qualifier takes less. */
const MOST_BYTES_PER_UNIT = 4;
const NOTHING = -1;

const isSurrogate = (unit: number): boolean => (unit & 0xf800) === 0xd800;

/** Encodes fields straight into bytes. Joining them into one text first takes twice as long. */
export class ByteWriter {
  /** Bytes, or UTF-16 for a code page in which ASCII is not itself. */
  private cells: Uint8Array | Uint16Array;
  private length = 0;
  /** A code unit below this is its own cell. */
  private readonly plainUnits: number;
  /** The bytes of each other code unit met so far, the first in the lowest bits. */
  private encodings?: Int32Array;

  constructor(private readonly codePage: number) {
    this.plainUnits = encode('a', codePage).length === 1 ? ASCII_UNITS : CODE_UNITS;
    this.cells = this.newCells(1024);
  }

  /** `column` names the text if the code page lacks one of its characters. `doubled` is an ASCII code to write twice. */
  text(text: string, column: string, doubled = NOTHING): void {
    const count = text.length;
    this.reserve(count * MOST_BYTES_PER_UNIT);
    const { cells, plainUnits } = this;
    let at = this.length;
    for (let index = 0; index < count; index++) {
      const unit = text.charCodeAt(index);
      if (unit < plainUnits) {
        cells[at++] = unit;
        if (unit === doubled) cells[at++] = unit;
      } else if (isSurrogate(unit)) {
        const end = (text.codePointAt(index) as number) < CODE_UNITS ? index + 1 : index + 2;
        for (const byte of this.encoded(text.slice(index, end), text, column)) cells[at++] = byte;
        index = end - 1;
      } else for (let bytes = this.bytesOf(unit, text, column); bytes !== 0; bytes >>>= 8) cells[at++] = bytes;
    }
    this.length = at;
  }

  ascii(code: number): void {
    this.reserve(1);
    this.cells[this.length++] = code;
  }

  /** For a number from 0 to 99. */
  twoDigits(value: number): void {
    this.reserve(2);
    const tens = (value / 10) | 0;
    this.cells[this.length++] = ZERO + tens;
    this.cells[this.length++] = ZERO + value - tens * 10;
  }

  /** For a number from 0 to 2^32 - 1 that has at most `count` digits. */
  digits(value: number, count: number): void {
    this.reserve(count);
    const { cells, length } = this;
    let rest = value >>> 0;
    for (let at = length + count - 1; at >= length; at--) {
      const tens = (rest / 10) >>> 0;
      cells[at] = ZERO + rest - tens * 10;
      rest = tens;
    }
    this.length = length + count;
  }

  /** Hands over all that was written, and starts again. */
  take(): Uint8Array {
    const { cells, codePage } = this;
    const written = Buffer.from(new Uint8Array(cells.buffer, 0, this.length * cells.BYTES_PER_ELEMENT));
    this.length = 0;
    return this.plainUnits === ASCII_UNITS || codePage === UTF_16 ? written : encode(decode(written, UTF_16), codePage);
  }

  private bytesOf(unit: number, text: string, column: string): number {
    this.encodings ??= new Int32Array(CODE_UNITS);
    if (this.encodings[unit] === 0) {
      const bytes = this.encoded(String.fromCharCode(unit), text, column);
      this.encodings[unit] = bytes.reduceRight((packed, byte) => (packed << 8) | byte, 0);
    }
    return this.encodings[unit];
  }

  private encoded(character: string, text: string, column: string): Uint8Array {
    const { codePage } = this;
    if (representable(character, codePage) === character) return encode(character, codePage);
    const message = `Column "${column}": ${JSON.stringify(text)} has a character that code page ${codePage} lacks`;
    throw new PackageError(CONVERSION_FAILED, message);
  }

  private newCells(count: number): Uint8Array | Uint16Array {
    return this.plainUnits === ASCII_UNITS ? new Uint8Array(count) : new Uint16Array(count);
  }

  private reserve(count: number): void {
    if (this.length + count > this.cells.length) this.grow(count);
  }

  private grow(count: number): void {
    const cells = this.newCells(2 * (this.length + count));
    cells.set(this.cells);
    this.cells = cells;
  }
}
