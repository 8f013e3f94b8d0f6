import { type LoadproofError, unsupported } from '../errors';

/** The little SQL that packages send to a workbook. It is read here because migrated code has no SQL parser. */
export interface WorkbookQuery {
  /** A sheet (`Sales$`), part of one (`Sales$A3:D`) or a named range. */
  readonly table: string;
  /** Absent for `*`. */
  readonly columns?: readonly { readonly name: string; readonly alias: string }[];
  readonly top?: number;
  /** Rows with NULL in any of these are left out. */
  readonly notNull?: readonly string[];
}

type WorkbookStatement =
  | { readonly kind: 'create'; readonly table: string; readonly columns: readonly string[] }
  | { readonly kind: 'drop'; readonly table: string };

const TOKEN = /\[[^\]]*\]|`[^`]*`|"[^"]*"|[\p{L}\p{N}_$#]+|\S/gu;
const NAME = /^(?:[[`"](.+).|([\p{L}\p{N}_$#]+))$/su;
const SUPPORTED =
  'On a workbook, loadproof runs SELECT [TOP n] columns FROM a sheet [WHERE column IS NOT NULL], CREATE TABLE and ' +
  'DROP TABLE. Give the step a stand-in';

class Tokens {
  private readonly tokens: string[];

  constructor(private readonly sql: string) {
    this.tokens = sql.match(TOKEN) ?? [];
  }

  get atEnd(): boolean {
    return this.tokens.length === 0;
  }

  take(...words: readonly string[]): boolean {
    const isNext = words.every((word, index) => this.tokens[index]?.toLowerCase() === word);
    if (isNext) this.tokens.splice(0, words.length);
    return isNext;
  }

  expect(...words: readonly string[]): void {
    if (!this.take(...words)) throw this.refusal();
  }

  /** The last part of a dotted name. */
  name(): string {
    const match = NAME.exec(this.tokens.shift() ?? '');
    if (!match) throw this.refusal();
    return this.take('.') ? this.name() : (match[1] ?? match[2]);
  }

  list<Item>(separator: string, item: () => Item): Item[] {
    const items = [item()];
    while (this.take(separator)) items.push(item());
    return items;
  }

  refusal(): LoadproofError {
    return unsupported(`The workbook statement ${JSON.stringify(this.sql.trim().slice(0, 120))}`, { hint: SUPPORTED });
  }
}

export function readWorkbookQuery(sql: string): WorkbookQuery {
  const tokens = new Tokens(sql);
  tokens.expect('select');
  const top = tokens.take('top') ? Number(tokens.name()) : undefined;
  const columns = tokens.take('*')
    ? undefined
    : tokens.list(',', () => {
        const name = tokens.name();
        return { name, alias: tokens.take('as') ? tokens.name() : name };
      });
  tokens.expect('from');
  const table = tokens.name();
  const notNull = tokens.take('where') ? tokens.list('and', () => readNotNull(tokens)) : undefined;
  tokens.take(';');
  if (!tokens.atEnd || Number.isNaN(top)) throw tokens.refusal();
  return { table, columns, top, notNull };
}

function readNotNull(tokens: Tokens): string {
  const isBracketed = tokens.take('(');
  const name = tokens.name();
  tokens.expect('is', 'not', 'null');
  if (isBracketed) tokens.expect(')');
  return name;
}

export function readWorkbookStatements(sql: string): WorkbookStatement[] {
  const tokens = new Tokens(sql);
  const statements: WorkbookStatement[] = [];
  while (!tokens.atEnd) {
    if (tokens.take('go') || tokens.take(';')) continue;
    statements.push(tokens.take('drop', 'table') ? { kind: 'drop', table: tokens.name() } : readCreate(tokens));
  }
  return statements;
}

function readCreate(tokens: Tokens): WorkbookStatement {
  tokens.expect('create', 'table');
  const table = tokens.name();
  tokens.expect('(');
  const columns = tokens.list(',', () => {
    const name = tokens.name();
    // A sheet keeps no types: only the cells written later have them.
    tokens.name();
    if (tokens.take('(')) {
      tokens.list(',', () => tokens.name());
      tokens.expect(')');
    }
    return name;
  });
  tokens.expect(')');
  return { kind: 'create', table, columns };
}
