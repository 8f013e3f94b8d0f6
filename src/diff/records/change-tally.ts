import type { DiffRow } from '../table-diff';
import { FirstSamples } from './first-samples';
import { quickCause } from './quick-cause';

/** About what the objects around the text of a change take. */
const OVERHEAD_BYTES = 250;

/** Counts together the changes of one column that must have the same cause. */
export class ChangeTally {
  private readonly groups = new Map<string | number, FirstSamples>();
  private offered = 0;
  private keptBytes = 0;
  /** Not once it has had to keep most of what it was offered. */
  private pays = true;

  /** A change that is written stands for `weight` of them. */
  constructor(
    private readonly samples: number,
    private readonly mayBeNumbers: boolean,
    private readonly mostBytes: number,
    readonly write: (key: DiffRow, values: DiffRow, weight: number) => void,
  ) {}

  add(key: DiffRow, left: string | null, right: string | null): void {
    if (!this.pays) {
      this.write(key, [left, right], 1);
      return;
    }
    const cause = quickCause(left, right, this.mayBeNumbers) ?? `${left?.length}:${left}${right}`;
    let group = this.groups.get(cause);
    if (!group) {
      group = new FirstSamples(this.samples);
      this.groups.set(cause, group);
    }
    this.offered++;
    if (!group.offer(key, [left, right])) return;
    this.keptBytes += [...key, left, right].reduce((bytes, cell) => bytes + 2 * (cell?.length ?? 0), OVERHEAD_BYTES);
    if (this.keptBytes > this.mostBytes) this.flush();
  }

  flush(): void {
    let written = 0;
    for (const { kept, folded } of this.groups.values()) {
      for (const [index, { key, cells }] of kept.entries()) this.write(key, cells, index === 0 ? 1 + folded : 1);
      written += kept.length;
    }
    this.pays &&= written < this.offered / 2;
    this.groups.clear();
    this.offered = 0;
    this.keptBytes = 0;
  }
}
