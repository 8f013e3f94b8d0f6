import type { SavedSettings } from '../setting';
import type { Column } from '../values/data-type';

export interface SortKey {
  readonly column: string;
  readonly descending?: boolean;
  /** Win32 string comparison flags. */
  readonly flags?: number;
}

export interface Output {
  /** What the output is for, whatever the designer's language: `output`, `match`, `error`, or a split's own name. */
  readonly role: string;
  /** As the designer shows it. */
  readonly name: string;
  /** Every column on it, those passed on included. Names are unique, and they are the keys of a row. */
  readonly columns: readonly Column[];
  /** The order that the output claims. It is a promise, and sorts nothing. */
  readonly sortKeys?: readonly SortKey[];
}

/** The far end of a path. */
export interface Input {
  readonly component: string;
  readonly role: string;
}

export interface ComponentBase {
  readonly name: string;
  /** Such as `Package\Load\Find band`. */
  readonly path: string;
  /** The author's own; absent where it is the designer's stock text. */
  readonly description?: string;
  /** Absent where it is the task's. */
  readonly locale?: number;
  /** True where ValidateExternalMetadata is off, so SSIS does not look at its table before it runs. */
  readonly skipsValidation?: boolean;
  /** What matters on a real server and changes nothing in a run, such as a timeout. */
  readonly serverSettings?: SavedSettings;
  /** The connected inputs, in the component's order. */
  readonly inputs: readonly Input[];
  readonly outputs: readonly Output[];
  /** Why SSIS would refuse to run it: a fault of the package, and no limit of ours. */
  readonly faults?: readonly Fault[];
}

export interface Fault {
  readonly code: number;
  readonly message: string;
}

/** A component that we cannot run. It keeps its columns, so that a stand-in can take its place. */
export interface UnknownComponent extends ComponentBase {
  readonly kind: 'unknown';
  readonly className: string;
  readonly saved?: SavedSettings;
}
