import { defaultWeights, UPPER_CASE, type Weights } from './weights';

const DANISH = ['z æ/ä ø/ö å/aa', 'y/ü'];
const CROATIAN = ['c č ć', 'd dž đ', 'l lj', 'n nj', 's š', 'z ž'];
const SWEDISH = ['z å ä/æ ö/ø', 'y/ü'];
const TURKISH = ['c ç', 'g ğ', 'h ı', 'o ö', 's ş', 'u ü'];

/**
 * By language, the letters that sort after a letter of the default alphabet. Letters joined by a
 * slash differ only as accents do.
 */
const TAILORINGS: Readonly<Record<string, readonly string[]>> = {
  az: [...TURKISH, 'e ə'],
  cs: ['c č', 'h ch', 'r ř', 's š', 'z ž'],
  da: DANISH,
  es: ['n ñ'],
  et: ['s š z ž', 'w õ ä ö ü'],
  fa: ['و ی'],
  fi: SWEDISH,
  hr: CROATIAN,
  hu: ['c cs', 'g gy', 'l ly', 'n ny', 'o ö/ő', 's sz', 't ty', 'u ü/ű', 'z zs'],
  is: ['a á', 'd ð', 'e é', 'i í', 'o ó', 'u ú', 'y ý', 'z þ æ ö/ø'],
  lt: ['c č', 'i/y', 's š', 'z ž'],
  lv: ['c č', 'g ģ', 'k ķ', 'l ļ', 'n ņ', 's š', 'z ž'],
  nb: DANISH,
  pl: ['a ą', 'c ć', 'e ę', 'l ł', 'n ń', 'o ó', 's ś', 'z ź ż'],
  ro: ['a ă â', 'i î', 's ș/ş', 't ț/ţ'],
  sk: ['a ä', 'c č', 'h ch', 'o ô', 'r ř', 's š', 'z ž'],
  sl: ['c č ć', 'd đ', 's š', 'z ž'],
  sr: CROATIAN,
  sv: SWEDISH,
  tr: TURKISH,
  vi: ['a ă â', 'd đ', 'e ê', 'o ô ơ', 'u ư'],
};

/** Latin, Greek, Cyrillic, Hebrew and Arabic. */
const SOLE_UNITS = 0x700;

/** The weights of characters in one language. */
export class Alphabet {
  private static readonly known = new Map<string, Alphabet>();
  private readonly weights = new Map<string, readonly Weights[]>();
  private readonly byUnit = new Array<readonly Weights[]>(SOLE_UNITS);
  /** Splits text into characters, and the pairs that sort as one letter. */
  readonly letters: RegExp;
  /** Whether every ASCII character sorts by itself. */
  readonly hasNoPairs: boolean;
  /** French compares accents from the end of the text. */
  readonly reversesAccents: boolean;

  static of(language: string): Alphabet {
    const alphabet = Alphabet.known.get(language) ?? new Alphabet(language);
    Alphabet.known.set(language, alphabet);
    return alphabet;
  }

  private constructor(private readonly language: string) {
    for (const rule of TAILORINGS[language] ?? []) {
      const [{ primary }] = defaultWeights(rule[0]);
      for (const [place, variants] of rule.split(' ').entries()) {
        for (const [accent, letter] of variants.split('/').entries()) this.define(letter, primary + place, accent);
      }
    }
    if (TAILORINGS[language]?.includes('h ı')) this.define('i', defaultWeights('i')[0].primary, 0);
    const pairs = [...this.weights.keys()].filter((letter) => letter.length > 1);
    this.letters = new RegExp([...pairs, '.'].join('|'), 'gsu');
    this.hasNoPairs = pairs.length === 0;
    this.reversesAccents = language === 'fr';
  }

  weightsOf(letter: string): readonly Weights[] {
    let weights = this.weights.get(letter);
    if (!weights) {
      weights = defaultWeights(letter);
      this.weights.set(letter, weights);
    }
    return weights;
  }

  /** The weights of a code unit that sorts as one letter whatever stands beside it, without a search. */
  soleWeights(code: number): Weights | undefined {
    if (code >= SOLE_UNITS || !this.hasNoPairs) return undefined;
    this.byUnit[code] ??= this.weightsOf(String.fromCharCode(code));
    return this.byUnit[code].length === 1 ? this.byUnit[code][0] : undefined;
  }

  private define(letter: string, primary: number, accent: number): void {
    const upper = letter.toLocaleUpperCase(this.language);
    for (const spelling of [letter, upper, upper[0] + letter.slice(1)]) {
      this.weights.set(spelling, [{ kind: 'letter', primary, accent, form: spelling === letter ? 0 : UPPER_CASE }]);
    }
  }
}
