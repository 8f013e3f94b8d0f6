import type { Component } from '../flow/flow';
import type { EventHandler } from './containers';
import type { Package } from './package';
import type { Task } from './task';

/** Whatever can run, hold variables and raise events. */
export type Executable = Task | EventHandler;

/** The tasks in it, then its event handlers. */
export function childrenOf(executable: Executable): Executable[] {
  return [...('tasks' in executable ? executable.tasks : []), ...(executable.eventHandlers ?? [])];
}

/** It and everything below it, parents first. What `enter` refuses is left out with all that it holds. */
export function walk(executable: Executable, enter: (executable: Executable) => boolean = () => true): Executable[] {
  const found: Executable[] = [];
  const visit = (each: Executable): void => {
    if (!enter(each)) return;
    found.push(each);
    if ('tasks' in each) each.tasks.forEach(visit);
    each.eventHandlers?.forEach(visit);
  };
  visit(executable);
  return found;
}

/** False only where no expression could turn it back on. */
export function mayRun({ disabled }: Executable): boolean {
  return !disabled?.value || disabled.expression !== undefined;
}

function tasksAmong(executables: readonly Executable[], { root }: Package): Task[] {
  return executables.filter(
    (executable): executable is Task => executable !== root && executable.kind !== 'eventHandler',
  );
}

/** Every task and container below the root, disabled ones and those in event handlers too. */
export function allTasks(model: Package): Task[] {
  return tasksAmong(walk(model.root), model);
}

/** As `allTasks`, without those that are disabled or inside a disabled container. */
export function enabledTasks(model: Package): Task[] {
  return tasksAmong(walk(model.root, mayRun), model);
}

export function allComponents(model: Package): Component[] {
  return allTasks(model).flatMap((task) => (task.kind === 'dataFlow' ? task.flow.components : []));
}

/** What a container holds, in an order in which it could run. */
export function inRunOrder(executable: Executable): Executable[] {
  const constraints = 'constraints' in executable ? executable.constraints : [];
  const children = childrenOf(executable);
  const seen = new Set<Executable>();
  const afterPredecessors = (child: Executable): Executable[] => {
    if (seen.size === seen.add(child).size) return [];
    const before = children.filter(({ name }) =>
      constraints.some(({ from, to }) => from === name && to === child.name),
    );
    return [...before.flatMap(afterPredecessors), child];
  };
  return children.flatMap(afterPredecessors);
}
