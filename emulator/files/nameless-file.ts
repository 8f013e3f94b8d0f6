import { randomUUID } from 'node:crypto';
import { closeSync, openSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface OpenFile {
  descriptor: number;
  length: number;
}

/** A temporary file whose name is removed at once, so the system frees it however the process ends. */
export function openNameless(): OpenFile {
  const path = join(tmpdir(), `loadproof-${randomUUID()}`);
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return { descriptor, length: 0 };
}

export function closeNameless(file: OpenFile): void {
  closeSync(file.descriptor);
  // The system gives the number to the next file that is opened.
  file.descriptor = -1;
}
