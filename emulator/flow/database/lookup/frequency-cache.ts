interface Entry<V> {
  readonly value: V;
  uses: number;
}

/** A map of fixed size that makes room by dropping the entry used least often; of those, the oldest. */
export class FrequencyCache<K, V> {
  private readonly entries = new Map<K, Entry<V>>();
  /** The keys with each count of uses. A key stays under an old count until an eviction meets it. */
  private readonly byUses = new Map<number, { keys: K[]; next: number }>();
  private fewestUses = 1;

  constructor(private readonly capacity: number) {}

  get room(): number {
    return this.capacity - this.entries.size;
  }

  /** Does not count as a use. */
  find(key: K): Entry<V> | undefined {
    return this.entries.get(key);
  }

  /** Give what `find` gave for the key, unless it may have been evicted since, to save a second search. */
  get(key: K, entry = this.entries.get(key)): V | undefined {
    if (entry) entry.uses++;
    return entry?.value;
  }

  add(key: K, value: V): void {
    if (this.capacity < 1) return;
    if (this.room < 1) this.evict();
    this.entries.set(key, { value, uses: 1 });
    this.file(key, 1);
    this.fewestUses = 1;
  }

  private file(key: K, uses: number): void {
    const queue = this.byUses.get(uses);
    if (queue) queue.keys.push(key);
    else this.byUses.set(uses, { keys: [key], next: 0 });
  }

  private evict(): void {
    for (;;) {
      const queue = this.byUses.get(this.fewestUses);
      if (!queue || queue.next === queue.keys.length) {
        this.byUses.delete(this.fewestUses);
        this.fewestUses = Math.min(...this.byUses.keys());
        continue;
      }
      const key = queue.keys[queue.next++];
      if (queue.next * 2 > queue.keys.length) Object.assign(queue, { keys: queue.keys.slice(queue.next), next: 0 });
      const { uses } = this.entries.get(key) as Entry<V>;
      if (uses === this.fewestUses) return void this.entries.delete(key);
      this.file(key, uses);
    }
  }
}
