import { SqlSyntaxError } from './syntax-error';

export type TokenKind =
  | 'word'
  /** `[name]` */
  | 'bracketed'
  /** `"name"` */
  | 'quoted'
  | 'variable'
  | 'string'
  | 'unicode'
  | 'integer'
  | 'decimal'
  | 'float'
  | 'money'
  | 'binary'
  | 'symbol'
  | 'end';

export interface Token {
  readonly kind: TokenKind;
  /** Without quotes or prefixes, and with doubled quotes undone. */
  readonly text: string;
  /** What the grammar matches: a word in upper case, or a symbol. Empty for any other kind. */
  readonly key: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

interface TokenRule {
  readonly kind: TokenKind;
  /** Sticky. */
  readonly pattern: RegExp;
  /** The token's text, where it is not the whole match. */
  readonly text?: (match: string) => string;
}

interface QuoteRule {
  readonly kind: TokenKind;
  readonly open: string;
  readonly close: string;
}

export interface Lexicon {
  readonly quotes: readonly QuoteRule[];
  /** Tried in order. */
  readonly rules: readonly TokenRule[];
  readonly nestedComments: boolean;
}

export const NUMBER_RULES: readonly TokenRule[] = [
  { kind: 'float', pattern: /(?:\d+\.?\d*|\.\d+)e(?:[+-]?\d+|(?![a-z]))/iy },
  { kind: 'decimal', pattern: /\d+\.\d*|\.\d+/y },
  { kind: 'integer', pattern: /\d+/y },
];

const BLANK = /(?:[\s\u0085\u200b]+|--[^\r\n]*)/y;
const COMMENT_MARK = /\/\*|\*\//g;
const PUNCTUATION = '(),;';
const LINE_FEED = 10;

export function tokenize(sql: string, lexicon: Lexicon): Token[] {
  return new Lexer(sql, lexicon).run();
}

type Word = Pick<Token, 'text' | 'key'>;

class Lexer {
  private readonly tokens: Token[] = [];
  private readonly words = new Map<string, Word>();
  private position = 0;
  private line = 1;

  constructor(
    private readonly sql: string,
    private readonly lexicon: Lexicon,
  ) {}

  run(): Token[] {
    while (this.position < this.sql.length) {
      if (this.readPlain() || this.skipBlank() || this.skipComment() || this.readQuoted() || this.readByRule())
        continue;
      throw new SqlSyntaxError(`Incorrect syntax near '${this.sql[this.position]}'`, this.line, this.sql);
    }
    this.emit('end', '', this.position);
    return this.tokens;
  }

  /** Half of a script of rows is spaces and punctuation, which are the same in every dialect and need no pattern. */
  private readPlain(): boolean {
    const character = this.sql[this.position];
    if (character === ' ') this.position++;
    else if (PUNCTUATION.includes(character)) this.emit('symbol', character, this.position + 1);
    else return false;
    return true;
  }

  private skipBlank(): boolean {
    BLANK.lastIndex = this.position;
    if (!BLANK.test(this.sql)) return false;
    this.moveTo(BLANK.lastIndex);
    return true;
  }

  private skipComment(): boolean {
    if (!this.sql.startsWith('/*', this.position)) return false;
    COMMENT_MARK.lastIndex = this.position + 2;
    for (let depth = 1; depth > 0; ) {
      const mark = COMMENT_MARK.exec(this.sql);
      if (!mark) throw new SqlSyntaxError("Missing end comment mark '*/'", this.line, this.sql);
      if (mark[0] === '*/') depth--;
      else if (this.lexicon.nestedComments) depth++;
      else COMMENT_MARK.lastIndex--;
    }
    this.moveTo(COMMENT_MARK.lastIndex);
    return true;
  }

  private readQuoted(): boolean {
    for (const { kind, open, close } of this.lexicon.quotes) {
      if (!this.sql.startsWith(open, this.position)) continue;
      const start = this.position + open.length;
      let end = this.sql.indexOf(close, start);
      while (end >= 0 && this.sql[end + 1] === close) end = this.sql.indexOf(close, end + 2);
      if (end < 0) throw new SqlSyntaxError(`Unclosed quotation mark ${open}`, this.line, this.sql);
      this.emit(kind, this.sql.slice(start, end).replaceAll(close + close, close), end + 1);
      return true;
    }
    return false;
  }

  private readByRule(): boolean {
    for (const { kind, pattern, text } of this.lexicon.rules) {
      pattern.lastIndex = this.position;
      if (!pattern.test(this.sql)) continue;
      const end = pattern.lastIndex;
      const match = this.sql.slice(this.position, end);
      this.emit(kind, text ? text(match) : match, end);
      return true;
    }
    return false;
  }

  private emit(kind: TokenKind, text: string, end: number): void {
    const word = kind === 'word' ? this.wordOf(text) : undefined;
    const key = word?.key ?? (kind === 'symbol' ? text : '');
    this.tokens.push({ kind, text: word?.text ?? text, key, line: this.line, start: this.position, end });
    this.moveTo(end);
  }

  /** A long script repeats a few words, which then share their strings. */
  private wordOf(text: string): Word {
    const known = this.words.get(text);
    if (known) return known;
    const word = { text, key: text.toUpperCase() };
    this.words.set(text, word);
    return word;
  }

  private moveTo(end: number): void {
    for (; this.position < end; this.position++) {
      if (this.sql.charCodeAt(this.position) === LINE_FEED) this.line++;
    }
  }
}
