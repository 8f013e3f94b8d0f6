import { daysOfDate, isDate } from '../../../model/values/calendar';
import { ZERO } from '../../../model/values/digits';
import type { Cause } from '../table-diff';

// The query names every cause. This foresees its answer for the plainest cells, only so that they can be counted
// together, and gives nothing wherever it is not certain. A property test holds it to the query.

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** The query measures any number that is no longer. */
const NUMBER_LENGTH = 19;
const SCALES = Array.from({ length: NUMBER_LENGTH }, (_, digits) => 10 ** digits);
const TIME_LIKE = /^\d\d(?:\d\d-\d\d-|:\d\d:)\d\d/;
const MOMENT = /^[1-9]\d{3}-\d\d-\d\d(?: (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,7})?)?$/;
const SPACE = 32;
const QUESTION_MARK = 63;

function decimalsOf(text: string): number {
  const point = text.indexOf('.');
  return point < 0 ? 0 : text.length - point - 1;
}

function ofNumbers(short: string, long: string): Cause | undefined {
  const one = Number(short);
  const other = Number(long);
  const digits = Math.min(decimalsOf(short), decimalsOf(long));
  const scale = SCALES[digits];
  const units = Math.abs(one - other) * scale;
  const error = (Math.abs(one) + Math.abs(other)) * scale * 1e-15;
  if (units + error <= 0.5000001 || (digits > 1 && Math.abs(units - 1) + error < 1e-7)) return 'rounding';
  if (units - error < 0.50001 || (digits > 1 && Math.abs(units - 1) - error < 1e-5)) return undefined;
  return long.startsWith(short) && long.lastIndexOf('.', short.length) >= 0 ? 'truncation' : 'other';
}

function twoDigits(text: string, at: number): number {
  return at < text.length ? (text.charCodeAt(at) - ZERO) * 10 + text.charCodeAt(at + 1) - ZERO : 0;
}

function secondsOf(moment: string): number {
  const year = twoDigits(moment, 0) * 100 + twoDigits(moment, 2);
  const month = twoDigits(moment, 5);
  const day = twoDigits(moment, 8);
  const hours = isDate(year, month, day) ? daysOfDate(year, month, day) * 24 + twoDigits(moment, 11) : Number.NaN;
  return (hours * 60 + twoDigits(moment, 14)) * 60 + twoDigits(moment, 17);
}

function ofMoments(left: string, right: string): Cause | number | undefined {
  if (left.length !== right.length || !MOMENT.test(left) || !MOMENT.test(right)) return undefined;
  const later = secondsOf(right) - secondsOf(left);
  if (Number.isNaN(later) || left.slice(19) !== right.slice(19)) return undefined;
  const maySwap = twoDigits(left, 5) === twoDigits(right, 8);
  return maySwap && left === right.replace(/-(\d\d)-(\d\d)/, '-$2-$1') ? 'day-month-swap' : later;
}

/** Trimming, folding case and a wrong code page all leave such a character in its place. */
function isSturdy(code: number): boolean {
  return code > SPACE && code < 127 && code !== QUESTION_MARK;
}

function lower(code: number): number {
  return code >= 65 && code <= 90 ? code + 32 : code;
}

function ofTexts(short: string, long: string): Cause | undefined {
  let differsInCase = false;
  for (let at = 0; at < short.length; at++) {
    const one = short.charCodeAt(at);
    const other = long.charCodeAt(at);
    if (one === other) continue;
    if (lower(one) !== lower(other)) return isSturdy(one) && isSturdy(other) ? 'other' : undefined;
    differsInCase = true;
  }
  let rest = short.length;
  while (rest < long.length && long.charCodeAt(rest) === SPACE) rest++;
  if (rest === long.length) return differsInCase ? 'case' : 'padding';
  if (!isSturdy(long.charCodeAt(rest))) return undefined;
  return differsInCase || short === '' ? 'other' : 'truncation';
}

/** For two values that differ: their cause, or for two times how many seconds later the right one is. */
export function quickCause(
  left: string | null,
  right: string | null,
  mayBeNumbers: boolean,
): Cause | number | undefined {
  if (left === null || right === null) return (left ?? right) === '' ? 'null-or-empty' : 'null';
  const short = left.length <= right.length ? left : right;
  const long = left.length <= right.length ? right : left;
  if (short.charCodeAt(0) < QUESTION_MARK) {
    if (mayBeNumbers && NUMBER.test(left) && NUMBER.test(right))
      return long.length <= NUMBER_LENGTH ? ofNumbers(short, long) : undefined;
    if (TIME_LIKE.test(left) && TIME_LIKE.test(right)) return ofMoments(left, right);
  }
  return ofTexts(short, long);
}
