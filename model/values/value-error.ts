import { PackageError } from '../errors';
import type { DataType } from './data-type';
import { typeName } from './type-name';
import type { Value } from './value';

type ValueProblem = 'invalid' | 'truncation' | 'overflow' | 'sign';

/** The codes of the Data Conversion component. Other components report the same problems under their own. */
const CODES: Record<ValueProblem, number> = {
  invalid: 0xc020907f,
  truncation: 0xc0209080,
  sign: 0xc0209081,
  overflow: 0xc0209082,
};

/** One value does not fit a type. */
export class ValueError extends PackageError {
  override readonly name: string = 'ValueError';
  readonly problem: ValueProblem;
  /** After a truncation, the shortened value, which IgnoreFailure keeps. Otherwise null. */
  readonly truncated: Value;

  constructor(problem: ValueProblem, message: string, truncated: Value = null, code: number = CODES[problem]) {
    // A dirty file throws one of these for each row, and a stack trace costs more than the row.
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    super(code, message);
    Error.stackTraceLimit = limit;
    this.problem = problem;
    this.truncated = truncated;
  }
}

const SHOWN_LENGTH = 60;

function show(value: Value): string {
  if (value instanceof Uint8Array) return `A value of ${value.length} bytes`;
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > SHOWN_LENGTH ? `${value.slice(0, SHOWN_LENGTH)}...` : value);
}

export function invalid(value: Value, type: DataType): ValueError {
  return new ValueError('invalid', `${show(value)} is not a valid ${typeName(type)}`);
}

export function overflow(value: Value, type: DataType, problem: 'overflow' | 'sign' = 'overflow'): ValueError {
  return new ValueError(problem, `${show(value)} is out of range for ${typeName(type)}`);
}

export function truncation(value: Value, type: DataType, truncated: Value): ValueError {
  return new ValueError('truncation', `${show(value)} would be truncated in ${typeName(type)}`, truncated);
}
