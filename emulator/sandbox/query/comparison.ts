import type { Value } from '../../../model/values/value';
import { HOLDS } from '../../../parsers/sql/comparisons';
import type { ComparisonOperator } from '../../../parsers/sql/syntax/expression';
import { isString, SQL, type SqlType } from '../types/sql-type';
import type { Bound } from './bound';
import { constant, retype } from './constant';
import type { Context } from './context';
import { equalityKey, orderKey, valueComparer } from './keys';

export function predicate(sql: string): Bound {
  return { sql: `(${sql})`, type: SQL.bit };
}

export function truth(value: boolean | null): Bound {
  return constant(value, SQL.bit);
}

/** Text keeps its characters for a comparison, whatever the length and code page of the other side. */
export function comparable(operand: Bound, type: SqlType, context: Context): Bound {
  return isString(type) && isString(operand.type)
    ? retype(operand, type)
    : context.dialect.coerce(operand, type, context);
}

export function comparables(operands: readonly Bound[], context: Context): Bound[] {
  const type = context.dialect.comparisonType(operands);
  return operands.map((operand) => comparable(operand, type, context));
}

export function keyFor(operator: ComparisonOperator): (operand: Bound) => string {
  return operator === '=' || operator === '<>' ? equalityKey : orderKey;
}

export function compare(operator: ComparisonOperator, first: Bound, second: Bound, context: Context): Bound {
  const [left, right] = comparables([first, second], context);
  if (left.value === null || right.value === null) return truth(null);
  if (left.value !== undefined && right.value !== undefined) {
    return truth(HOLDS[operator](valueComparer(left.type)(left.value as Value, right.value as Value)));
  }
  const key = keyFor(operator);
  return predicate(`${key(left)} ${operator} ${key(right)}`);
}

export function negate(operand: Bound): Bound {
  if (operand.value === undefined) return predicate(`NOT ${operand.sql}`);
  return truth(operand.value === null ? null : !operand.value);
}

export function connect(operator: 'and' | 'or', operands: readonly Bound[]): Bound {
  const decisive = operator === 'or';
  if (operands.some((operand) => operand.value === decisive)) return truth(decisive);
  const open = operands.filter((operand) => operand.value !== !decisive);
  if (open.length <= 1) return open[0] ?? truth(!decisive);
  if (open.every((operand) => operand.value === null)) return truth(null);
  return predicate(open.map((operand) => operand.sql).join(` ${operator.toUpperCase()} `));
}

export function isNull(operand: Bound): Bound {
  return operand.value === undefined ? predicate(`${operand.sql} IS NULL`) : truth(operand.value === null);
}
