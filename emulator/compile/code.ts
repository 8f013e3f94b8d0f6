/** Source text. Whatever else is printed is data, and comes out as an escaped literal. */
export class Code {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

/** The options of a runtime function as a printer writes them: any part may be code, and callbacks must be. */
export type Printable<T> =
  | Code
  | (T extends (...parameters: never) => unknown
      ? never
      : T extends object
        ? { readonly [Key in keyof T]: Printable<T[Key]> }
        : T);

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** Prints data as a literal. Properties that are `undefined` are left out. */
export function print(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(print).join(', ')}]`;
  const fields: string[] = [];
  for (const name of Object.keys(value)) {
    const field = (value as Record<string, unknown>)[name];
    if (field !== undefined) fields.push(`${propertyKey(name)}: ${print(field)}`);
  }
  return `{ ${fields.join(', ')} }`;
}

/** A template whose holes are printed, so that text from a package cannot become code. */
export function code(parts: TemplateStringsArray, ...holes: readonly unknown[]): Code {
  return new Code(parts.reduce((text, part, index) => text + print(holes[index - 1]) + part));
}

export function call(callee: Code, ...parameters: readonly unknown[]): Code {
  return new Code(`${callee}(${parameters.map(print).join(', ')})`);
}

/** `row.Name`, or `row["Unit price"]`. */
export function member(owner: Code, name: string): Code {
  return new Code(IDENTIFIER.test(name) ? `${owner}.${name}` : `${owner}[${JSON.stringify(name)}]`);
}

export function propertyKey(name: string): string {
  // Written plainly, this key would set the object's prototype.
  if (name === '__proto__') return '["__proto__"]';
  return IDENTIFIER.test(name) ? name : JSON.stringify(name);
}

export function comment(text: string): string {
  const lines = text.trim().split(/\r\n|[\r\n\u2028\u2029]/);
  return lines.map((line) => `// ${line}`.trimEnd()).join('\n');
}

/** Leaves an option out where it has its default. */
export function unless<T>(value: T, fallback: T): T | undefined {
  return value === fallback ? undefined : value;
}

/** Text as it stands between the backticks of a template literal. */
export function templateText(text: string): string {
  return text.replace(/[\\`]|\$(?=\{)/g, '\\$&').replaceAll('\r', '\\r');
}
