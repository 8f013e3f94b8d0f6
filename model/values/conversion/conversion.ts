import type { DateTime } from '../date-time';

export interface ConvertOptions {
  /** The LocaleID by which text is read and written. 1033 (en-US) unless given. */
  readonly locale?: number;
  /** Reads integers, dates and times in the few ISO forms of FastParse, whatever the locale. */
  readonly fastParse?: boolean;
  /** Called with text that is a date only when read against the locale's order of day and month. */
  readonly onDateSwap?: (text: string) => void;
  /** Gives the date that a time alone takes, and the year of a date that has none. */
  readonly today?: () => DateTime | undefined;
}

/** Converts a value that is not NULL. Its form is known from the type that the step was picked for. */
export type Step<To> = (value: never) => To;

/**
 * Converts a part of a text at little cost, where it has the usual form and fits. For all else it gives `undefined`,
 * and the conversion's step decides.
 */
export type PlainReader<To> = (text: string, start: number, end: number) => To | undefined;
