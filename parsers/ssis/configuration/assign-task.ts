import type { Checkpoints, Package } from '../../../model/package/package';
import { mapExecutables } from '../../../model/package/rewrite';
import type { Target } from '../../../model/package/target';
import type { TaskBase } from '../../../model/package/task-base';
import { type Executable, walk } from '../../../model/package/walk';
import { HIDDEN } from '../../../model/text/hidden';
import { sameName } from '../../../model/text/same-name';
import { compact } from '../../compact';
import { dropFromArguments, dropFromValue, isSecretName } from '../passwords';
import { TRANSACTIONS } from '../tasks/read-task-base';
import {
  type Assigned,
  type Assignment,
  assignSetting,
  badValue,
  booleanValue,
  type Change,
  cannotSet,
  integerValue,
  refusePinned,
  settingsOf,
  unknownName,
} from './assignment';

type TaskTarget = Extract<Target, { kind: 'task' }>;

const HARMLESS =
  /^(Description|Creat(?:or|ion)\w+|Version\w+|ProtectionLevel|PackageType|PackagePriorityClass|MaxConcurrentExecutables|SuppressConfigurationWarnings|EngineThreads|\w+TempStoragePath|TimeOut|BypassPrepare)$/i;

function transactionOf(value: string, property: string): Partial<TaskBase> {
  const index = ['notsupported', 'supported', 'required'].indexOf(value.trim().toLowerCase());
  const code = index < 0 ? value.trim() : String(index);
  if (!Object.hasOwn(TRANSACTIONS, code)) throw badValue(value, property, 'NotSupported, Supported or Required');
  return { transaction: TRANSACTIONS[Number(code) as keyof typeof TRANSACTIONS] };
}

/** The properties that the model leaves out where they have their defaults. */
const OPTIONAL: Readonly<Record<string, (value: string, property: string) => Partial<TaskBase>>> = {
  Disable: (value, property) => ({ disabled: { property, value: booleanValue(value, property) } }),
  MaximumErrorCount: (value, property) => ({ maxErrorCount: { property, value: integerValue(value, property) } }),
  ForceExecutionResult: (value, property) => ({ forceResult: { property, value: integerValue(value, property) } }),
  DelayValidation: (value, property) => ({ delayValidation: booleanValue(value, property) }),
  DisableEventHandlers: (value, property) => ({ disableEventHandlers: booleanValue(value, property) }),
  FailPackageOnFailure: (value, property) => ({ failPackageOnFailure: booleanValue(value, property) }),
  FailParentOnFailure: (value, property) => ({ failParentOnFailure: booleanValue(value, property) }),
  LocaleID: (value, property) => ({ locale: integerValue(value, property) }),
  TransactionOption: transactionOf,
};

const NO_CHECKPOINTS: Checkpoints = {
  file: { property: 'CheckpointFileName', value: '' },
  usage: 'never',
  save: false,
};
const USAGES = ['never', 'ifExists', 'always'] as const;

function withCheckpointProperty(saved: Checkpoints | undefined, assignment: Assignment): Checkpoints | undefined {
  const checkpoints = saved ?? NO_CHECKPOINTS;
  const {
    target: { property },
    value,
  } = assignment;
  if (sameName(property, 'SaveCheckpoints')) return { ...checkpoints, save: booleanValue(value, property) };
  if (!sameName(property, 'CheckpointUsage')) return assignSetting(checkpoints, assignment)?.changed;
  const usage = USAGES.find((each, code) => sameName(each, value) || String(code) === value);
  if (!usage) throw badValue(value, property, 'Never, IfExists or Always');
  return { ...checkpoints, usage };
}

function change(task: Executable, assignment: Assignment<TaskTarget>): Change<Executable> {
  const { property } = assignment.target;
  if (HARMLESS.test(property) || isSecretName(property)) return { changed: task };
  const assigned = assignSetting(task, assignment);
  if (assigned) return assigned;
  const optional = Object.keys(OPTIONAL).find((each) => sameName(each, property));
  if (optional) return { changed: compact({ ...task, ...OPTIONAL[optional](assignment.value, optional) }) };
  throw cannotSet(property, task.path, [...settingsOf(task).map((each) => each.property), ...Object.keys(OPTIONAL)]);
}

export function assignTask(model: Package, assignment: Assignment<TaskTarget>): Assigned {
  const { path, property } = assignment.target;
  const all = walk(model.root);
  const saved = all.find((each) => sameName(each.path, path));
  if (!saved)
    throw unknownName(
      'task',
      path,
      all.map((each) => each.path),
    );
  refusePinned(saved, property);
  const value = (sameName(property, 'Arguments') ? dropFromArguments : dropFromValue)(assignment.value);
  const report = { target: { ...assignment.target, path: saved.path }, shown: isSecretName(property) ? HIDDEN : value };
  const checkpoints = saved === model.root ? withCheckpointProperty(model.checkpoints, assignment) : undefined;
  if (checkpoints) return { ...report, model: { ...model, checkpoints } };
  const { changed, losesToExpression } = change(saved, { ...assignment, value });
  const root = mapExecutables(model.root, (task) => (task.path === saved.path ? changed : task));
  return { ...report, model: { ...model, root }, losesToExpression };
}
