import { field, hasWord, type Node, parts } from './node';

// The grammar reads some expressions differently from the compiler. Each is respelled, and the source is parsed again.

/** `a?.b` is respelled as `a.IF_NOT_NULL.b`, since the grammar takes `a + b?.c` for `(a + b)?.c`. */
export const IF_NOT_NULL = 'ǃifNotNull';

interface Edit {
  readonly at: number;
  readonly removed: number;
  readonly text: string;
}

const endOf = ({ start, text }: Node): number => start + text.length;

function parenthesised(first: Node, last: Node): Edit[] {
  return [
    { at: first.start, removed: 0, text: '(' },
    { at: endOf(last), removed: 0, text: ')' },
  ];
}

function leftmost(node: Node): Node {
  return /^(binary|conditional|is|is_pattern|as)_expression$/.test(node.type) ? leftmost(parts(node)[0]) : node;
}

const REPAIRS: Readonly<Record<string, (node: Node) => Edit[]>> = {
  conditional_access_expression: ({ children }) =>
    children
      .filter(({ type }) => type === '?')
      .map(({ start }) => ({ at: start, removed: 1, text: `.${IF_NOT_NULL}` })),

  // `(a) - b` is a cast only where `a` is a keyword.
  cast_expression(node) {
    const type = field(node, 'type');
    const isOperator = /^([-+])(?!\1)|^[*&^]/.test(field(node, 'value').text);
    return isOperator && !/^(predefined|nullable)_type$/.test(type.type) ? parenthesised(type, type) : [];
  },

  // `f(a * b)` declares no pointer.
  argument(node) {
    const value = parts(node).at(-1) as Node;
    const isProduct = value.type === 'declaration_expression' && field(value, 'type').type === 'pointer_type';
    return isProduct && !hasWord(node, 'out') ? parenthesised(value, value) : [];
  },

  // `a is B || c` does not test for `B || c`.
  is_pattern_expression(node) {
    const pattern = field(node, 'pattern');
    const [constant] = pattern.type === 'constant_pattern' ? parts(pattern) : [];
    return constant && leftmost(constant) !== constant ? parenthesised(node, leftmost(constant)) : [];
  },
};

/** The nodes of the types that may need repair, parents first. */
function suspectsIn(node: Node, found: Node[] = []): Node[] {
  if (Object.hasOwn(REPAIRS, node.type)) found.push(node);
  for (const child of node.children) suspectsIn(child, found);
  return found;
}

/** The source with the same lines, or nothing where the tree is right. One repair can undo the need for the next. */
export function repaired(source: string, root: Node): string | undefined {
  const suspects = suspectsIn(root);
  const editsFor = (type: string): Edit[] => suspects.filter((node) => node.type === type).flatMap(REPAIRS[type]);
  const edits = Object.keys(REPAIRS)
    .reduce((found: Edit[], type) => (found.length > 0 ? found : editsFor(type)), [])
    .sort((left, right) => left.at - right.at);
  if (edits.length === 0) return undefined;
  const pieces = edits.map(({ at, removed, text }, index) => text + source.slice(at + removed, edits[index + 1]?.at));
  return source.slice(0, edits[0].at) + pieces.join('');
}
