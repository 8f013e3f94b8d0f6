import type { Argument, BinaryOperator, Expression, ExpressionOf, Hole, MemberValue, Parameter } from '../syntax';
import { readLiteral, unescaped, verbatim } from './literals';
import {
  child,
  declaredType,
  described,
  field,
  hasWord,
  identifier,
  initialValue,
  type Node,
  optionalField,
  parts,
  readType,
  simpleName,
  typeArgumentsOf,
} from './node';
import { readQuery } from './query';
import { IF_NOT_NULL } from './repairs';
import { readBody } from './statements';

type Unplaced<T> = T extends unknown ? Omit<T, 'line'> : never;
type Reader = (node: Node) => Unplaced<Expression>;

const at = (node: Node, name: string): Expression => readExpression(field(node, name));
const unsupported: Reader = (node) => ({ kind: 'unsupported', what: described(node) });

function named(node: Node): Pick<ExpressionOf<'name'>, 'name' | 'typeArguments'> {
  return { name: simpleName(node), typeArguments: typeArgumentsOf(node) };
}

export function readArguments(list: Node | undefined): Argument[] {
  return parts(list).map((argument) => ({
    value: readExpression(parts(argument).at(-1) as Node),
    name: optionalField(argument, 'name')?.text,
    byReference: hasWord(argument, 'ref') || hasWord(argument, 'out'),
  }));
}

export function readParameters(list: Node | undefined): Parameter[] {
  if (!list) return [];
  if (list.type === 'implicit_parameter') return [{ name: identifier(list) }];
  const parameters = list.children
    .filter(({ type }) => type === 'parameter')
    .map((node): Parameter => {
      const value = initialValue(node);
      return {
        name: identifier(field(node, 'name')),
        type: declaredType(optionalField(node, 'type')),
        mode: hasWord(node, 'ref') || hasWord(node, 'out') ? 'reference' : undefined,
        defaultValue: value && readExpression(value),
      };
    });
  const rest = optionalField(list, 'name');
  if (rest) parameters.push({ name: identifier(rest), type: readType(field(list, 'type')), mode: 'params' });
  return parameters;
}

function creation(node: Node): Unplaced<Expression> {
  const entries = parts(optionalField(node, 'initializer'));
  const setsMember = ({ type, children }: Node): boolean =>
    type === 'assignment_expression' && children[0].type === 'identifier';
  return {
    kind: 'new',
    type: readType(field(node, 'type')),
    arguments: readArguments(optionalField(node, 'arguments')),
    members: entries.filter(setsMember).map((each) => ({ name: field(each, 'left').text, value: at(each, 'right') })),
    items: entries
      .filter((each) => !setsMember(each))
      .map((each) => (each.type === 'initializer_expression' ? parts(each) : [each]).map(readExpression)),
  };
}

function arrayCreation(node: Node): Unplaced<Expression> {
  let sized = field(node, 'type');
  const type = readType(sized);
  if (type.kind !== 'array') return { kind: 'type', type };
  while (field(sized, 'type').type === 'array_type') sized = field(sized, 'type');
  const [length] = parts(field(sized, 'rank'));
  const items = child(node, 'initializer_expression');
  return {
    kind: 'newArray',
    element: type.of,
    length: length && readExpression(length),
    items: items && parts(items).map(readExpression),
  };
}

function anonymousMembers(node: Node): MemberValue[] {
  const items = node.children.filter((each) => parts(node).includes(each) || each.type === '=');
  return items.flatMap((item, index) => {
    if (item.type === '=' || items[index + 1]?.type === '=') return [];
    const name = items[index - 1]?.type === '=' ? items[index - 2] : (optionalField(item, 'name') ?? item);
    return { name: identifier(name), value: readExpression(item) };
  });
}

function interpolation(node: Node): Unplaced<Expression> {
  const decode = node.children[0].text.includes('@') ? verbatim : unescaped;
  const pieces = node.children.slice(1, -1).flatMap((piece, index): (string | Hole)[] => {
    if (index === 0 && piece.text === '"') return [];
    if (piece.type !== 'interpolation') return [decode(piece.text.replace(/([{}])\1/g, '$1'))];
    const [value, ...clauses] = parts(piece).filter(({ type }) => type !== 'interpolation_brace');
    return [{ value: readExpression(value), format: decode(clauses.map(({ text }) => text).join('')) }];
  });
  return { kind: 'interpolation', parts: pieces };
}

function unary(node: Node): Unplaced<Expression> {
  const prefix = node.type === 'prefix_unary_expression';
  const operator = (node.children.at(prefix ? 0 : -1) as Node).text;
  const operand = readExpression(parts(node)[0]);
  if (operator === '++' || operator === '--') {
    return { kind: 'increment', operator: operator === '++' ? '+' : '-', prefix, target: operand };
  }
  if (!prefix) return operand;
  return '+-!~'.includes(operator) ? { kind: 'unary', operator: operator as '+', operand } : unsupported(node);
}

function pattern(node: Node): Unplaced<Expression> {
  const operand = at(node, 'expression');
  const test = field(node, 'pattern');
  const [first, name] = parts(test);
  if (first?.type === 'null_literal')
    return { kind: 'binary', operator: '==', left: operand, right: readExpression(first) };
  if (!/^(declaration|type|constant)_pattern$/.test(test.type)) return unsupported(test);
  return { kind: 'is', operand, type: readType(first), declares: name && identifier(name) };
}

function invocation(node: Node): Unplaced<Expression> {
  const target = at(node, 'function');
  const given = readArguments(field(node, 'arguments'));
  const first = given[0]?.value;
  if (target.kind === 'name' && target.name === 'nameof' && first && 'name' in first) {
    return { kind: 'literal', type: 'String', value: first.name };
  }
  return continued(target, (callee) => ({ kind: 'call', target: callee, arguments: given }));
}

/** The rest of a chain after `?.` is skipped with it. */
function continued(target: Expression, next: (target: Expression) => Unplaced<Expression>): Unplaced<Expression> {
  if (target.kind !== 'conditionalAccess' || PARENTHESISED.has(target)) return next(target);
  return { ...target, access: { ...continued(target.access, next), line: target.line } };
}

function memberAccess(node: Node): Unplaced<Expression> {
  const member = named(field(node, 'name'));
  return continued(at(node, 'expression'), (target) =>
    member.name === IF_NOT_NULL
      ? { kind: 'conditionalAccess', target, access: { kind: 'receiver', line: node.line } }
      : { kind: 'member', target, ...member },
  );
}

const PARENTHESISED = new WeakSet<Expression>();

function lambda(node: Node): Unplaced<Expression> {
  const body = parts(node).at(-1) as Node;
  if (hasWord(node, 'async')) return { kind: 'unsupported', what: 'An async lambda' };
  const parameters = readParameters(optionalField(node, 'parameters'));
  return { kind: 'lambda', parameters, body: body.type === 'block' ? readBody(body) : readExpression(body) };
}

const READERS: Readonly<Record<string, Reader | undefined>> = {
  this: () => ({ kind: 'this' }),
  base: () => ({ kind: 'base' }),
  identifier: (node) => ({ kind: 'name', ...named(node) }),
  generic_name: (node) => ({ kind: 'name', ...named(node) }),
  alias_qualified_name: (node) => at(node, 'name'),
  predefined_type: (node) => ({ kind: 'type', type: readType(node) }),
  member_access_expression: memberAccess,
  element_access_expression: (node) =>
    continued(at(node, 'expression'), (target) => ({
      kind: 'index',
      target,
      arguments: readArguments(field(node, 'subscript')),
    })),
  invocation_expression: invocation,
  object_creation_expression: creation,
  array_creation_expression: arrayCreation,
  implicit_array_creation_expression: (node) => readExpression(parts(node)[0]),
  initializer_expression: (node) => ({ kind: 'newArray', items: parts(node).map(readExpression) }),
  anonymous_object_creation_expression: (node) => ({ kind: 'anonymous', members: anonymousMembers(node) }),
  prefix_unary_expression: unary,
  postfix_unary_expression: unary,
  binary_expression: (node) => ({
    kind: 'binary',
    operator: field(node, 'operator').text as BinaryOperator,
    left: at(node, 'left'),
    right: at(node, 'right'),
  }),
  assignment_expression: (node) => ({
    kind: 'assign',
    operator: (field(node, 'operator').text.slice(0, -1) || undefined) as BinaryOperator | undefined,
    target: at(node, 'left'),
    value: at(node, 'right'),
  }),
  conditional_expression: (node) => ({
    kind: 'conditional',
    condition: at(node, 'condition'),
    whenTrue: at(node, 'consequence'),
    whenFalse: at(node, 'alternative'),
  }),
  cast_expression: (node) => ({
    kind: 'cast',
    mode: 'cast',
    type: readType(field(node, 'type')),
    operand: at(node, 'value'),
  }),
  as_expression: (node) => ({
    kind: 'cast',
    mode: 'try',
    type: readType(field(node, 'right')),
    operand: at(node, 'left'),
  }),
  is_expression: (node) => ({ kind: 'is', operand: at(node, 'left'), type: readType(field(node, 'right')) }),
  is_pattern_expression: pattern,
  typeof_expression: (node) => ({ kind: 'typeOf', type: readType(field(node, 'type')) }),
  default_expression: (node) =>
    parts(node)[0] ? { kind: 'default', type: readType(parts(node)[0]) } : unsupported(node),
  checked_expression: (node) => ({
    kind: 'checked',
    checked: hasWord(node, 'checked'),
    operand: readExpression(parts(node)[0]),
  }),
  query_expression: (node) => readQuery(node),
  lambda_expression: lambda,
  anonymous_method_expression: lambda,
  interpolated_string_expression: interpolation,
  declaration_expression: (node) => ({
    kind: 'declaration',
    name: identifier(field(node, 'name')),
    type: declaredType(field(node, 'type')),
  }),
};

export function readExpression(node: Node): Expression {
  if (node.type === 'parenthesized_expression') {
    const inner = readExpression(parts(node)[0]);
    PARENTHESISED.add(inner);
    return inner;
  }
  return readLiteral(node) ?? { line: node.line, ...(READERS[node.type] ?? unsupported)(node) };
}
