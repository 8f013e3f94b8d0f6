import { readFileSync, statSync } from 'node:fs';
import { LoadproofError } from './errors';

export const MEBIBYTE = 1024 * 1024;
const MAX_FILE_BYTES = 200 * MEBIBYTE;

export function tooLarge(what: string, limit: number): LoadproofError {
  return new LoadproofError('too-large', `${what} is larger than the limit of ${limit / MEBIBYTE} MB`);
}

/** For what has to be in memory whole. */
export function requireWithinLimit(what: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw tooLarge(what, MAX_FILE_BYTES);
}

export function readLimited(file: string): Buffer {
  try {
    requireWithinLimit('The file', statSync(file).size);
    return readFileSync(file);
  } catch (error) {
    // Node names no path when it is a folder that cannot be read.
    throw error instanceof LoadproofError ? error.at({ file }) : Object.assign(error as Error, { path: file });
  }
}
