import type { Blocker } from '../../../model/blocker';
import type { Connection } from '../../../model/package/connection';
import type { PinnedSetting, Setting } from '../../../model/setting';

/** What the reader of a data flow needs from the package around it. */
export interface FlowContext {
  /** The path of the Data Flow Task. */
  readonly path: string;
  /** 2 for SSIS 2005, 3 for 2008, 6 for 2012 and 8 from 2014. */
  readonly formatVersion: number;
  /** The name of the connection manager with this id or refId, if the package or its project has it. */
  connection(id: string): string | undefined;
  connectionModel?(name: string): Connection | undefined;
  /** False where the project file shows that no .conmgr file is missing. */
  mayLackProjectFiles?(): boolean;
  /** The qualified name of the variable or parameter with this DTSID. */
  variableById?(id: string): string | undefined;
  /** Takes the task's expression for a property, if it has one. One that nobody takes is a blocker. */
  setting<T>(property: string, value: T): Setting<T>;
  /** Takes it for a property that we cannot vary. */
  pin?(property: string, saved: PinnedSetting['saved']): void;
  /** Whether any expression for the component is still to be taken. */
  hasExpressions?(component: string): boolean;
  /** Takes all the expressions for a component that blocks in any case, as pairs of property and text. */
  expressionsOf?(component: string): [string, string][];
  /** Notes that a component held a password in clear text. */
  notePassword?(path: string): void;
  block(blocker: Blocker): void;
}
