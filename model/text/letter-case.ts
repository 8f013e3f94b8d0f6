/** Sigma has a form for the end of a word, and not every caller takes a surrogate pair for one character. */
const MAPS_BY_NEIGHBOUR = /[Σ\ud800-\udfff]/;

/** Changes the case of each match of `character` by itself, and only to one as long, so `ß` stays as it is. */
export function caseMapper(change: (text: string) => string, character: RegExp): (text: string) => string {
  const one = (text: string): string => (change(text).length === text.length ? change(text) : text);
  return (text) => {
    const whole = change(text);
    return whole.length === text.length && !MAPS_BY_NEIGHBOUR.test(text) ? whole : text.replace(character, one);
  };
}
