/** Forms of text that scripts often check. */
const FAMILIAR: readonly ((n: number) => string)[] = [
  (n) => `person${n}@example.com`,
  (n) => `https://example.com/${n}`,
  (n) => `202-555-${String(100 + n).padStart(4, '0')}`,
  (n) => `192.0.2.${n}`,
];

const CHARACTERS = [...'abcdefghijkABCDEFGHIJK1234567890 -._@/:+'];

/** An opening bracket, a closing one or a single character, each with its repeat. */
const PIECE = /(\((?:\?(?::|<\w+>|[=!]))?|\[(?:\\.|[^\]])+\]|\\.|.)(?:(?:([*+?])|\{(\d+)(?:,\d*)?\})\??)?/gs;

/** It takes the first of each choice, and repeats as little as it may. `n` varies the characters. */
function spelled(pattern: string, n: number): string {
  const groups = [{ text: '', isDone: false }];
  for (const [, piece, repeat, least] of pattern.matchAll(PIECE)) {
    if (piece.startsWith('(')) groups.unshift({ text: '', isDone: /[=!]/.test(piece) });
    else if (piece === '|') groups[0].isDone = true;
    else if (!/^([$^]|\\[bAZz])$/.test(piece)) {
      const inner = piece === ')' && groups.length > 1 ? groups.shift()?.text : undefined;
      const fitting = CHARACTERS.filter((each) => inner === undefined && new RegExp(piece).test(each));
      const text = inner ?? fitting[n % fitting.length] ?? piece.slice(-1);
      if (!groups[0].isDone) groups[0].text += text.repeat(Number(least ?? (repeat === '*' || repeat === '?' ? 0 : 1)));
    }
  }
  return groups[0].text;
}

/** Gives the nth text that a regular expression matches. Nothing where none is found, or JavaScript cannot read it. */
export function matching(pattern: string): ((n: number) => string) | undefined {
  try {
    const expression = new RegExp(pattern);
    return [...FAMILIAR, (n: number) => spelled(pattern, n)].find((shape) =>
      [1, 100].every((n) => expression.test(shape(n))),
    );
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
