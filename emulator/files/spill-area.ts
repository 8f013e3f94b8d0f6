import { appendFileSync } from 'node:fs';
import type { FileWriter } from '../host/file-store';
import type { Content, SpilledPart } from './content';
import { closeNameless, type OpenFile, openNameless } from './nameless-file';

const MOST_BYTES_PER_FILE = 1024 * 1024;
const MOST_BYTES_IN_ALL = 32 * 1024 * 1024;

/** Holds what a run writes: small files in memory, and the rest in one temporary file. */
export class SpillArea {
  private file?: OpenFile;
  private bytesHeld = 0;

  writer(closed: (content: Content) => void): FileWriter {
    const held: Uint8Array[] = [];
    const spilled: SpilledPart[] = [];
    let length = 0;
    return {
      write: async (bytes) => {
        length += bytes.length;
        held.push(bytes);
        const fits = length <= MOST_BYTES_PER_FILE && this.bytesHeld + length <= MOST_BYTES_IN_ALL;
        if (!fits || spilled.length > 0) for (const part of held.splice(0)) spilled.push(this.spill(part));
      },
      close: async () => {
        if (spilled.length === 0) this.bytesHeld += length;
        closed(spilled.length > 0 ? spilled : [Buffer.concat(held)]);
      },
    };
  }

  async dispose(): Promise<void> {
    if (!this.file) return;
    closeNameless(this.file);
    this.file = undefined;
  }

  private spill(bytes: Uint8Array): SpilledPart {
    this.file ??= openNameless();
    const start = this.file.length;
    appendFileSync(this.file.descriptor, bytes);
    this.file.length += bytes.length;
    return { spill: this.file, start, length: bytes.length };
  }
}
