const MAX_REMEMBERED = 50_000;
/** V8 copies a shorter slice by itself. */
const SHORTEST_SLICE = 13;

/** A value to keep for long. A slice of text would keep alive the whole chunk of the file that it was cut from. */
export function detached<Kept>(value: Kept): Kept {
  if (typeof value !== 'string' || value.length < SHORTEST_SLICE) return value;
  return [value[0], value.slice(1)].join('') as Kept;
}

/** Keeps the results of a costly function. Columns repeat their values, and memory stays bounded. */
export function remembering<Result, Key extends string | number = string>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new Map<string | number, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      if (results.size === MAX_REMEMBERED) results.clear();
      results.set(detached(key), result);
    }
    return result;
  };
}
