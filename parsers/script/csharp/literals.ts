import { CONTROL_ESCAPES } from '../../../model/text/control-escapes';
import type { Expression } from '../syntax';
import type { Node } from './node';

const ESCAPES: Readonly<Record<string, string>> = { ...CONTROL_ESCAPES, 0: '\0' };

const REAL_TYPES: Readonly<Record<string, string>> = { f: 'Single', m: 'Decimal' };

export function unescaped(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|x[\da-fA-F]{1,4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}

/** XML turns the line ends of saved source into LF; the compiler saw CRLF. */
export function verbatim(text: string): string {
  return text.replaceAll('""', '"').replace(/\r?\n/g, '\r\n');
}

function integer(text: string): { type: string; value: string } {
  const [, digits, suffix] = /^(.*?)([ul]*)$/.exec(text.toLowerCase().replaceAll('_', '')) as RegExpExecArray;
  const value = BigInt(digits);
  const isUnsigned = suffix.includes('u');
  const isShort = !suffix.includes('l') && value < 2n ** 32n;
  const fitsSigned = !isUnsigned && value < (isShort ? 2n ** 31n : 2n ** 63n);
  return { type: `${fitsSigned ? '' : 'U'}Int${isShort ? 32 : 64}`, value: String(value) };
}

export function readLiteral({ type, text, line }: Node): Expression | undefined {
  const literal = (name: string, value: string): Expression => ({ kind: 'literal', type: name, value, line });
  switch (type) {
    case 'null_literal':
      return { kind: 'null', line };
    case 'boolean_literal':
      return literal('Boolean', text);
    case 'integer_literal':
      return { kind: 'literal', ...integer(text), line };
    case 'real_literal':
      return literal(REAL_TYPES[text.slice(-1).toLowerCase()] ?? 'Double', text.replace(/[fdm]$|_/gi, ''));
    case 'character_literal':
      return literal('Char', unescaped(text.slice(1, -1)));
    case 'string_literal':
      return literal('String', unescaped(text.slice(1, -1)));
    case 'verbatim_string_literal':
      return literal('String', verbatim(text.slice(2, -1)));
    default:
      return undefined;
  }
}
