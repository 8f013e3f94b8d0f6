import { MAX_SAFE_DIGITS, MINUS, POINT, ZERO } from './digits';

export type Rounding = 'truncate' | 'half-up' | 'half-even' | 'floor' | 'ceiling';

const POWERS_OF_TEN = Array.from({ length: 80 }, (_, exponent) => 10n ** BigInt(exponent));

export function powerOfTen(exponent: number): bigint {
  return POWERS_OF_TEN[exponent] ?? 10n ** BigInt(exponent);
}

function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

/** `half-up` takes ties away from zero. */
function divide(dividend: bigint, divisor: bigint, rounding: Rounding): bigint {
  const quotient = dividend / divisor;
  if (rounding === 'truncate') return quotient;
  const rest = dividend % divisor;
  if (rest === 0n) return quotient;
  const negative = dividend < 0n !== divisor < 0n;
  const away = negative ? quotient - 1n : quotient + 1n;
  if (rounding === 'floor') return negative ? away : quotient;
  if (rounding === 'ceiling') return negative ? quotient : away;
  const pastHalf = 2n * magnitude(rest) - magnitude(divisor);
  if (pastHalf !== 0n) return pastHalf > 0n ? away : quotient;
  return rounding === 'half-up' || quotient % 2n !== 0n ? away : quotient;
}

/** Reads a short `-123.45` with no regular expression, since nearly all numbers in files look so. */
export function readPlainDecimal(text: string, start: number, end: number, point: number): Decimal | undefined {
  if (end === start || end - start > MAX_SAFE_DIGITS) return undefined;
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  let units = 0;
  let pointAt = -1;
  for (let index = first; index < end; index++) {
    const code = text.charCodeAt(index);
    if (code >= ZERO && code <= ZERO + 9) units = units * 10 + code - ZERO;
    else if (code === point && pointAt < 0) pointAt = index;
    else return undefined;
  }
  if (end - first === (pointAt < 0 ? 0 : 1)) return undefined;
  return new Decimal(BigInt(first > start ? 0 - units : units), pointAt < 0 ? 0 : end - pointAt - 1);
}

const DECIMAL_TEXT = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;

/** An exact number: `units` times ten to the power of `-scale`. */
export class Decimal {
  constructor(
    readonly units: bigint,
    readonly scale: number,
  ) {}

  /** Reads `-12.50` or `1.5e3`, and keeps the scale as written. */
  static tryParse(text: string): Decimal | undefined {
    const plain = readPlainDecimal(text, 0, text.length, POINT);
    if (plain) return plain;
    const match = DECIMAL_TEXT.exec(text);
    if (!match) return undefined;
    const [, sign, whole, fraction = '', exponent = '0'] = match;
    if (whole === '' && fraction === '') return undefined;
    const units = BigInt(sign + whole + fraction);
    const scale = fraction.length - Number(exponent);
    return scale < 0 ? new Decimal(units * powerOfTen(-scale), 0) : new Decimal(units, scale);
  }

  /** As `tryParse`, but throws a RangeError. */
  static parse(text: string): Decimal {
    const value = Decimal.tryParse(text);
    if (!value) throw new RangeError(`${JSON.stringify(text)} is not a decimal number`);
    return value;
  }

  static fromInteger(value: number | bigint): Decimal {
    return new Decimal(BigInt(value), 0);
  }

  /** The shortest decimal that reads back as the same double. */
  static fromDouble(value: number): Decimal {
    return Decimal.parse(String(value));
  }

  get sign(): -1 | 0 | 1 {
    if (this.units === 0n) return 0;
    return this.units < 0n ? -1 : 1;
  }

  /** How many digits `units` has: 4 for 12.50, 1 for 0.05. */
  get digits(): number {
    return magnitude(this.units).toString().length;
  }

  /** Whether `units` has at most this many digits. */
  fits(precision: number): boolean {
    return magnitude(this.units) < powerOfTen(precision);
  }

  rescale(scale: number, rounding: Rounding = 'truncate'): Decimal {
    if (scale === this.scale) return this;
    if (scale > this.scale) return new Decimal(this.unitsAt(scale), scale);
    const units = divide(this.units, powerOfTen(this.scale - scale), rounding);
    return scale < 0 ? new Decimal(units * powerOfTen(-scale), 0) : new Decimal(units, scale);
  }

  /** The same number with no trailing zeros in its fraction. */
  trimmed(): Decimal {
    let { units, scale } = this;
    for (; scale > 0 && units % 10n === 0n; scale--) units /= 10n;
    return new Decimal(units, scale);
  }

  plus(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return new Decimal(this.unitsAt(scale) + other.unitsAt(scale), scale);
  }

  minus(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return new Decimal(this.unitsAt(scale) - other.unitsAt(scale), scale);
  }

  times(other: Decimal): Decimal {
    return new Decimal(this.units * other.units, this.scale + other.scale);
  }

  /** Throws a RangeError for a zero divisor. */
  dividedBy(other: Decimal, scale: number, rounding: Rounding = 'truncate'): Decimal {
    const shift = scale + other.scale - this.scale;
    const units =
      shift >= 0
        ? divide(this.units * powerOfTen(shift), other.units, rounding)
        : divide(this.units, other.units * powerOfTen(-shift), rounding);
    return new Decimal(units, scale);
  }

  /** Takes the sign of the dividend. */
  remainder(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return new Decimal(this.unitsAt(scale) % other.unitsAt(scale), scale);
  }

  negated(): Decimal {
    return new Decimal(-this.units, this.scale);
  }

  abs(): Decimal {
    return this.units < 0n ? this.negated() : this;
  }

  compare(other: Decimal): -1 | 0 | 1 {
    const scale = Math.max(this.scale, other.scale);
    const left = this.unitsAt(scale);
    const right = other.unitsAt(scale);
    if (left === right) return 0;
    return left < right ? -1 : 1;
  }

  toBigInt(rounding: Rounding = 'truncate'): bigint {
    return this.rescale(0, rounding).units;
  }

  toNumber(): number {
    const units = Number(this.units);
    // One division of two exact doubles is correctly rounded.
    if (Number.isSafeInteger(units) && this.scale <= 22) return units / Number(POWERS_OF_TEN[this.scale]);
    return Number(this.toString());
  }

  toString(): string {
    if (this.scale === 0) return this.units.toString();
    const digits = magnitude(this.units)
      .toString()
      .padStart(this.scale + 1, '0');
    return `${this.units < 0n ? '-' : ''}${digits.slice(0, -this.scale)}.${digits.slice(-this.scale)}`;
  }

  toJSON(): string {
    return this.toString();
  }

  private unitsAt(scale: number): bigint {
    return scale === this.scale ? this.units : this.units * powerOfTen(scale - this.scale);
  }
}
