import { type CalendarDate, daysOfDate } from '../calendar';
import { DateTime, fractionOfText, offsetOfText } from '../date-time';
import { fullYear } from './date-text';

const CALENDAR_DATE = /^(\d{4}|\d\d)(-?)(\d\d)\2(\d\d)$/;
const YEAR_AND_MONTH = /^(\d{4})-(\d\d)$/;
const ORDINAL_DATE = /^(\d{4}|\d\d)-?(\d{3})$/;
const WEEK_DATE = /^(\d{4}|\d\d)-?W(\d\d)(?:-?([1-7]))?$/;
const FAST_TIME = /^T?(\d\d?)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?\s*(Z|[+-]\d\d?(?::?\d\d)?)?$/;

function fastDate(text: string): CalendarDate | undefined {
  const calendar = CALENDAR_DATE.exec(text);
  if (calendar) return { year: fullYear(calendar[1]), month: Number(calendar[3]), day: Number(calendar[4]) };
  const month = YEAR_AND_MONTH.exec(text);
  if (month) return { year: Number(month[1]), month: Number(month[2]), day: 1 };
  const ordinal = ORDINAL_DATE.exec(text);
  if (ordinal) {
    const { date } = new DateTime(daysOfDate(fullYear(ordinal[1]), 1, Number(ordinal[2])));
    return date.year === fullYear(ordinal[1]) ? date : undefined;
  }
  const week = WEEK_DATE.exec(text);
  if (!week) return undefined;
  const fourthOfJanuary = new DateTime(daysOfDate(fullYear(week[1]), 1, 4));
  const thursday = fourthOfJanuary.addDays(3 - ((fourthOfJanuary.weekday + 6) % 7) + (Number(week[2]) - 1) * 7);
  return thursday.year === fourthOfJanuary.year ? thursday.addDays(Number(week[3] ?? 1) - 4).date : undefined;
}

function withFastTime(date: CalendarDate | undefined, text: string): DateTime | undefined {
  const match = FAST_TIME.exec(text);
  if (!match) return undefined;
  const [, hour, minute = 0, second = 0, fraction = '', offset] = match;
  return DateTime.tryOf({
    ...date,
    hour: Number(hour),
    minute: Number(minute),
    second: Number(second),
    fraction: fractionOfText(fraction),
    offset: offset === undefined ? null : offsetOfText(offset),
  });
}

/** Reads the ISO 8601 forms that FastParse takes for a type with a date. */
export function readFastDate(text: string): DateTime | undefined {
  const [, dateText, timeText] = /^([^ T]*)[ T]?(.*)$/s.exec(text.trimStart()) ?? [];
  const date = fastDate(dateText);
  return date && (timeText === '' ? DateTime.tryOf(date) : withFastTime(date, timeText));
}

export function readFastTime(text: string): DateTime | undefined {
  return withFastTime(undefined, text.trimStart());
}
