import { remembering } from '../../model/values/remembering';

export const RESERVED =
  `arguments async await break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function if implements import in instanceof interface let module new null
  package private protected public require return static super switch this throw true try typeof undefined var void
  while with yield Array BigInt Boolean Date Error Infinity JSON Map Math NaN Number Object Promise Record Set String
  Symbol Uint8Array`.split(/\s+/);

/** Gives out identifiers made from designer names, each once. */
export class Names {
  private readonly taken: Set<string>;

  constructor(
    reserved: Iterable<string> = [],
    private readonly outer?: Names,
  ) {
    this.taken = new Set(outer ? reserved : [...RESERVED, ...reserved]);
  }

  /** A property may be named like a keyword. */
  static forProperties(): Names {
    const names = new Names();
    names.taken.clear();
    return names;
  }

  /** `Find KM band` gives `findKmBand`. Where that is taken, the words of `qualifier` are added. */
  value(hint: string, qualifier = ''): string {
    return this.unique(camelCase, hint, `${hint} ${qualifier}`);
  }

  /** `Find KM band` gives `FindKmBand`. Where that is taken, the words of `owner` go in front. */
  type(hint: string, owner = ''): string {
    return this.unique(pascalCase, hint, `${owner} ${hint}`);
  }

  /** Names for an inner block. They never hide those given out here. */
  inner(): Names {
    return new Names([], this);
  }

  private has(name: string): boolean {
    return this.taken.has(name) || this.outer?.has(name) === true;
  }

  private unique(spell: (hint: string) => string, hint: string, fuller: string): string {
    const wanted = spell(this.has(spell(hint)) ? fuller : hint);
    let name = wanted;
    for (let suffix = 2; this.has(name); suffix++) name = joined([wanted, String(suffix)]);
    this.taken.add(name);
    return name;
  }
}

/** The words of a name, in lower case. */
export function wordsOf(name: string): string[] {
  const words = name.normalize('NFKC').match(/[\p{Lu}\p{Lt}]+(?!\p{Ll})|[\p{Lu}\p{Lt}]?[\p{Ll}\p{Lo}]+|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** A number in front, as in `01 Load`, only orders the designer's list. */
const pascalCase = remembering((hint: string): string => {
  const words = wordsOf(hint);
  const start = words.findIndex((word) => !/^\d/.test(word));
  const kept = start < 0 ? ['step', ...words] : words.slice(start);
  return joined(kept.map((word) => word.replace(/^./u, (first) => first.toUpperCase())));
});

/** Two numbers in a row stay apart. */
function joined(words: readonly string[]): string {
  return words.reduce((name, word) => (/\d$/.test(name) && /^\d/.test(word) ? `${name}_${word}` : name + word));
}

const camelCase = remembering((hint: string): string =>
  pascalCase(hint).replace(/^./u, (first) => first.toLowerCase()),
);
