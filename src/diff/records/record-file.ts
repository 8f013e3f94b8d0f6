import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { Spelling } from '../saved-cells';
import { type CsvLayout, INCOMPLETE, LINE_FEED, type RecordCursor, WORD } from './record-cursor';

/** Rows as CSV in UTF-8. Every side that is not on a cluster comes to this. */
export interface RecordFile extends CsvLayout {
  readonly path: string;
  /** It starts with a header, and may turn out to be irregular. The others were written here. */
  readonly isUsers?: boolean;
  /** Otherwise a record of nothing but separators and spaces is no row. */
  readonly keepsNullRows?: boolean;
}

/** One side, as another thread can be told of it. */
export interface Source extends Spelling {
  readonly records: RecordFile;
  /** For each pair of columns, the cell of a record that holds it. */
  readonly positions: readonly number[];
}

const CHUNK_BYTES = 512 * 1024;
/** In a user's file, a longer record is a quote that was never closed. */
const MOST_RECORD_BYTES = 32 * 1024 * 1024;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** U+0000 suggests another encoding, and U+0001 has a meaning in the files that are written here. */
function isOrdinaryText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0) && !bytes.includes(1);
}

/** Gives the start of the first record that is not whole, or nothing at one that is irregular. */
function visitRecords(cursor: RecordCursor, file: RecordFile, from: number, visit: () => void): number | undefined {
  let start = from;
  while (start < cursor.limit) {
    const next = cursor.moveTo(start);
    if (next === INCOMPLETE) break;
    if (next < 0) return undefined;
    if (file.keepsNullRows || !cursor.isSpacer()) {
      if (cursor.cells !== file.width) return undefined;
      visit();
    }
    start = next;
  }
  return start;
}

/** Moves the cursor to each row in turn. It stops, and gives false, where only the forgiving reader could go on. */
export async function eachRecord(file: RecordFile, cursor: RecordCursor, visit: () => void): Promise<boolean> {
  const descriptor = openSync(file.path, 'r');
  try {
    let bytes = Buffer.alloc(CHUNK_BYTES);
    let isAtHeader = file.isUsers;
    for (let held = 0, isLast = false; !isLast; ) {
      if (file.isUsers && held > MOST_RECORD_BYTES) return false;
      if (held > bytes.length / 2) bytes = Buffer.concat([bytes], bytes.length * 2);
      const bytesRead = readSync(descriptor, bytes, held, bytes.length - held - WORD - 1, null);
      held += bytesRead;
      isLast = bytesRead === 0;
      if (isLast && held > 0) bytes[held++] = LINE_FEED;
      cursor.readFrom(bytes, bytes.subarray(0, held).lastIndexOf(LINE_FEED) + 1);
      if (file.isUsers && !isOrdinaryText(bytes.subarray(0, cursor.limit))) return false;
      let start: number | undefined = 0;
      if (isAtHeader) start = cursor.limit ? cursor.moveTo(bytes.indexOf(BYTE_ORDER_MARK) === 0 ? 3 : 0) : INCOMPLETE;
      isAtHeader = false;
      start = start < 0 ? undefined : visitRecords(cursor, file, start, visit);
      if (start === undefined || (isLast && start < held)) return false;
      held = bytes.copy(bytes, 0, start, held);
      // Ctrl+C is heard only between two turns of the event loop.
      await setImmediate();
    }
    return true;
  } finally {
    closeSync(descriptor);
  }
}
