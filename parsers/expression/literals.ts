import { CONTROL_ESCAPES } from '../../model/text/control-escapes';
import { type DataType, DT, type IntegerKind, type TypeKind } from '../../model/values/data-type';
import { Decimal } from '../../model/values/decimal';
import { familyOf, INTEGER_RANGES } from '../../model/values/type-family';
import type { Expression } from './syntax';
import { syntaxError } from './syntax-error';
import type { Token } from './tokens';

const ESCAPES: Readonly<Record<string, string>> = { ...CONTROL_ESCAPES, '"': '"', '\\': '\\' };

export function stringLiteral({ text, position }: Token): Expression {
  const unescaped = text.replace(/\\(x[\dA-Fa-f]{4}|.)/gs, (_, code: string, offset: number) => {
    const character = code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : ESCAPES[code];
    if (character !== undefined) return character;
    throw syntaxError(`\\${code} is not an escape (write \\\\ for a backslash)`, position + offset + 1);
  });
  const [value] = unescaped.split('\0', 1);
  return { kind: 'literal', value, type: DT.wstr(value.length) };
}

const INTEGER_SUFFIXES: Readonly<Record<string, IntegerKind>> = { '': 'i4', u: 'ui4', l: 'i8', ul: 'ui8', lu: 'ui8' };
const MAX_PRECISION = 38;

function integerLiteral(digits: string, suffix: string): Expression | undefined {
  const kind = INTEGER_SUFFIXES[suffix];
  const value = BigInt(digits);
  if (!kind || value > INTEGER_RANGES[kind][1]) return undefined;
  return { kind: 'literal', value: familyOf({ kind }) === 'bigint' ? value : Number(value), type: { kind } };
}

function fractionLiteral(digits: string, suffix: string): Expression | undefined {
  if (suffix === 'f' || suffix === 'l') {
    const value = suffix === 'f' ? Math.fround(Number(digits)) : Number(digits);
    return Number.isFinite(value) ? { kind: 'literal', value, type: suffix === 'f' ? DT.r4 : DT.r8 } : undefined;
  }
  const value = suffix === '' ? Decimal.tryParse(digits) : undefined;
  if (!value || Math.max(value.digits, value.scale) > MAX_PRECISION) return undefined;
  // The zero of 0.02 counts as a digit.
  const precision = Math.max(value.digits, value.scale + (digits.startsWith('.') ? 0 : 1));
  return { kind: 'literal', value, type: DT.numeric(Math.min(precision, MAX_PRECISION), value.scale) };
}

export function numberLiteral({ text, position }: Token): Expression {
  const [, digits, suffix] = /^(0x[\da-f]+|[^ulf]+)(.*)$/.exec(text.toLowerCase()) ?? [];
  const isInteger = /^(?:0x|\d+$)/.test(digits) && suffix !== 'f';
  const literal = isInteger ? integerLiteral(digits, suffix) : fractionLiteral(digits, suffix);
  if (!literal) throw syntaxError(`${text} does not fit its type`, position);
  return literal;
}

const KINDS = new Map(Object.keys(DT).map((kind) => [`DT_${kind.toUpperCase()}`, kind as TypeKind]));

export function isTypeName(word: string): boolean {
  return KINDS.has(word.toUpperCase());
}

type Range = readonly [min: number, max: number];

const CODE_PAGE: Range = [0, 65535];
const SECOND_DIGITS: Range = [0, 7];
/** Variables are no longer held to the lengths of columns. */
const LENGTH: Range = [1, 2 ** 31 - 1];
const TYPE_ARGUMENTS: Partial<Record<TypeKind, readonly Range[]>> = {
  str: [LENGTH, CODE_PAGE],
  wstr: [LENGTH],
  bytes: [LENGTH],
  text: [CODE_PAGE],
  decimal: [[0, 28]],
  numeric: [
    [1, MAX_PRECISION],
    [0, MAX_PRECISION],
  ],
  dbTime2: [SECOND_DIGITS],
  dbTimeStamp2: [SECOND_DIGITS],
  dbTimeStampOffset: [SECOND_DIGITS],
};

export function typeLiteral({ text, position }: Token, numbers: readonly number[]): DataType {
  const kind = KINDS.get(text.toUpperCase());
  if (!kind) throw syntaxError(`${text} is not a type`, position);
  const ranges = TYPE_ARGUMENTS[kind] ?? [];
  if (numbers.length !== ranges.length) throw syntaxError(`${text} takes ${ranges.length} parameters`, position);
  const areInRange = ranges.every(([min, max], index) => numbers[index] >= min && numbers[index] <= max);
  if (!areInRange || (kind === 'numeric' && numbers[1] > numbers[0])) {
    throw syntaxError(`a parameter of ${text} is out of range`, position);
  }
  const builder = DT[kind];
  return typeof builder === 'function' ? builder(numbers[0], numbers[1]) : builder;
}
