import { daysOfDate, isDate } from '../calendar';
import { DateTime, fractionOfText, TICKS_PER_SECOND } from '../date-time';
import { COLON, MINUS, POINT, readDigits, SPACE, ZERO } from '../digits';

// Each of these reads a part of a text with no regular expression, since nearly all dates in files look so.

const SLASH = 47;
const MOST_FRACTION_DIGITS = 9;

/** NaN unless both characters are digits. */
function twoDigits(text: string, at: number): number {
  const tens = text.charCodeAt(at) - ZERO;
  const ones = text.charCodeAt(at + 1) - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : Number.NaN;
}

/** NaN unless they name a time of day. */
function ticksOf(hour: number, minute: number, second: number): number {
  return hour < 24 && minute < 60 && second < 60 ? ((hour * 60 + minute) * 60 + second) * TICKS_PER_SECOND : Number.NaN;
}

function momentOf(year: number, month: number, day: number, ticks: number): DateTime | undefined {
  return ticks >= 0 && isDate(year, month, day) ? new DateTime(daysOfDate(year, month, day), ticks) : undefined;
}

/** Reads ` 13:07:09[.123]`. */
function isoTicks(text: string, start: number, end: number): number {
  if (end - start < 9 || text.charCodeAt(start) !== SPACE) return Number.NaN;
  if (text.charCodeAt(start + 3) !== COLON || text.charCodeAt(start + 6) !== COLON) return Number.NaN;
  const ticks = ticksOf(twoDigits(text, start + 1), twoDigits(text, start + 4), twoDigits(text, start + 7));
  if (end - start === 9) return ticks;
  const count = end - start - 10;
  const isFraction = text.charCodeAt(start + 9) === POINT && count >= 1 && count <= MOST_FRACTION_DIGITS;
  return isFraction && readDigits(text, start + 10, end) >= 0
    ? ticks + fractionOfText(text.slice(start + 10, end))
    : Number.NaN;
}

/** Reads `2021-04-05` or `2021-04-05 13:07:09[.123]`, which mean the same in every locale. */
export function readPlainDate(text: string, start: number, end: number): DateTime | undefined {
  if (end - start < 10 || text.charCodeAt(start + 4) !== MINUS || text.charCodeAt(start + 7) !== MINUS)
    return undefined;
  const year = twoDigits(text, start) * 100 + twoDigits(text, start + 2);
  const ticks = end - start === 10 ? 0 : isoTicks(text, start + 10, end);
  return momentOf(year, twoDigits(text, start + 5), twoDigits(text, start + 8), ticks);
}

/** Where a number of one or two digits ends, given that a mark follows it. */
function endOfShortNumber(text: string, start: number): number {
  return readDigits(text, start + 1, start + 2) >= 0 ? start + 2 : start + 1;
}

/** Reads ` 1:07[:09][ PM]`. */
function localTicks(text: string, start: number, end: number): number {
  const half = text.charCodeAt(end - 3) === SPACE ? text.slice(end - 2, end) : '';
  if (end - start < 5 || text.charCodeAt(start) !== SPACE) return Number.NaN;
  const hourEnd = endOfShortNumber(text, start + 1);
  const rest = end - hourEnd - (half === 'AM' || half === 'PM' ? 3 : 0);
  const hasSeconds = rest === 6 && text.charCodeAt(hourEnd + 3) === COLON;
  if (text.charCodeAt(hourEnd) !== COLON || !(hasSeconds || rest === 3)) return Number.NaN;
  let hour = readDigits(text, start + 1, hourEnd);
  if (half !== '' && hour <= 12) hour = (hour % 12) + (half === 'PM' ? 12 : 0);
  return ticksOf(hour, twoDigits(text, hourEnd + 1), hasSeconds ? twoDigits(text, hourEnd + 4) : 0);
}

function isDateMark(code: number): boolean {
  return code === SLASH || code === POINT || code === MINUS;
}

/** Reads `4/5/2021[ 1:07:09 PM]` or `05.04.2021[ 13:07]`, where it is a date in the locale's own order. */
export function readLocalDate(text: string, start: number, end: number, isDayFirst: boolean): DateTime | undefined {
  if (end - start < 8) return undefined;
  const firstEnd = endOfShortNumber(text, start);
  const secondEnd = endOfShortNumber(text, firstEnd + 1);
  const yearEnd = secondEnd + 5;
  if (yearEnd > end || !isDateMark(text.charCodeAt(firstEnd)) || !isDateMark(text.charCodeAt(secondEnd)))
    return undefined;
  const first = readDigits(text, start, firstEnd);
  const second = readDigits(text, firstEnd + 1, secondEnd);
  const year = readDigits(text, secondEnd + 1, yearEnd);
  const ticks = yearEnd === end ? 0 : localTicks(text, yearEnd, end);
  return isDayFirst ? momentOf(year, second, first, ticks) : momentOf(year, first, second, ticks);
}
