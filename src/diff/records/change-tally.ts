import { compareForSamples } from '../sample-order';
import type { DiffRow } from '../table-diff';
import { quickCause } from './quick-cause';

/** A cell that differs between two partners. */
export interface Change {
  readonly key: DiffRow;
  readonly left: string | null;
  readonly right: string | null;
}

interface Group {
  readonly changes: Change[];
  /** How many were let go, since enough others come before them. */
  folded: number;
  /** The key of the last sample, once there are enough. */
  last?: DiffRow;
}

/** About what the objects around the text of a change take. */
const OVERHEAD_BYTES = 250;

function bytesOf({ key, left, right }: Change): number {
  return [...key, left, right].reduce((bytes, cell) => bytes + 2 * (cell?.length ?? 0), OVERHEAD_BYTES);
}

/** A slice would keep alive all the text that it was cut from. */
function detached(cell: string | null): string | null {
  return cell && ` ${cell}`.slice(1);
}

/** Counts the changes of one column that must have the same cause, and keeps only those that could be samples. */
export class ChangeTally {
  hasFolded = false;
  private readonly groups = new Map<string | number, Group>();
  private heldBytes = 0;
  private held = 0;
  private folded = 0;
  /** Not once it has been seen to hold more changes than it lets go. */
  private pays = true;

  /** A change that is written stands for `weight` of them. */
  constructor(
    private readonly samples: number,
    private readonly mayBeNumbers: boolean,
    private readonly mostBytes: number,
    private readonly write: (change: Change, weight: number) => void,
  ) {}

  add(key: DiffRow, left: string | null, right: string | null): void {
    if (!this.pays) {
      this.write({ key, left, right }, 1);
      return;
    }
    const group = this.groupOf(quickCause(left, right, this.mayBeNumbers) ?? `${left?.length}:${left}${right}`);
    if (group.last && compareForSamples(key, group.last) > 0) {
      this.fold(group, 1);
      return;
    }
    const change = { key: key.map(detached), left: detached(left), right: detached(right) };
    this.held++;
    this.heldBytes += bytesOf(change);
    if (group.changes.push(change) >= 2 * this.samples) this.keepSamples(group);
    if (this.heldBytes > this.mostBytes) this.flush();
  }

  flush(): void {
    for (const { changes, folded } of this.groups.values())
      for (const [index, change] of changes.entries()) this.write(change, index === 0 ? 1 + folded : 1);
    this.groups.clear();
    this.pays &&= this.folded > this.held;
    this.heldBytes = 0;
    this.held = 0;
    this.folded = 0;
  }

  private groupOf(cause: string | number): Group {
    let group = this.groups.get(cause);
    if (!group) {
      group = { changes: [], folded: 0, last: undefined };
      this.groups.set(cause, group);
    }
    return group;
  }

  private keepSamples(group: Group): void {
    const later = group.changes.sort((one, other) => compareForSamples(one.key, other.key)).splice(this.samples);
    group.last = group.changes[this.samples - 1].key;
    for (const change of later) this.heldBytes -= bytesOf(change);
    this.held -= later.length;
    this.fold(group, later.length);
  }

  private fold(group: Group, count: number): void {
    group.folded += count;
    this.folded += count;
    this.hasFolded = true;
  }
}
