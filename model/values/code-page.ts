import { isAscii, isUtf8, transcode } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import type * as Iconv from 'iconv-lite';
import { unsupported } from '../errors';

export interface TextStreamDecoder {
  write(bytes: Uint8Array): string;
  end(): string;
}

export const UTF_8 = 65001;
/** Little-endian, which Windows calls Unicode. */
export const UTF_16 = 1200;

const NAMES: Readonly<Record<number, string>> = {
  0: 'cp1252',
  [UTF_16]: 'utf16le',
  1201: 'utf16be',
  10000: 'macintosh',
  12000: 'utf32le',
  12001: 'utf32be',
  20127: 'ascii',
  20866: 'koi8r',
  20932: 'eucjp',
  21866: 'koi8u',
  51932: 'eucjp',
  51949: 'euckr',
  54936: 'gb18030',
  65000: 'utf7',
  [UTF_8]: 'utf8',
};
const NOT_ASCII_SUPERSETS = new Set([UTF_16, 1201, 12000, 12001, 65000]);
const MULTI_BYTE = new Set([...NOT_ASCII_SUPERSETS, 932, 936, 949, 950, 20932, 51932, 51949, 54936, UTF_8]);
const NON_ASCII = /[\u0080-\uffff]/;
const EACH_NON_ASCII = /[\u0080-\uffff]/g;

export function isAsciiText(text: string): boolean {
  return !NON_ASCII.test(text);
}

/** The name that iconv-lite knows a Windows code page by. */
function encodingName(codePage: number): string {
  return NAMES[codePage] ?? (codePage > 28590 && codePage < 28607 ? `iso8859${codePage - 28590}` : `cp${codePage}`);
}

let library: typeof Iconv | undefined;

/** Most runs see only ASCII and UTF-8, and never pay for loading it. */
function iconvFor(codePage: number): typeof Iconv {
  library ??= require('iconv-lite') as typeof Iconv;
  if (!library.encodingExists(encodingName(codePage))) throw unsupported(`Code page ${codePage}`);
  return library;
}

/** The upper half of a single-byte code page, with each byte held as a Latin-1 character. */
interface ByteTable {
  readonly characters: ReadonlyMap<string, string>;
  readonly bytes: ReadonlyMap<string, string>;
}

const byteTables = new Map<number, ByteTable>();

function byteTable(codePage: number): ByteTable {
  let table = byteTables.get(codePage);
  if (!table) {
    const upperHalf = Buffer.from(Array.from({ length: 128 }, (_, index) => 128 + index));
    const decoded = iconvFor(codePage).decode(upperHalf, encodingName(codePage));
    // Windows passes unassigned bytes through, so UTF-8 that is read and written as 1252 survives.
    const pairs = [...upperHalf.toString('latin1')].map((byte, index): [string, string] => [
      byte,
      decoded[index] === '\ufffd' ? byte : decoded[index],
    ]);
    table = { characters: new Map(pairs), bytes: new Map(pairs.map(([byte, character]) => [character, byte])) };
    byteTables.set(codePage, table);
  }
  return table;
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A byte-order mark is kept, as U+FEFF. */
export function decode(bytes: Uint8Array, codePage: number): string {
  const buffer = asBuffer(bytes);
  if (codePage === UTF_8) return buffer.toString('utf8');
  if (codePage === UTF_16) return buffer.toString('utf16le');
  if (MULTI_BYTE.has(codePage)) return iconvFor(codePage).decode(buffer, encodingName(codePage), { stripBOM: false });
  if (isAscii(buffer)) return buffer.toString('latin1');
  const { characters } = byteTable(codePage);
  return buffer.toString('latin1').replace(EACH_NON_ASCII, (byte) => characters.get(byte) ?? byte);
}

/** A character that the code page lacks becomes `?`. */
export function encode(text: string, codePage: number): Uint8Array {
  if (codePage === UTF_8) return Buffer.from(text, 'utf8');
  if (codePage === UTF_16) return Buffer.from(text, 'utf16le');
  if (MULTI_BYTE.has(codePage)) return iconvFor(codePage).encode(text, encodingName(codePage));
  if (isAsciiText(text)) return Buffer.from(text, 'latin1');
  const { bytes } = byteTable(codePage);
  return Buffer.from(
    text.replace(EACH_NON_ASCII, (character) => bytes.get(character) ?? '?'),
    'latin1',
  );
}

/** V8 decodes text with accents six times as slowly as `transcode`, which takes only whole, valid characters. */
function utf8Decoder(): TextStreamDecoder {
  const decoder = new StringDecoder('utf8');
  const isSingle = (byte: number): boolean => byte < 0x80;
  return {
    write(chunk) {
      const bytes = asBuffer(chunk);
      const [start, end] = [bytes.findIndex(isSingle) + 1, bytes.findLastIndex(isSingle) + 1];
      const whole = bytes.subarray(start, end);
      if (isAscii(whole) || !isUtf8(whole)) return decoder.write(bytes);
      const head = decoder.write(bytes.subarray(0, start));
      return head + transcode(whole, 'utf8', 'utf16le').toString('utf16le') + decoder.write(bytes.subarray(end));
    },
    end: () => decoder.end(),
  };
}

/** Decodes chunks that may end inside a character. */
export function streamDecoder(codePage: number): TextStreamDecoder {
  if (!MULTI_BYTE.has(codePage)) return { write: (bytes) => decode(bytes, codePage), end: () => '' };
  if (codePage === UTF_8) return utf8Decoder();
  const decoder =
    codePage === UTF_16
      ? new StringDecoder('utf16le')
      : iconvFor(codePage).getDecoder(encodingName(codePage), { stripBOM: false });
  return { write: (bytes) => decoder.write(asBuffer(bytes)), end: () => decoder.end() ?? '' };
}

export function byteLength(text: string, codePage: number): number {
  if (codePage === UTF_8) return Buffer.byteLength(text);
  if (!MULTI_BYTE.has(codePage) || (!NOT_ASCII_SUPERSETS.has(codePage) && isAsciiText(text))) return text.length;
  return encode(text, codePage).length;
}

/** The text as it reads back from the code page: with `?` for each character that is missing there. */
export function representable(text: string, codePage: number): string {
  if (codePage === UTF_8 || isAsciiText(text)) return text;
  if (MULTI_BYTE.has(codePage)) return decode(encode(text, codePage), codePage);
  const { bytes } = byteTable(codePage);
  return text.replace(EACH_NON_ASCII, (character) => (bytes.has(character) ? character : '?'));
}

/** The longest run of whole characters from the start that fits in so many bytes. */
export function cutToBytes(text: string, limit: number, codePage: number): string {
  if (!MULTI_BYTE.has(codePage)) return text.slice(0, limit);
  let end = 0;
  let used = 0;
  for (const character of text) {
    used += byteLength(character, codePage);
    if (used > limit) break;
    end += character.length;
  }
  return text.slice(0, end);
}
