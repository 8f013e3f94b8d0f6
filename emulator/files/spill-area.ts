import { write } from 'node:fs';
import { promisify } from 'node:util';
import type { FileWriter } from '../host/file-store';
import type { Content, SpilledPart } from './content';
import { closeNameless, type OpenFile, openNameless } from './nameless-file';

const MOST_BYTES_PER_FILE = 1024 * 1024;
const MOST_BYTES_IN_ALL = 32 * 1024 * 1024;
const MOST_BYTES_UNWRITTEN = 8 * 1024 * 1024;

async function writeAt(descriptor: number, bytes: Uint8Array, position: number): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await promisify(write)(descriptor, bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

/** Holds what a run writes: small files in memory, and the rest in one temporary file. */
export class SpillArea {
  private file?: OpenFile;
  private bytesHeld = 0;
  /** They run on another core while the next bytes are made. */
  private readonly writes = new Set<Promise<void>>();
  private bytesUnwritten = 0;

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
        await this.finishWrites();
        if (spilled.length === 0) this.bytesHeld += length;
        closed(spilled.length > 0 ? spilled : [Buffer.concat(held)]);
      },
    };
  }

  async dispose(): Promise<void> {
    await Promise.allSettled(this.writes);
    if (!this.file) return;
    closeNameless(this.file);
    this.file = undefined;
  }

  private async spill(bytes: Uint8Array): Promise<SpilledPart> {
    if (this.bytesUnwritten > MOST_BYTES_UNWRITTEN) await this.finishWrites();
    this.file ??= openNameless();
    const start = this.file.length;
    this.file.length += bytes.length;
    this.bytesUnwritten += bytes.length;
    const writing = writeAt(this.file.descriptor, bytes, start);
    this.writes.add(writing);
    // One that fails stays, for a later write or closing to meet.
    writing.then(
      () => this.writes.delete(writing),
      () => {},
    );
    return { spill: this.file, start, length: bytes.length };
  }

  private async finishWrites(): Promise<void> {
    this.bytesUnwritten = 0;
    await Promise.all(this.writes);
  }
}
