import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { LoadproofError } from '../../../model/errors';

/** A file that ends with the comparison. Any thread can write it. */
export interface ScratchFile {
  readonly path: string;
  /** How many more bytes all such files may take, in shared memory. */
  readonly room: BigInt64Array;
}

export function noRoom(reason: string): LoadproofError {
  return new LoadproofError('no-room', `The comparison ran out of memory or disk space: ${reason}`, {
    hint: `Free some space in ${tmpdir()}, point TMPDIR (TEMP on Windows) at a larger disk, or raise --memory or --disk.`,
  });
}

export function takeRoom({ room }: ScratchFile, bytes: number): void {
  if (Atomics.sub(room, 0, BigInt(bytes)) < bytes) throw noRoom('it needs more than --disk allows');
}

function write({ path }: ScratchFile, bytes: Uint8Array, flag: 'w' | 'a'): void {
  try {
    writeFileSync(path, bytes, { flag });
  } catch (error) {
    throw ['ENOSPC', 'EDQUOT'].includes(Object(error).code) ? noRoom('No space left on the disk') : error;
  }
}

export function startEmpty(file: ScratchFile): void {
  write(file, new Uint8Array(), 'w');
}

export function append(file: ScratchFile, bytes: Uint8Array): void {
  takeRoom(file, bytes.length);
  write(file, bytes, 'a');
}
