import { dateOfDays } from '../../../../model/values/calendar';
import type { DataType } from '../../../../model/values/data-type';
import { type DateTime, TICKS_PER_SECOND } from '../../../../model/values/date-time';
import type { Decimal } from '../../../../model/values/decimal';
import { COLON, MAX_SAFE_DIGITS, MINUS, POINT, SPACE } from '../../../../model/values/digits';
import { localeOf } from '../../../../model/values/locale';
import { familyOf } from '../../../../model/values/type-family';
import type { ByteWriter } from './byte-writer';

/** Writes what converting the value to text would give, with no string made. It declines a rare value with `false`. */
export type PlainWriter = (out: ByteWriter, value: never) => boolean;

/** All that they write. */
export const PLAIN_CHARACTERS = /[\d .,:-]/;

const POWERS_OF_TEN = Array.from({ length: MAX_SAFE_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));
const TOO_LARGE = POWERS_OF_TEN[MAX_SAFE_DIGITS];
const BILLION = 1e9;
const TICK_DIGITS = 7;

function writePadded(out: ByteWriter, size: number, count: number): void {
  if (count <= 9) out.digits(size, count);
  else {
    const billions = Math.floor(size / BILLION);
    out.digits(billions, count - 9);
    out.digits(size - billions * BILLION, 9);
  }
}

function writeWhole(out: ByteWriter, size: number): void {
  let count = 1;
  while (size >= POWERS_OF_TEN[count]) count++;
  writePadded(out, size, count);
}

function writeInteger(out: ByteWriter, value: number): boolean {
  const size = Math.abs(value);
  if (size >= TOO_LARGE) return false;
  if (value < 0) out.ascii(MINUS);
  writeWhole(out, size);
  return true;
}

/** DT_NUMERIC keeps its trailing zeros, and has no zero before the point. The other exact types do the opposite. */
function exactWriter(point: number, isNumeric: boolean): PlainWriter {
  return (out, value: Decimal) => {
    let { scale } = value;
    const units = Number(value.units);
    const size = Math.abs(units);
    if (size >= TOO_LARGE || scale > MAX_SAFE_DIGITS) return false;
    const whole = Math.floor(size / POWERS_OF_TEN[scale]);
    let fraction = size - whole * POWERS_OF_TEN[scale];
    if (!isNumeric) for (; scale > 0 && Number.isInteger(fraction / 10); scale--) fraction /= 10;
    if (units < 0) out.ascii(MINUS);
    if (whole > 0 || scale === 0 || !isNumeric) writeWhole(out, whole);
    if (scale === 0) return true;
    out.ascii(point);
    writePadded(out, fraction, scale);
    return true;
  };
}

function writeDate(out: ByteWriter, { days }: DateTime): boolean {
  const { year, month, day } = dateOfDays(days);
  if (year < 0 || year > 9999) return false;
  out.twoDigits((year / 100) | 0);
  out.twoDigits(year % 100);
  out.ascii(MINUS);
  out.twoDigits(month);
  out.ascii(MINUS);
  out.twoDigits(day);
  return true;
}

/** With no `scale`, a fraction has nine digits or none. */
function timestampWriter(scale?: number): PlainWriter {
  return (out, value: DateTime) => {
    if (value.offset !== null || !writeDate(out, value)) return false;
    const seconds = Math.floor(value.ticks / TICKS_PER_SECOND) | 0;
    const { fraction } = value;
    out.ascii(SPACE);
    out.twoDigits((seconds / 3600) | 0);
    out.ascii(COLON);
    out.twoDigits(((seconds / 60) | 0) % 60);
    out.ascii(COLON);
    out.twoDigits(seconds % 60);
    if ((scale ?? fraction) === 0) return true;
    out.ascii(POINT);
    if (scale === undefined) out.digits(fraction * 100, 9);
    else out.digits(Math.floor(fraction / POWERS_OF_TEN[TICK_DIGITS - scale]), scale);
    return true;
  };
}

export function plainWriter(type: DataType, locale: number): PlainWriter | undefined {
  const family = familyOf(type);
  if (family === 'integer') return writeInteger;
  if (family === 'bigint') return (out, value: bigint) => writeInteger(out, Number(value));
  if (family === 'exact') return exactWriter(localeOf(locale).decimal.charCodeAt(0), type.kind === 'numeric');
  if (type.kind === 'dbDate') return writeDate;
  if (type.kind === 'dbTimeStamp') return timestampWriter();
  return type.kind === 'dbTimeStamp2' ? timestampWriter(type.scale) : undefined;
}
