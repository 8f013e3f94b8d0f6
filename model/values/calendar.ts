export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

const DAYS_IN_400_YEARS = 146_097;
const DAYS_FROM_MARCH_OF_YEAR_ZERO_TO_1970 = 719_468;
const MONTH_LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export function daysInMonth(year: number, month: number): number {
  return month === 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : MONTH_LENGTHS[month - 1];
}

export function isDate(year: number, month: number, day: number): boolean {
  return year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
}

// Both directions count years from March, which puts the leap day last.
function daysBeforeMarchOf(year: number): number {
  const centuries = Math.floor(year / 100);
  return year * 365 + (year >> 2) - centuries + (centuries >> 2);
}

/** Days since 1970-01-01. */
export function daysOfDate(year: number, month: number, day: number): number {
  const daysSinceMarch = (((153 * ((month + 9) % 12) + 2) / 5) | 0) + day - 1;
  return daysBeforeMarchOf(month <= 2 ? year - 1 : year) + daysSinceMarch - DAYS_FROM_MARCH_OF_YEAR_ZERO_TO_1970;
}

function findDate(days: number): CalendarDate {
  const count = days + DAYS_FROM_MARCH_OF_YEAR_ZERO_TO_1970;
  let year = Math.floor(((count + 2) * 400) / DAYS_IN_400_YEARS);
  if (daysBeforeMarchOf(year) > count) year--;
  const daysSinceMarch = count - daysBeforeMarchOf(year);
  const monthsSinceMarch = Math.floor((5 * daysSinceMarch + 2) / 153);
  return {
    year: monthsSinceMarch < 10 ? year : year + 1,
    month: ((monthsSinceMarch + 2) % 12) + 1,
    day: daysSinceMarch - Math.floor((153 * monthsSinceMarch + 2) / 5) + 1,
  };
}

const REMEMBERED_DAYS = 2 ** 14;
const rememberedDays = new Float64Array(REMEMBERED_DAYS).fill(Number.NaN);
const rememberedDates = new Array<CalendarDate>(REMEMBERED_DAYS);

/** A column of dates mostly spans a few years, so each day is worked out once. */
export function dateOfDays(days: number): CalendarDate {
  const slot = days & (REMEMBERED_DAYS - 1);
  if (rememberedDays[slot] !== days) {
    rememberedDays[slot] = days;
    rememberedDates[slot] = findDate(days);
  }
  return rememberedDates[slot];
}

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const DAY_NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
