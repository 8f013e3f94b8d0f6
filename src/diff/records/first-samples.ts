import { detached } from '../../../model/values/remembering';
import { compareForSamples } from '../sample-order';
import type { DiffRow } from '../table-diff';

/** A finding. Its key decides whether it is a sample. */
interface Candidate {
  readonly key: DiffRow;
  readonly cells: DiffRow;
}

/** Of findings with one cause, it keeps those that could be the samples, and only counts the others. */
export class FirstSamples {
  readonly kept: Candidate[] = [];
  folded = 0;
  /** The key of the last sample, once there are enough. */
  private last?: DiffRow;

  constructor(private readonly wanted: number) {}

  /** Tells whether it was kept for now. */
  offer(key: DiffRow, cells: DiffRow): boolean {
    if (this.last && compareForSamples(key, this.last) > 0) {
      this.folded++;
      return false;
    }
    const { kept, wanted } = this;
    if (kept.push({ key: key.map(detached), cells: cells.map(detached) }) >= 2 * wanted) {
      this.folded += kept.sort((one, other) => compareForSamples(one.key, other.key)).splice(wanted).length;
      this.last = kept[wanted - 1].key;
    }
    return true;
  }
}
