/** A double holds every whole number of this many digits. */
export const MAX_SAFE_DIGITS = 15;

// The character codes of plain numbers, dates and times.
export const SPACE = 32;
export const MINUS = 45;
export const POINT = 46;
export const ZERO = 48;
export const COLON = 58;

/** The number that a part of the text spells, or NaN unless it is all digits. */
export function readDigits(text: string, start: number, end: number): number {
  let value = 0;
  for (let index = start; index < end; index++) {
    const digit = text.charCodeAt(index) - ZERO;
    if (digit < 0 || digit > 9) return Number.NaN;
    value = value * 10 + digit;
  }
  return value;
}
