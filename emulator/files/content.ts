import { closeSync, openSync, readSync } from 'node:fs';

/** Small enough that the text and rows made from one chunk die young. */
const CHUNK_BYTES = 64 * 1024;

interface DiskPart {
  readonly file: string;
  readonly length: number;
}

export interface OpenFile {
  descriptor: number;
  length: number;
}

export interface SpilledPart {
  readonly spill: OpenFile;
  readonly start: number;
  readonly length: number;
}

/** The bytes of a file, in parts that never change. Copying or appending shares them. */
export type Content = readonly (Uint8Array | DiskPart | SpilledPart)[];

export function sizeOf(content: Content): number {
  return content.reduce((size, part) => size + part.length, 0);
}

/** A trip through the thread pool for each chunk would cost more than reading it. */
function* readFromDisk(file: string): Generator<Uint8Array> {
  const descriptor = openSync(file, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

function* readSpilled({ spill, start, length }: SpilledPart): Generator<Uint8Array> {
  for (let offset = 0; offset < length; offset += CHUNK_BYTES) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, length - offset));
    yield chunk.subarray(0, readSync(spill.descriptor, chunk, { position: start + offset }));
  }
}

export async function* chunksOf(content: Content): AsyncGenerator<Uint8Array> {
  for (const part of content) {
    if ('file' in part) yield* readFromDisk(part.file);
    else if ('spill' in part) yield* readSpilled(part);
    else for (let start = 0; start < part.length; start += CHUNK_BYTES) yield part.subarray(start, start + CHUNK_BYTES);
  }
}

export async function allBytes(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  return Buffer.concat(parts);
}
