/** Leaves out what is undefined, so that the model equals its own JSON. Several objects that share no key are joined. */
export function compact<T extends object>(object: T): T;
export function compact<A extends object, B extends object, C extends object>(first: A, second: B, third: C): A & B & C;
export function compact(...objects: readonly Record<string, unknown>[]): object {
  const result: Record<string, unknown> = {};
  for (const object of objects) for (const key in object) if (object[key] !== undefined) result[key] = object[key];
  return result;
}

export function nonEmpty<T>(items: readonly T[] | undefined): readonly T[] | undefined {
  return items?.length ? items : undefined;
}
