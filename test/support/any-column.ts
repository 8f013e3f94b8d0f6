import fc from 'fast-check';
import { DT } from '../../model/values/data-type';
import { DateTime, TICKS_PER_DAY } from '../../model/values/date-time';
import { Decimal } from '../../model/values/decimal';

const whole = fc.oneof(
  fc.bigInt(-120n, 120n),
  fc.bigInt(-(2n ** 54n), 2n ** 54n),
  fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
  fc.tuple(fc.bigInt(0n, 17n), fc.bigInt(-1n, 1n)).map(([exponent, off]) => 10n ** exponent + off),
);
const decimals = (scale) => whole.map((units) => new Decimal(units, scale));
const days = fc.oneof(fc.integer({ min: -719_162, max: 2_932_896 }), fc.nat(2));
const moments = (step, offset = fc.constant(null)) =>
  fc
    .tuple(days, fc.nat(TICKS_PER_DAY / step - 1), offset)
    .map(([day, steps, minutes]) => new DateTime(day, steps * step, minutes));
const letters = fc.constantFrom(...'aAbz1 -"|éÉß€日😀', '\u0301', '\ud83d');

const KINDS = [
  [DT.bool, fc.boolean()],
  [DT.i4, fc.oneof(fc.integer(), fc.nat(3))],
  [DT.ui4, fc.integer({ min: 0, max: 2 ** 32 - 1 })],
  [DT.i8, whole],
  [DT.r8, fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(0, -0, 1.5, -1.5))],
  [DT.numeric(38, 0), decimals(0)],
  [DT.numeric(38, 2), decimals(2)],
  [DT.numeric(38, 12), decimals(12)],
  [DT.numeric(38, 20), decimals(20)],
  [DT.cy, decimals(4)],
  [DT.decimal(6), fc.oneof(decimals(6), decimals(1))],
  [DT.dbDate, moments(TICKS_PER_DAY)],
  [DT.dbTimeStamp, fc.oneof(moments(10_000), moments(10_000_000))],
  [DT.dbTimeStamp2(0), moments(10_000_000)],
  [DT.dbTimeStamp2(5), moments(100)],
  [DT.dbTimeStampOffset(7), moments(1, fc.constantFrom(0, 120, -330))],
  [DT.bytes(3), fc.uint8Array({ maxLength: 3 })],
  ...Array(4).fill([DT.wstr(50), fc.string({ unit: letters, maxLength: 5 })]),
];

/** A type and values of it, with NULLs, repeats and the edges of what a double holds. */
export const anyColumn = (length) =>
  fc
    .constantFrom(...KINDS)
    .chain(([type, value]) =>
      fc.array(fc.option(value), { minLength: length, maxLength: length }).map((values) => ({ type, values })),
    );
