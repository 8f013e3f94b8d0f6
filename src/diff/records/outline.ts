import { ZERO } from '../../../model/values/digits';

/** Beside these, an outline knows letters and the end of the cell. It stops at a letter or a colon. */
const SIGNS = '.,-/ :';
const COLON = SIGNS.indexOf(':');
const LETTER = SIGNS.length;
const END = LETTER + 1;
const CLASSES = Int8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /[A-Za-z]/.test(character) ? LETTER : SIGNS.indexOf(character);
});
/** Each run of digits, with what follows it, is a number below this. Four of them fit in a double. */
const BASE = 2 ** 12;
const LONGEST_RUN = 100;

/**
 * Cells with one outline show the same about decimal marks and the order of dates. It holds the signs, the runs of up
 * to two digits, and of longer runs the length and whether they start with zero. An unusual cell has none, and gets 0.
 */
export function outlineOf(bytes: Uint8Array, start: number, end: number): number {
  let outline = 1;
  for (let at = start; outline < BASE ** 4; at++) {
    const first = at;
    while (at < end && (bytes[at] - ZERO) >>> 0 < 10) at++;
    const digits = at - first;
    const follower = at < end ? CLASSES[bytes[at]] : END;
    if (follower < 0 || digits > LONGEST_RUN) break;
    let run = digits === 0 ? 0 : 1 + bytes[first] - ZERO;
    if (digits === 2) run = 10 * run + 1 + bytes[first + 1] - ZERO;
    else if (digits > 2) run = 200 + 2 * digits + (run === 1 ? 1 : 0);
    outline = outline * BASE + run * 8 + follower;
    if (follower >= COLON) return outline;
  }
  return 0;
}
