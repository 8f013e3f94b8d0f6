// One tree for C# and VB.NET. What it has no node for is `unsupported`, which blocks only code that can be reached.

interface Positioned {
  readonly line: number;
}

/** A keyword such as `int` is spelled as its type, `System.Int32`. */
export type TypeName =
  | { readonly kind: 'named'; readonly name: string; readonly arguments: readonly TypeName[] }
  | { readonly kind: 'array' | 'nullable'; readonly of: TypeName }
  | { readonly kind: 'unsupported'; readonly what: string };

export interface Argument {
  /** Absent where VB leaves an optional argument out. */
  readonly value?: Expression;
  readonly name?: string;
  /** In VB it is up to the parameter, unless parentheses around the argument make this false. */
  readonly byReference?: boolean;
}

export interface Parameter {
  readonly name: string;
  readonly type?: TypeName;
  readonly mode?: 'reference' | 'params';
  readonly defaultValue?: Expression;
}

export interface MemberValue {
  readonly name: string;
  readonly value: Expression;
}

/** C#'s operators, and those of VB that differ: `\`, `**` for its `^`, `concat` for its `&`, `like`, `is`, `isNot`. */
export type BinaryOperator =
  | ('+' | '-' | '*' | '/' | '%' | '\\' | '**' | '&' | '|' | '^' | '<<' | '>>' | '&&' | '||' | '??')
  | ('==' | '!=' | '<' | '<=' | '>' | '>=' | 'concat' | 'like' | 'is' | 'isNot');

export interface Hole {
  readonly value: Expression;
  /** Such as `,10:N2`. */
  readonly format: string;
}

interface ExpressionKinds {
  /** `type` is a name in System. A number's value is decimal digits. */
  literal: { type: string; value: string };
  null: object;
  this: object;
  base: object;
  /** What is in front of the `?.` of the nearest conditional access. */
  receiver: object;
  name: { name: string; typeArguments?: readonly TypeName[] };
  type: { type: TypeName };
  member: { target: Expression; name: string; typeArguments?: readonly TypeName[] };
  conditionalAccess: { target: Expression; access: Expression };
  /** In VB it may turn out to be an index. */
  call: { target: Expression; arguments: readonly Argument[] };
  index: { target: Expression; arguments: readonly Argument[] };
  new: {
    type: TypeName;
    arguments: readonly Argument[];
    members?: readonly MemberValue[];
    /** The arguments of each `Add`. */
    items?: readonly (readonly Expression[])[];
  };
  newArray: { element?: TypeName; length?: Expression; items?: readonly Expression[] };
  anonymous: { members: readonly MemberValue[] };
  unary: { operator: '+' | '-' | '!' | '~' | 'not'; operand: Expression };
  binary: { operator: BinaryOperator; left: Expression; right: Expression };
  assign: { operator?: BinaryOperator; target: Expression; value: Expression };
  increment: { operator: '+' | '-'; prefix: boolean; target: Expression };
  conditional: { condition: Expression; whenTrue: Expression; whenFalse: Expression };
  /** `convert` is VB's CType, and `try` gives null for another type. */
  cast: { mode: 'cast' | 'convert' | 'try'; type: TypeName; operand: Expression };
  is: { operand: Expression; type: TypeName; declares?: string };
  typeOf: { type: TypeName };
  default: { type: TypeName };
  checked: { checked: boolean; operand: Expression };
  lambda: { parameters: readonly Parameter[]; body: Expression | readonly Statement[] };
  interpolation: { parts: readonly (string | Hole)[] };
  /** VB's way to name a method without calling it. */
  addressOf: { method: Expression };
  /** `out var name` */
  declaration: { name: string; type?: TypeName };
  unsupported: { what: string };
}

export interface Catch {
  readonly type?: TypeName;
  readonly name?: string;
  readonly filter?: Expression;
  readonly body: readonly Statement[];
}

export interface SwitchSection {
  /** `default` is undefined. */
  readonly labels: readonly (Expression | undefined)[];
  readonly body: readonly Statement[];
}

type Body = readonly Statement[];

interface StatementKinds {
  comment: { text: string };
  block: { body: Body };
  checked: { checked: boolean; body: Body };
  labeled: { label: string; body: Statement };
  local: { name: string; type?: TypeName; value?: Expression; constant?: boolean };
  expression: { expression: Expression };
  if: { condition: Expression; whenTrue: Body; whenFalse?: Body };
  while: { condition: Expression; body: Body };
  do: { condition: Expression; body: Body };
  for: { start: Body; condition?: Expression; steps: readonly Expression[]; body: Body };
  /** VB's `For ... To`. */
  range: { name: string; type?: TypeName; from: Expression; to: Expression; step?: Expression; body: Body };
  foreach: { name: string; type?: TypeName; items: Expression; body: Body };
  switch: { value: Expression; sections: readonly SwitchSection[] };
  break: { label?: string };
  continue: { label?: string };
  return: { value?: Expression };
  throw: { value?: Expression };
  try: { body: Body; catches: readonly Catch[]; cleanup?: Body };
  using: { name?: string; type?: TypeName; value: Expression; body: Body };
  function: { name: string; returns?: TypeName; parameters: readonly Parameter[]; body: Body };
  /** VB's ReDim. */
  resize: { target: Expression; length: Expression; preserve: boolean };
  unsupported: { what: string };
}

export interface MemberBase {
  readonly name: string;
  readonly isStatic: boolean;
  /** Whether code outside the class can set it. */
  readonly isPublic?: boolean;
  /** As they are written, without their brackets. */
  readonly attributes?: readonly string[];
  readonly comments: readonly string[];
}

interface MemberKinds {
  /** A property with no code of its own is a field too. */
  field: MemberBase & { type?: TypeName; value?: Expression; constant?: boolean };
  property: MemberBase & { type: TypeName; get?: Body; set?: Body; parameter: Parameter };
  /** A constructor is named `new`. */
  method: MemberBase & {
    returns?: TypeName;
    parameters: readonly Parameter[];
    body: Body;
    overrides?: boolean;
    baseArguments?: readonly Argument[];
  };
  class: MemberBase & { bases: readonly TypeName[]; members: readonly Member[]; isModule?: boolean };
  enum: MemberBase & { values: readonly { readonly name: string; readonly value?: Expression }[] };
  /** One that `runsUnasked` blocks its class, though nothing calls it. */
  unsupported: MemberBase & { what: string; runsUnasked?: boolean };
}

type Tagged<Kinds> = { [Kind in keyof Kinds]: Readonly<{ kind: Kind } & Kinds[Kind]> & Positioned }[keyof Kinds];

export type Expression = Tagged<ExpressionKinds>;
export type Statement = Tagged<StatementKinds>;
export type Member = Tagged<MemberKinds>;

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;
export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;
export type MemberOf<Kind extends Member['kind']> = Extract<Member, { kind: Kind }>;

/** A `using` or `Imports` line. */
export interface Import {
  readonly name: string;
  readonly alias?: string;
}

export interface SourceFile {
  readonly imports: readonly Import[];
  /** Namespaces are flattened. */
  readonly namespaces: readonly string[];
  readonly members: readonly Member[];
}

export function namedType(name: string, typeArguments: readonly TypeName[] = []): TypeName {
  return { kind: 'named', name, arguments: typeArguments };
}
