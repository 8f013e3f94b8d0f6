/** Few enough rows that they die young. */
const BATCH_SIZE = 2048;

/** A sequence that is made afresh for each reader, so that it can be read again without being held. */
export function rereadable<T>(start: () => Iterator<T>): Iterable<T> {
  return { [Symbol.iterator]: start };
}

/** As `map`, but an item is changed only when it is read. */
export function mapLazily<From, To>(items: Iterable<From>, change: (item: From, index: number) => To): Iterable<To> {
  return rereadable(function* () {
    let index = 0;
    for (const item of items) yield change(item, index++);
  });
}

export function* inBatches<T>(items: Iterable<T>, size = BATCH_SIZE): Generator<T[]> {
  let batch: T[] = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export function firstOf<T>(items: Iterable<T>, count: number): T[] {
  const [first = []] = inBatches(items, count);
  return first;
}

export function countOf(items: Iterable<unknown>): number {
  let count = 0;
  for (const _item of items) count++;
  return count;
}
