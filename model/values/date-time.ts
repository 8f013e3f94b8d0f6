import { type CalendarDate, dateOfDays, daysInMonth, daysOfDate, isDate } from './calendar';
import { remembering } from './remembering';

export const TICKS_PER_MILLISECOND = 10_000;
export const TICKS_PER_SECOND = 10_000_000;
export const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;
export const TICKS_PER_HOUR = 60 * TICKS_PER_MINUTE;
export const TICKS_PER_DAY = 24 * TICKS_PER_HOUR;

export interface DateTimeParts {
  readonly year?: number;
  readonly month?: number;
  readonly day?: number;
  readonly hour?: number;
  readonly minute?: number;
  readonly second?: number;
  /** 100-nanosecond ticks past the second. */
  readonly fraction?: number;
  readonly offset?: number | null;
}

const ISO_TEXT =
  /^(?:(\d{4})-(\d\d)-(\d\d)(?:[ T](?=\d)|$))?(?:(\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,7})0*)?)?(?: ?(Z|[+-]\d\d:[0-5]\d))?)?$/;
const MAX_OFFSET = 14 * 60;
const TWO_DIGITS = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, '0'));

/** Minutes ahead of UTC for `Z`, `+05:30`, `-0800` or `+01`. */
export function offsetOfText(text: string): number {
  const digits = text.replace(/\D/g, '');
  const minutes = digits.length > 2 ? Number(digits.slice(0, -2)) * 60 + Number(digits.slice(-2)) : Number(digits) * 60;
  return text[0] === '-' ? 0 - minutes : minutes;
}

export function offsetText(minutes: number): string {
  const size = Math.abs(minutes);
  return `${minutes < 0 ? '-' : '+'}${TWO_DIGITS[Math.floor(size / 60)]}:${TWO_DIGITS[size % 60]}`;
}

/** The last multiple of `step` up to a time of day. A remainder of numbers this large would take ten times as long. */
export function roundedDown(ticks: number, step: number): number {
  return Math.floor(ticks / step) * step;
}

/** Ticks for the digits after the decimal point of a second. */
export function fractionOfText(digits: string): number {
  return Number(digits.slice(0, 7).padEnd(7, '0'));
}

const textOfDays = remembering((days: number) => {
  const { year, month, day } = dateOfDays(days);
  return `${String(year).padStart(4, '0')}-${TWO_DIGITS[month]}-${TWO_DIGITS[day]}`;
});

/** A date, a time of day or both; the column's type says which parts count. */
export class DateTime {
  constructor(
    /** Days since 1970-01-01 on the proleptic Gregorian calendar, as the wall clock reads. 0 for a time alone. */
    readonly days: number,
    /** 100-nanosecond ticks since midnight, as the wall clock reads. */
    readonly ticks: number = 0,
    /** Minutes ahead of UTC, or null where the type has no offset. */
    readonly offset: number | null = null,
  ) {}

  /** Undefined where the parts name no moment of the years 1 to 9999. */
  static tryOf(parts: DateTimeParts): DateTime | undefined {
    const { year = 1970, month = 1, day = 1, hour = 0, minute = 0, second = 0, fraction = 0, offset = null } = parts;
    const isTime = hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60;
    if (!isDate(year, month, day) || !isTime || !(fraction >= 0 && fraction < TICKS_PER_SECOND)) return undefined;
    if (offset !== null && Math.abs(offset) > MAX_OFFSET) return undefined;
    const ticks = ((hour * 60 + minute) * 60 + second) * TICKS_PER_SECOND + fraction;
    return new DateTime(daysOfDate(year, month, day), ticks, offset);
  }

  /** As `tryOf`, but throws a RangeError. */
  static of(parts: DateTimeParts): DateTime {
    const value = DateTime.tryOf(parts);
    if (!value) throw new RangeError(`${JSON.stringify(parts)} is not a date or time`);
    return value;
  }

  /** Reads an ISO date, a time, or both with a space or `T` between, and an optional offset. */
  static tryParse(text: string): DateTime | undefined {
    const match = text === '' ? null : ISO_TEXT.exec(text);
    if (!match) return undefined;
    const [, year = 1970, month = 1, day = 1, hour = 0, minute = 0, second = 0, fraction, offset] = match;
    return DateTime.tryOf({
      year: Number(year),
      month: Number(month),
      day: Number(day),
      hour: Number(hour),
      minute: Number(minute),
      second: Number(second),
      fraction: fraction === undefined ? 0 : fractionOfText(fraction),
      offset: offset === undefined ? null : offsetOfText(offset),
    });
  }

  /** As `tryParse`, but throws a RangeError. */
  static parse(text: string): DateTime {
    const value = DateTime.tryParse(text);
    if (!value) throw new RangeError(`${JSON.stringify(text)} is not a date or time like 2021-04-05 13:07:09`);
    return value;
  }

  get date(): CalendarDate {
    return dateOfDays(this.days);
  }

  get year(): number {
    return this.date.year;
  }

  get month(): number {
    return this.date.month;
  }

  get day(): number {
    return this.date.day;
  }

  get hour(): number {
    return Math.floor(this.ticks / TICKS_PER_HOUR);
  }

  get minute(): number {
    return Math.floor(this.ticks / TICKS_PER_MINUTE) % 60;
  }

  get second(): number {
    return Math.floor(this.ticks / TICKS_PER_SECOND) % 60;
  }

  /** 100-nanosecond ticks past the second. */
  get fraction(): number {
    return this.ticks - roundedDown(this.ticks, TICKS_PER_SECOND);
  }

  /** 0 for Sunday to 6 for Saturday. */
  get weekday(): number {
    return (((this.days + 4) % 7) + 7) % 7;
  }

  /** From 1. */
  get dayOfYear(): number {
    return this.days - daysOfDate(this.year, 1, 1) + 1;
  }

  addDays(count: number): DateTime {
    return new DateTime(this.days + count, this.ticks, this.offset);
  }

  /** Stops at the last day of a shorter month. */
  addMonths(count: number): DateTime {
    const { year, month, day } = this.date;
    const months = year * 12 + month - 1 + count;
    const newYear = Math.floor(months / 12);
    const newMonth = months - newYear * 12 + 1;
    const days = daysOfDate(newYear, newMonth, Math.min(day, daysInMonth(newYear, newMonth)));
    return new DateTime(days, this.ticks, this.offset);
  }

  /** Adds `count` units of `ticksPerUnit`, which must divide a day. Exact even where the product would not be. */
  addTicks(count: number, ticksPerUnit = 1): DateTime {
    const unitsPerDay = TICKS_PER_DAY / ticksPerUnit;
    const rest = count % unitsPerDay;
    const ticks = this.ticks + rest * ticksPerUnit;
    const carry = Math.floor(ticks / TICKS_PER_DAY);
    return new DateTime(this.days + (count - rest) / unitsPerDay + carry, ticks - carry * TICKS_PER_DAY, this.offset);
  }

  /** The same instant on the UTC clock, with no offset. */
  toUtc(): DateTime {
    if (this.offset === null) return this;
    return new DateTime(this.days, this.ticks).addTicks(-this.offset, TICKS_PER_MINUTE);
  }

  /** Compares instants. A value with no offset counts as UTC. */
  compare(other: DateTime): number {
    const left = this.toUtc();
    const right = other.toUtc();
    return Math.sign(left.days - right.days || left.ticks - right.ticks);
  }

  /** `2021-04-05` */
  dateText(): string {
    return textOfDays(this.days);
  }

  /** `13:07:09.25`, with exactly `scale` fraction digits, or else as many as it needs. */
  timeText(scale?: number): string {
    const time = `${TWO_DIGITS[this.hour]}:${TWO_DIGITS[this.minute]}:${TWO_DIGITS[this.second]}`;
    if (scale === 0 || (scale === undefined && this.fraction === 0)) return time;
    const digits = String(this.fraction).padStart(7, '0');
    return `${time}.${scale === undefined ? digits.replace(/0+$/, '') : digits.padEnd(scale, '0').slice(0, scale)}`;
  }

  /** `2021-04-05 13:07:09.25 +02:00`; `scale` is as in `timeText`. */
  toString(scale?: number): string {
    const text = `${this.dateText()} ${this.timeText(scale)}`;
    return this.offset === null ? text : `${text} ${offsetText(this.offset)}`;
  }

  toJSON(): string {
    return this.toString();
  }
}
