import { type DataType, DT, type IntegerKind } from '../data-type';
import type { DateTime } from '../date-time';
import { Decimal, powerOfTen, readPlainDecimal } from '../decimal';
import { localeOf } from '../locale';
import { familyOf, INTEGER_RANGES, isInteger, scaleOf } from '../type-family';
import { invalid, overflow } from '../value-error';
import type { ConvertOptions, PlainReader, Step } from './conversion';
import { numberReader, readFastInteger, readPlainInteger, shortestSingle } from './number-text';
import { serialOfDate } from './serial-date';

type IntegerType = DataType & { readonly kind: IntegerKind };

const TRUE = Decimal.fromInteger(-1);
const FALSE = Decimal.fromInteger(0);

/** Any source as an exact number. `to` only chooses the parser and names the type in errors. */
function exactValue(from: DataType, to: DataType, options: ConvertOptions): Step<Decimal> {
  switch (familyOf(from)) {
    case 'boolean':
      return (value: boolean) => (value ? TRUE : FALSE);
    case 'exact':
      return (value: Decimal) => value;
    case 'float':
      return (value: number) => {
        if (!Number.isFinite(value)) throw overflow(value, to);
        return Decimal.fromDouble(from.kind === 'r4' ? shortestSingle(value) : value);
      };
    case 'temporal':
      return (value: DateTime) => Decimal.fromDouble(serialOfDate(value));
    case 'text': {
      const read = options.fastParse && isInteger(to) ? readFastInteger : numberReader(localeOf(options.locale));
      return (text: string) => {
        const value = read(text);
        if (!value) throw invalid(text, to);
        return value;
      };
    }
    default:
      return Decimal.fromInteger;
  }
}

function toBigInt(from: DataType, to: IntegerType, options: ConvertOptions): Step<bigint> {
  const [min, max] = INTEGER_RANGES[to.kind];
  if (from.kind === 'bool') return (value: boolean) => (value ? (min === 0n ? max : -1n) : 0n);
  const exact = exactValue(from, to, options);
  const checksSign = min === 0n && isInteger(from);
  return (value) => {
    const whole = exact(value).toBigInt('half-even');
    if (whole < min || whole > max) throw overflow(value, to, checksSign && whole < 0n ? 'sign' : 'overflow');
    return whole;
  };
}

export function toInteger(from: DataType, to: IntegerType, options: ConvertOptions): Step<number | bigint> {
  const general = toBigInt(from, to, options);
  const [min, max] = INTEGER_RANGES[to.kind].map(Number);
  const form = familyOf(to) === 'bigint' ? BigInt : Number;
  if (familyOf(from) === 'integer') return (value) => form(value >= min && value <= max ? value : general(value));
  return (value) => form(general(value));
}

export function plainInteger(to: IntegerType): PlainReader<number | bigint> {
  const [min, max] = INTEGER_RANGES[to.kind].map(Number);
  const isBig = familyOf(to) === 'bigint';
  return (text, start, end) => {
    const value = readPlainInteger(text, start, end);
    if (!(value >= min && value <= max)) return undefined;
    return isBig ? BigInt(value) : value;
  };
}

export function toFloat(from: DataType, to: DataType, options: ConvertOptions): Step<number> {
  const exact = exactValue(from, to, options);
  const isNative = familyOf(from) === 'float' || isInteger(from);
  const double: Step<number> = isNative ? Number : (value) => exact(value).toNumber();
  const isSingle = to.kind === 'r4';
  return (value) => {
    const result = isSingle ? Math.fround(double(value)) : double(value);
    if (!Number.isFinite(result)) throw overflow(value, to);
    return result;
  };
}

export function plainFloat(to: DataType, options: ConvertOptions): PlainReader<number> {
  const point = localeOf(options.locale).decimal.charCodeAt(0);
  const isSingle = to.kind === 'r4';
  return (text, start, end) => {
    const value = readPlainDecimal(text, start, end, point)?.toNumber();
    return isSingle && value !== undefined ? Math.fround(value) : value;
  };
}

function unitsLimit(type: DataType): bigint {
  if (type.kind === 'numeric') return powerOfTen(type.precision);
  return type.kind === 'cy' ? 2n ** 63n : 2n ** 96n;
}

/** Currency rounds. The other exact types drop surplus digits, and report nothing. */
export function toExact(from: DataType, to: DataType, options: ConvertOptions): Step<Decimal> {
  const exact = exactValue(from, to, options);
  const scale = scaleOf(to);
  const rounding = to.kind === 'cy' ? 'half-even' : 'truncate';
  const max = unitsLimit(to) - 1n;
  const min = to.kind === 'cy' ? -max - 1n : -max;
  return (value) => {
    const result = exact(value).rescale(scale, rounding);
    if (result.units > max || result.units < min) throw overflow(value, to);
    return result;
  };
}

export function plainExact(to: DataType, options: ConvertOptions): PlainReader<Decimal> {
  const point = localeOf(options.locale).decimal.charCodeAt(0);
  const scale = scaleOf(to);
  const [below, above] = [-unitsLimit(to), unitsLimit(to)];
  return (text, start, end) => {
    const written = readPlainDecimal(text, start, end, point);
    if (written === undefined || written.scale > scale) return undefined;
    const value = written.scale === scale ? written : written.rescale(scale);
    return value.units > below && value.units < above ? value : undefined;
  };
}

export function toBoolean(from: DataType, options: ConvertOptions): Step<boolean> {
  const exact = exactValue(from, DT.bool, options);
  if (familyOf(from) !== 'text') return (value) => exact(value).units !== 0n;
  return (text) => {
    const word = (text as string).trim().toLowerCase();
    return word === 'true' || (word !== 'false' && exact(text).units !== 0n);
  };
}
