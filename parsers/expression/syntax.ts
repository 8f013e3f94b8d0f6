import type { DataType } from '../../model/values/data-type';
import type { Value } from '../../model/values/value';

type UnaryOperator = '-' | '!' | '~';
export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';
export type BitwiseOperator = '&' | '|' | '^';
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type BinaryOperator = ArithmeticOperator | BitwiseOperator | ComparisonOperator | '&&' | '||';

/** A saved expression names a column by lineage id (`#12`, `#{path}`); the one that people read, by name. */
export type ColumnReference = { readonly lineageId: string } | { readonly name: string; readonly component?: string };

export type Expression =
  /** `NULL(DT_I4)` is a literal too. */
  | { readonly kind: 'literal'; readonly value: Value; readonly type: DataType }
  | { readonly kind: 'column'; readonly reference: ColumnReference }
  /** The name is as written, with or without a namespace. */
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Expression }
  | { readonly kind: 'cast'; readonly type: DataType; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: 'conditional';
      readonly condition: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  /** The name is in upper case. */
  | { readonly kind: 'call'; readonly name: string; readonly operands: readonly Expression[] };

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

/** What a For Loop or an Expression Task holds. Either may leave out the `@variable =`. */
export interface Assignment {
  readonly variable?: string;
  readonly value: Expression;
}
