import fc from 'fast-check';
import { converter, plainReader } from '../../model/values/convert';
import { DT } from '../../model/values/data-type';

const oneOf = (...choices) => fc.constantFrom(...choices);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const upTo = (most, width = 1) => fc.nat(most).map((value) => String(value).padStart(width, '0'));
const short = (most) => fc.oneof(upTo(most), upTo(most, 2));
const maybe = (part) => fc.oneof(fc.constant(''), part);
const digits = (maxLength) => fc.string({ unit: oneOf(...'0012599'), maxLength });

const numbers = joined(oneOf('', '', '-'), digits(11), maybe(joined(oneOf('.', ','), digits(5))));
const year = fc.oneof(upTo(9999, 4), oneOf('2000', '2021', '1752', '1753', '21'));
const mark = oneOf('/', '/', '.', '-');
const dates = fc.oneof(
  joined(year, oneOf('-'), upTo(13, 2), oneOf('-'), upTo(31, 2)),
  joined(short(14), mark, short(14), mark, year),
  joined(short(31), mark, short(31), mark, year),
);
const seconds = joined(oneOf(':'), upTo(60, 2), oneOf('', '', '', '.5', '.123', '.1234567', '.123456789'));
const time = joined(oneOf(' '), short(24), oneOf(':'), upTo(60, 2), maybe(seconds), oneOf('', '', ' AM', ' PM', ' pm'));

/** Now and then one character is changed or dropped. */
const smudged = (texts) =>
  fc
    .tuple(texts, fc.nat(60), oneOf('', ...'0 :-./,xM'))
    .map(([text, at, other]) => (at < text.length ? text.slice(0, at) + other + text.slice(at + 1) : text));

test.each([
  ['numbers', numbers, [DT.i2, DT.ui4, DT.i8, DT.r4, DT.r8, DT.cy, DT.numeric(5, 2), DT.numeric(38, 0), DT.decimal(4)]],
  ['dates', joined(dates, maybe(time)), [DT.dbDate, DT.date, DT.dbTimeStamp, DT.dbTimeStamp2(0), DT.dbTimeStamp2(7)]],
])('the quick way to read %s gives what the general way does', (_, texts, types) => {
  let taken = 0;
  const around = oneOf('', ',', '1', ':00', ' PM', '-');
  const check = (text, type, locale, fastParse, before, after) => {
    const onDateSwap = jest.fn();
    const options = { locale, fastParse, onDateSwap };
    const value = plainReader(type, options)(before + text + after, before.length, before.length + text.length);
    if (value === undefined) return;
    taken++;
    // Only the general way takes a leading space.
    expect(value).toEqual(converter(DT.nText, type, options)(` ${text}`));
    expect(onDateSwap).not.toHaveBeenCalled();
  };
  const locales = oneOf(1033, 1031, 2057, 1041);
  const property = fc.property(
    smudged(texts),
    oneOf(...types),
    locales,
    oneOf(false, false, true),
    around,
    around,
    check,
  );
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(taken).toBeGreaterThan(500);
});
