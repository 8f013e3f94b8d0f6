import type { Fault } from '../flow/component-base';
import type { PinnedSetting, SavedSettings, Setting } from '../setting';
import type { EventHandler } from './containers';
import type { Variable } from './variable';

/** What every task and container has. An optional property is absent where it has SSIS's default. */
export interface TaskBase {
  readonly name: string;
  /** Such as `Package\Stage\Load`, or `Package.EventHandlers[OnError]\Log` in a handler. */
  readonly path: string;
  /** A GUID in braces. */
  readonly id?: string;
  /** The author's own; absent where it is the designer's stock text. */
  readonly description?: string;
  /** The notes on its design surface. */
  readonly annotations?: readonly string[];
  readonly variables?: readonly Variable[];
  readonly eventHandlers?: readonly EventHandler[];
  readonly disableEventHandlers?: boolean;
  readonly disabled?: Setting<boolean>;
  /** 1 unless given; 0 is no limit. */
  readonly maxErrorCount?: Setting<number>;
  readonly failParentOnFailure?: boolean;
  readonly failPackageOnFailure?: boolean;
  /** -1 for none, 0 success, 1 failure, 2 completion. */
  readonly forceResult?: Setting<number>;
  /** Unless given, it joins its container's transaction if there is one. */
  readonly transaction?: 'notSupported' | 'required';
  /** A System.Data.IsolationLevel; serializable unless given. */
  readonly isolationLevel?: number;
  readonly delayValidation?: boolean;
  /** Absent where it is its container's. */
  readonly locale?: number;
  /** Absent where it is its container's. */
  readonly logging?: Logging;
  /** The variable that receives the task's execution value, such as the rows that a statement affected. */
  readonly executionValueVariable?: string;
  /** What matters on a real server and changes nothing in a run, such as a timeout. */
  readonly serverSettings?: SavedSettings;
  readonly pinned?: readonly PinnedSetting[];
  /** Why SSIS would refuse to run it: a fault of the package, and no limit of ours. */
  readonly faults?: readonly Fault[];
}

export interface Logging {
  readonly enabled: boolean;
  /** The names of the log providers. */
  readonly providers: readonly string[];
  readonly events: readonly string[];
  /** All events but those listed are then logged. */
  readonly excludes?: boolean;
}

/** Where a task finds a text or a path. */
export type Source =
  | { readonly kind: 'direct'; readonly text: Setting<string> }
  | { readonly kind: 'variable'; readonly variable: string }
  /** A file connection: its path where a path is wanted, and else the file's text. */
  | { readonly kind: 'connection'; readonly connection: string };
