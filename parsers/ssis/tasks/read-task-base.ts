import type { Logging, TaskBase } from '../../../model/package/task-base';
import { nonEmpty } from '../../compact';
import type { ObjectReader } from '../object-reader';
import { readVariable } from '../read-variable';
import { taskServerSettings } from '../server-settings';

export const TRANSACTIONS = { 0: 'notSupported', 1: undefined, 2: 'required' } as const;
const SERIALIZABLE = 1048576;

const COSMETIC = [
  'ExecutableType',
  'TaskContact',
  'ThreadHint',
  'ExecutionLocation',
  'ExecutionAddress',
  'MaxConcurrent',
  'LockName',
  'SuspendRequired',
];

/** The designer describes a new task by its kind, in its own language: `Data Flow Task`, `Tarea Flujo de datos`. */
const STOCK_DESCRIPTION =
  /^(?:(?:\S+ ){1,5}(?:Task|Container)(?:; Microsoft.*)?|(?:Tarea|Tâche|Tarefa|Attività|Task|Задача|Contenedor|Conteneur|Contêiner|Contenitore|Контейнер)(?: \S+){1,7}|\S*(?:[Tt]ask|[Cc]ontainer)|.{1,20}(?:任务|容器|工作|タスク|コンテナー?|태스크|작업|컨테이너))$/u;

/** `2,7,OnError,9,OnWarning`: a count, then each name after its length. */
function eventsIn(filter: string): string[] {
  return filter.split(',').filter((_, index) => index > 0 && index % 2 === 0);
}

function readLogging(task: ObjectReader): Logging | undefined {
  const options = task.child('LoggingOptions').ignore('ColumnFilter');
  task.pin('LoggingMode', Number(options.text('LoggingMode', '0')));
  const enabled = options.choice('LoggingMode', { 0: undefined, 1: true, 2: false }, 0);
  const excludes = options.choice('FilterKind', { 0: false, 1: true }, 1);
  const events = eventsIn(options.text('EventFilter'));
  const providers = options
    .children('SelectedLogProvider')
    .flatMap((selected) => task.context.logProviders.get(selected.text('InstanceID').toUpperCase()) ?? []);
  return enabled === undefined ? undefined : { enabled, providers, events, ...(excludes && { excludes }) };
}

/** All but its event handlers and faults. */
export function readTaskBase(task: ObjectReader, name: string): TaskBase {
  // A forced execution value shows only through ExecValueVariable.
  task.ignore(...COSMETIC, 'ExecValue');
  const executionValueVariable = task.optional('ExecValueVariable');
  if (task.flag('ForceExecValue') && executionValueVariable) task.blockUnsupported(['A forced execution value']);
  const id = task.optional('DTSID');
  const description = task.description();
  const locale = task.pin('LocaleID', task.integer('LocaleID', -1));
  const isolationLevel = task.pin('IsolationLevel', task.integer('ISOLevel', SERIALIZABLE));
  const flag = (property: string): true | undefined => task.pin(property, task.flag(property)) || undefined;
  task.pin('TransactionOption', Number(task.text('TransactionOption', '1')));
  const { annotations } = task.context;
  return {
    name: task.pin('Name', name),
    path: task.path,
    id,
    description: description === name || STOCK_DESCRIPTION.test(description ?? '') ? undefined : description,
    annotations: annotations.get(task.text('refId')) ?? annotations.get(id ?? ''),
    variables: nonEmpty(task.take('Variable').map((variable) => readVariable(variable, task))),
    disableEventHandlers: flag('DisableEventHandlers'),
    disabled: task.optionalSetting('Disable', task.flag('Disabled'), false),
    maxErrorCount: task.optionalSetting('MaximumErrorCount', task.integer('MaxErrorCount', 1), 1),
    failParentOnFailure: flag('FailParentOnFailure'),
    failPackageOnFailure: flag('FailPackageOnFailure'),
    forceResult: task.optionalSetting('ForceExecutionResult', task.integer('ForceExecutionResult', -1), -1),
    transaction: task.choice('TransactionOption', TRANSACTIONS, 1),
    isolationLevel: isolationLevel === SERIALIZABLE ? undefined : isolationLevel,
    delayValidation: flag('DelayValidation'),
    locale: locale > 0 ? locale : undefined,
    logging: readLogging(task),
    executionValueVariable,
    serverSettings: taskServerSettings(task.element),
  };
}
