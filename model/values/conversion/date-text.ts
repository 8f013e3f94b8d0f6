import { daysOfDate, isDate } from '../calendar';
import { DateTime, type DateTimeParts, fractionOfText, offsetOfText } from '../date-time';
import type { DateOrder, Locale } from '../locale';
import { remembering } from '../remembering';
import { DATE_ZERO } from './serial-date';

const LAST_TWO_DIGIT_YEAR = 2049;

export function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length > 2) return year;
  return year + (2000 + year <= LAST_TWO_DIGIT_YEAR ? 2000 : 1900);
}

/** Month numbers by lower-case name. The name of a weekday gives 0. */
type Names = ReadonlyMap<string, number>;

const namesByTag = new Map<string, Names>();
const ENGLISH_MONTHS = 'january february march april may june july august september october november december';
const ENGLISH_WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday';
const ENGLISH: Names = new Map(
  [
    ...ENGLISH_MONTHS.split(' ').map((name, index) => [name, index + 1] as const),
    ...ENGLISH_WEEKDAYS.split(' ').map((name) => [name, 0] as const),
  ].flatMap(([name, month]) => [[name, month] as const, [name.slice(0, 3), month] as const]),
);
const MILLISECONDS_PER_DAY = 86_400_000;

function localNames(tag: string): Names {
  const known = namesByTag.get(tag);
  if (known) return known;
  const names = new Map<string, number>();
  for (const month of ['long', 'short'] as const) {
    for (const day of [undefined, 'numeric'] as const) {
      const format = new Intl.DateTimeFormat(tag, { month, day, calendar: 'gregory', timeZone: 'UTC' });
      for (let index = 0; index < 12; index++) {
        const parts = format.formatToParts((index * 30 + 15) * MILLISECONDS_PER_DAY);
        const name = parts.find((part) => part.type === 'month')?.value ?? '';
        names.set(name.toLowerCase().replace('.', ''), index + 1);
      }
    }
  }
  namesByTag.set(tag, names);
  return names;
}

const TIME =
  /(?<![\d:])(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d{1,9}))?)?(?![\d:])|(?=\s*[ap]m\b))(?:\s*([ap])\.?(?:\s?m\.?)?(?!\p{L}))?(?:\s*([+-]\d\d?:\d\d)$)?/iu;
const DATE_FIELDS = /^[\s,]*(?:(?:\d+(?!\d)|\p{L}+(?!\p{L}))[\s,]*(?:[-/.][\s,]*)?)*$/u;
const MAX_DATE_LENGTH = 100;
const MIDNIGHT = new DateTime(0);

function timeOf([, hours, minute = '0', second = '0', fraction = '', half, offset]: RegExpExecArray): DateTimeParts {
  let hour = Number(hours);
  if (half !== undefined && hour <= 12) hour = (hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
  return {
    hour,
    minute: Number(minute),
    second: Number(second),
    fraction: fractionOfText(fraction),
    offset: offset === undefined ? null : offsetOfText(offset),
  };
}

/** The readings that OLE Automation tries, in turn, for three numbers. */
const READINGS: Record<DateOrder, readonly string[]> = {
  mdy: ['mdy', 'ymd', 'dmy'],
  dmy: ['dmy', 'ymd', 'mdy'],
  ymd: ['ymd', 'mdy', 'dmy'],
};

interface DateTextOptions {
  readonly locale: Locale;
  readonly thisYear: () => number;
  readonly onDateSwap?: (text: string) => void;
}

/** The readings to try, as one letter for each number. */
function readingsFor(count: number, hasMonthName: boolean, order: DateOrder): readonly string[] {
  if (hasMonthName) return count === 1 ? ['d', 'y'] : order === 'ymd' ? ['yd', 'dy'] : ['dy', 'yd'];
  if (count === 2) return order === 'dmy' ? ['dm', 'md', 'my', 'ym'] : ['md', 'dm', 'my', 'ym'];
  return READINGS[order];
}

function dayOf(text: string, options: DateTextOptions): { days: number; isSwapped: boolean } | undefined {
  if (!DATE_FIELDS.test(text)) return undefined;
  const { tag, dateOrder } = options.locale;
  const numbers = text.match(/\d+/g) ?? [];
  const months = (text.toLowerCase().match(/\p{L}+/gu) ?? [])
    .map((word) => ENGLISH.get(word) ?? localNames(tag).get(word))
    .filter((month) => month !== 0);
  if (months.length > 1 || months.includes(undefined)) return undefined;
  const readings = readingsFor(numbers.length, months.length === 1, dateOrder);
  for (const reading of readings) {
    if (reading.length !== numbers.length) return undefined;
    const [yearText, monthText, dayText = '1'] = [...'ymd'].map((field) => numbers[reading.indexOf(field)]);
    const month = months[0] ?? Number(monthText);
    const day = Number(dayText);
    if (dayText.length > 2 || monthText?.length > 2 || !isDate(2000, month, day)) continue;
    const year = yearText === undefined ? options.thisYear() : fullYear(yearText);
    if (!isDate(year, month, day)) continue;
    const isPlainlyYearFirst = reading === 'ymd' && yearText.length > 2;
    const expected = dateOrder === 'ymd' && yearText?.length > 2 ? 'mdy' : dateOrder;
    const isSwapped = reading.length === 3 && reading !== expected && !isPlainlyYearFirst;
    return { days: daysOfDate(year, month, day), isSwapped };
  }
  return undefined;
}

/** Reads a date as OLE Automation does: by the locale's order, and failing that by any that gives a date. */
export function dateReader(options: DateTextOptions): (text: string) => DateTime | undefined {
  const readDay = remembering((text) => dayOf(text, options));
  return (text) => {
    const trimmed = text.trim();
    if (trimmed === '' || trimmed.length > MAX_DATE_LENGTH) return undefined;
    const time = TIME.exec(trimmed);
    const rest = time ? trimmed.slice(0, time.index) + trimmed.slice(time.index + time[0].length) : trimmed;
    const day = rest === '' ? { days: DATE_ZERO.days, isSwapped: false } : readDay(rest);
    const clock = time ? DateTime.tryOf(timeOf(time)) : MIDNIGHT;
    if (!day || !clock) return undefined;
    if (day.isSwapped) options.onDateSwap?.(text);
    return new DateTime(day.days, clock.ticks, clock.offset);
  };
}

const PATTERN_FIELDS: Readonly<Record<string, (value: DateTime) => number>> = {
  y: (value) => value.year,
  M: (value) => value.month,
  d: (value) => value.day,
  H: (value) => value.hour,
  h: (value) => value.hour % 12 || 12,
  m: (value) => value.minute,
  s: (value) => value.second,
};

/** Writes a DT_DATE as OLE Automation does, which leaves out midnight, and the date of day zero. */
export function localDateText(value: DateTime, { datePattern, timePattern }: Locale): string {
  let pattern = `${datePattern} ${timePattern}`;
  if (value.days === DATE_ZERO.days) pattern = timePattern;
  else if (value.ticks === 0) pattern = datePattern;
  return pattern.replace(/([yMdHhmst])\1*/g, (field, letter: string) => {
    if (letter === 't') return value.hour < 12 ? 'AM' : 'PM';
    const digits = String(PATTERN_FIELDS[letter](value)).padStart(field.length, '0');
    return field === 'yy' ? digits.slice(-2) : digits;
  });
}
