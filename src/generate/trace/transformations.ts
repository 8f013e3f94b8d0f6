import type { Dispositions } from '../../../model/flow/disposition';
import type { ComponentOf } from '../../../model/flow/flow';
import type { MappedColumn } from '../../../model/flow/transformations';
import { DT } from '../../../model/values/data-type';
import { familyOf } from '../../../model/values/type-family';
import { DARING, extended, guarded, type Lane } from '../plan';
import { fixed } from '../shapes';
import {
  all,
  type Cell,
  type Choice,
  cellsOf,
  converted,
  FAILED,
  formula,
  not,
  originOf,
  orNull,
  succeeds,
  type Term,
  test,
  unite,
  when,
} from '../term';
import { expressionTerm } from './expressions';
import type { FlowScope, Outputs, Tracers } from './scope';

function mapped(lane: Lane, columns: readonly MappedColumn[]): [string, Term][] {
  return columns.flatMap(({ name, from }): [string, Term][] => {
    const term = lane.columns.get(from);
    return term ? [[name, term]] : [];
  });
}

function renamed(lanes: readonly Lane[], columns: readonly MappedColumn[]): Lane[] {
  return lanes.map((lane) => ({ columns: new Map(mapped(lane, columns)), guards: lane.guards }));
}

/** Text that is no number or date, and text that is too long for the term. */
function spoiled({ type }: Cell, { type: target }: Term): Choice[] {
  if (familyOf(target) !== 'text') return [() => '?'];
  const long = 'length' in target && target.length < 1000 ? fixed('x'.repeat(target.length + 1), type) : undefined;
  return long ? [long] : [];
}

/** Adds columns that may fail, each under its dispositions. */
export function computed<Each extends Dispositions & { readonly name: string }>(
  lanes: readonly Lane[],
  columns: readonly Each[],
  termOf: (column: Each, lane: Lane) => Term | undefined,
  { plan }: FlowScope,
): Outputs {
  const outputs = { output: [] as Lane[], error: [] as Lane[] };
  for (const lane of lanes) {
    const checks: Term[] = [];
    const added = columns.flatMap((column): [string, Term][] => {
      const term = termOf(column, lane);
      const { name, onError = 'fail', onTruncation = 'fail' } = column;
      if (!term) return [];
      // Text goes wrong by being too long, and anything else by being invalid.
      const handling = familyOf(term.type) === 'text' ? onTruncation : onError;
      const isHandled = handling !== 'fail';
      plan.demand(lane, term, isHandled);
      if (!isHandled) return [[name, term]];
      for (const cell of cellsOf([term]).filter(({ type }) => familyOf(type) === 'text'))
        cell.candidates.push(...spoiled(cell, term));
      plan.aim(DARING.hostile, [...lane.guards, not(succeeds(term))]);
      if (handling === 'redirect') checks.push(succeeds(term));
      return [[name, orNull(term)]];
    });
    outputs.output.push(extended(guarded(lane, ...checks), added));
    if (checks.length > 0) outputs.error.push(guarded(lane, not(all(checks))));
  }
  return outputs;
}

function derive(
  { columns }: Pick<ComponentOf<'derivedColumn'>, 'columns'>,
  [lanes]: readonly (readonly Lane[])[],
  scope: FlowScope,
): Outputs {
  return computed(lanes, columns, ({ expression, type }, lane) => expressionTerm(expression, type, lane, scope), scope);
}

function repeatKey(lanes: readonly Lane[], names: readonly string[], { plan }: FlowScope): void {
  for (const { guards, columns } of lanes)
    plan.repeat(
      guards,
      names.flatMap((name) => columns.get(name) ?? []),
    );
}

function united({ columns }: ComponentOf<'unionAll' | 'merge'>, inputs: readonly (readonly Lane[])[]): Outputs {
  const of = (position: number): MappedColumn[] =>
    columns.map(({ name, from }) => ({ name, from: from[position] ?? '' }));
  return { output: inputs.flatMap((lanes, position) => renamed(lanes, of(position))) };
}

function mergeJoin(
  join: ComponentOf<'mergeJoin'>,
  [lefts, rights]: readonly (readonly Lane[])[],
  { plan }: FlowScope,
): Outputs {
  const [right] = rights ?? [];
  if (!right) return {};
  const output = lefts.map((left): Lane => {
    const equalities = join.keys.flatMap((key) => {
      const [first, second] = [left.columns.get(key.left), right.columns.get(key.right)];
      if (!first || !second) return [];
      unite(first, second);
      plan.keys.push(first, second);
      const leader = [first, second].map(originOf).find((cell) => cell && !cell.follows);
      if (leader) plan.aimApart(join, [...left.guards, ...right.guards], [leader, () => null]);
      return formula(DT.bool, [first, second], ([a, b]) => String(a) === String(b));
    });
    const matches = all([...right.guards, ...equalities]);
    plan.aim(DARING.branches, [...left.guards, not(all(right.guards))]);
    plan.aim(DARING.branches, [...right.guards, not(all(left.guards))]);
    plan.aim(DARING.branches, [...left.guards, ...right.guards, not(matches)]);
    const isInner = join.join === 'inner';
    const fromRight = mapped(right, join.right).map(
      ([name, term]) => [name, isInner ? term : when(matches, term)] as const,
    );
    return {
      columns: new Map([...mapped(left, join.left), ...fromRight]),
      guards: isInner ? [...left.guards, matches] : left.guards,
    };
  });
  return { output };
}

export const TRANSFORMATIONS: Tracers = {
  derivedColumn: derive,
  audit: derive,
  unionAll: united,
  merge: united,
  mergeJoin,
  copyColumn: ({ columns }, [lanes]) => ({ output: lanes.map((lane) => extended(lane, mapped(lane, columns))) }),
  rowSampling: ({ selected, unselected }, [lanes]) => ({
    selected: renamed(lanes, selected),
    unselected: renamed(lanes, unselected),
  }),

  dataConversion: ({ columns }, [lanes], scope) =>
    computed(
      lanes,
      columns,
      ({ from, type, fastParse }, lane) => {
        const term = lane.columns.get(from);
        return term && converted(term, type, { locale: scope.locale, fastParse });
      },
      scope,
    ),

  characterMap: ({ columns }, [lanes], scope) =>
    computed(
      lanes,
      columns,
      ({ from, type, operations: [operation] }, lane) => {
        const term = lane.columns.get(from);
        const change = { uppercase: 'toUpperCase', lowercase: 'toLowerCase' }[operation as string] as
          | 'toUpperCase'
          | undefined;
        return (
          term &&
          change &&
          formula(type, [converted(term, type)], ([text]) => (text as string | null)?.[change]() ?? null)
        );
      },
      scope,
    ),

  conditionalSplit({ cases }, [lanes], scope) {
    const outputs: Record<string, Lane[]> = Object.fromEntries(
      ['default', ...cases.map(({ role }) => role)].map((role) => [role, []]),
    );
    for (let lane of lanes) {
      for (const { role, expression, onError = 'fail' } of cases) {
        const condition = expressionTerm(expression, DT.bool, lane, scope);
        const isDecided = formula(DT.bool, [condition], ([value]) => (value === null ? FAILED : true));
        scope.plan.demand(lane, isDecided, onError !== 'fail');
        const cell = cellsOf([condition]).find(({ shapes, follows }) => shapes.length > 0 && !follows);
        if (cell && onError !== 'fail') scope.plan.aimApart(lane, lane.guards, [cell, () => null]);
        outputs[role].push(
          guarded(
            lane,
            test(condition, (value) => value === true),
          ),
        );
        lane = guarded(lane, not(condition));
      }
      outputs.default.push(lane);
    }
    return outputs;
  },

  sort({ keys, columns }, [lanes], scope) {
    repeatKey(
      lanes,
      keys.map(({ column }) => column),
      scope,
    );
    return { output: renamed(lanes, columns) };
  },

  aggregate: ({ groupings }, [lanes], scope) =>
    Object.fromEntries(
      groupings.map(({ role, columns }) => {
        const of = (...operations: string[]): MappedColumn[] =>
          columns.flatMap(({ name, from, operation }) =>
            from && operations.includes(operation) ? { name, from } : [],
          );
        const groups = of('group').map(({ from }) => from);
        repeatKey(lanes, groups, scope);
        for (const { from } of of('count', 'countDistinct')) repeatKey(lanes, [...groups, from], scope);
        return [role, renamed(lanes, of('group', 'min', 'max'))];
      }),
    ),

  pivot({ pivotKey, setKey, columns }, [lanes]) {
    const keys = columns.flatMap((column) => column.when ?? []);
    for (const lane of lanes) {
      const term = lane.columns.get(pivotKey);
      const cell = term && originOf(term);
      const choices = cell ? keys.flatMap((key) => fixed(key, cell.type) ?? []) : [];
      if (cell && choices.length > 0) cell.usual = (specimen) => choices[specimen.index % choices.length](specimen);
    }
    return {
      output: renamed(
        lanes,
        columns.filter(({ from }) => setKey.includes(from)),
      ),
    };
  },

  unpivot({ cells }, [lanes]) {
    const keys = [...new Set(cells.flatMap(({ key }) => key ?? []))];
    const of = (key: string): MappedColumn[] =>
      cells.filter((cell) => (cell.key ?? key) === key).map(({ from, to }) => ({ name: to, from }));
    return { output: keys.flatMap((key) => renamed(lanes, of(key))) };
  },
};
