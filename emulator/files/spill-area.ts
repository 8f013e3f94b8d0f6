import { randomUUID } from 'node:crypto';
import { closeSync, openSync, unlinkSync, write } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { FileWriter } from '../host/file-store';
import type { Content, OpenFile, SpilledPart } from './content';

const MOST_BYTES_PER_FILE = 1024 * 1024;
const MOST_BYTES_IN_ALL = 32 * 1024 * 1024;

/** Its name is removed at once, so the system frees it however the process ends. */
function openNameless(): OpenFile {
  const path = join(tmpdir(), `loadproof-${randomUUID()}`);
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return { descriptor, length: 0 };
}

async function writeAt(descriptor: number, bytes: Uint8Array, position: number): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await promisify(write)(descriptor, bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

/** Holds what a run writes: small files in memory, and the rest in one temporary file. */
export class SpillArea {
  private file?: OpenFile;
  private bytesHeld = 0;
  /** The last write. It runs on another core while the next bytes are made. */
  private writing = Promise.resolve();

  writer(closed: (content: Content) => void): FileWriter {
    const held: Uint8Array[] = [];
    const spilled: SpilledPart[] = [];
    let length = 0;
    return {
      write: async (bytes) => {
        length += bytes.length;
        held.push(bytes);
        const fits = length <= MOST_BYTES_PER_FILE && this.bytesHeld + length <= MOST_BYTES_IN_ALL;
        if (!fits || spilled.length > 0) for (const part of held.splice(0)) spilled.push(await this.spill(part));
      },
      close: async () => {
        await this.writing;
        if (spilled.length === 0) this.bytesHeld += length;
        closed(spilled.length > 0 ? spilled : [Buffer.concat(held)]);
      },
    };
  }

  async dispose(): Promise<void> {
    await this.writing.catch(() => {});
    if (!this.file) return;
    closeSync(this.file.descriptor);
    // The system gives the number to the next file that is opened.
    this.file.descriptor = -1;
    this.file = undefined;
  }

  private async spill(bytes: Uint8Array): Promise<SpilledPart> {
    this.file ??= openNameless();
    const { file, writing } = this;
    const start = file.length;
    file.length += bytes.length;
    this.writing = writing.then(() => writeAt(file.descriptor, bytes, start));
    // A failure is met by the next write, or by closing.
    this.writing.catch(() => {});
    await writing;
    return { spill: file, start, length: bytes.length };
  }
}
