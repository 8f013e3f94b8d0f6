import { readFlow } from '../flow/read-flow';
import type { TaskReader } from './task-reader';

export const readDataFlow: TaskReader = (task) => {
  const { context } = task;
  const [pipeline = { name: 'pipeline', attributes: {}, children: [], text: '' }] = task
    .child('ObjectData')
    .take('pipeline');
  task.ignoreExpressions('EngineThreads', 'BufferTempStoragePath', 'BLOBTempStoragePath', 'RunInOptimizedMode');
  const flow = readFlow(pipeline, {
    path: task.path,
    formatVersion: context.formatVersion,
    connection: (id) => context.connection(id),
    connectionModel: (name) => context.connectionModel(name),
    mayLackProjectFiles: context.mayLackProjectFiles,
    variableById: (id) => context.variables.get(id.toUpperCase()),
    setting: (property, value) => task.setting(property, value),
    pin: (property, saved) => task.pin(property, saved),
    hasExpressions: (component) => task.hasExpression(`[${component}].`),
    expressionsOf: (component) => task.expressionsUnder(`[${component}].`),
    notePassword: (path) => context.clearPasswords.add(path),
    block: (blocker) => context.blockers.push(blocker),
  });
  return { kind: 'dataFlow', flow };
};
