import { PackageError } from '../errors';
import type { ConvertOptions, PlainReader, Step } from './conversion/conversion';
import { bytesToInteger, toBytes, toGuid } from './conversion/to-binary';
import { plainExact, plainFloat, plainInteger, toBoolean, toExact, toFloat, toInteger } from './conversion/to-number';
import { plainTemporal, toTemporal } from './conversion/to-temporal';
import { toText } from './conversion/to-text';
import type { DataType, TypeOf } from './data-type';
import { familyOf, isInteger, isNumber, isTimeOfDay } from './type-family';
import { typeName } from './type-name';
import type { Value } from './value';

export type { ConvertOptions };

const CONVERSION_NOT_SUPPORTED = 0xc00470c1;

export function sameType(left: DataType, right: DataType): boolean {
  return typeName(left) === typeName(right);
}

/** Whether a converter exists. A cast in an expression allows fewer pairs. */
export function canConvert(from: DataType, to: DataType): boolean {
  const source = familyOf(from);
  const target = familyOf(to);
  if (source === 'text' || target === 'text') return true;
  if (source === target) return !(isTimeOfDay(from) && to.kind === 'dbDate');
  if (source === 'bytes') return target === 'guid' || isInteger(to);
  if (target === 'bytes') return source === 'guid' || isInteger(from);
  if (source === 'guid' || target === 'guid') return false;
  if (source === 'temporal') return from.kind === 'date';
  if (target === 'temporal') return isNumber(from) || to.kind === 'date';
  return true;
}

function step(from: DataType, to: DataType, options: ConvertOptions): Step<Value> {
  if (isInteger(to)) return familyOf(from) === 'bytes' ? bytesToInteger(to) : toInteger(from, to, options);
  switch (familyOf(to)) {
    case 'boolean':
      return toBoolean(from, options);
    case 'float':
      return toFloat(from, to, options);
    case 'exact':
      return toExact(from, to, options);
    case 'temporal':
      return toTemporal(from, to, options);
    case 'guid':
      return from.kind === 'guid' ? String : toGuid(from);
    case 'bytes':
      return toBytes(from, to);
    default:
      return toText(from, to, options);
  }
}

/** The quick way from text to a number or date. Other types have none. */
export function plainReader(to: DataType, options: ConvertOptions): PlainReader<Value> | undefined {
  if (isInteger(to)) return plainInteger(to);
  if (familyOf(to) === 'float') return plainFloat(to, options);
  if (familyOf(to) === 'exact') return plainExact(to, options);
  return familyOf(to) === 'temporal' ? plainTemporal(to, options) : undefined;
}

/**
 * Picks the conversion between two types once. The function passes NULL through, and throws a
 * ValueError for a value that does not fit. It checks against `to` even when the types are the same.
 */
export function converter<V extends Value = Value>(
  from: DataType,
  to: TypeOf<V>,
  options: ConvertOptions = {},
): (value: Value) => V {
  if (!canConvert(from, to)) {
    throw new PackageError(
      CONVERSION_NOT_SUPPORTED,
      `Conversion from ${typeName(from)} to ${typeName(to)} is not supported by SSIS`,
    );
  }
  const convert = step(from, to, options);
  const plain = familyOf(from) === 'text' ? plainReader(to, options) : undefined;
  if (!plain) return (value) => (value === null ? null : convert(value as never)) as V;
  return (value) =>
    (value === null ? null : (plain(value as string, 0, (value as string).length) ?? convert(value as never))) as V;
}
