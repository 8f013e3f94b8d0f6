import type { ComponentOf } from '../../../model/flow/flow';
import { DT } from '../../../model/values/data-type';
import { DARING, extended, guarded, type Lane, type Store } from '../plan';
import { traceSql } from '../sql/trace-sql';
import { all, constant, converted, not, unknown, when } from '../term';
import { type Counterpart, counterpart, required } from './counterpart';
import { type Queried, query } from './database-adapters';
import { traceDimension } from './dimension';
import { referenceSheet } from './file-adapters';
import { type Bound, boundsOf, placeInBand } from './ranges';
import type { FlowScope, Outputs, Tracers } from './scope';
import { newRowSet, termIn, writeStore } from './stores';

/** The counterpart in a lookup whose own query asks for a range. */
function bandOf(
  queried: Queried,
  { rowSql, rowParameters }: ComponentOf<'lookup'>,
  bounds: readonly Bound[],
  lane: Lane,
  scope: FlowScope,
): Counterpart {
  const { store, columnOf } = queried;
  const found = counterpart(
    queried,
    bounds.filter(({ side }) => side === 'equal'),
    lane,
    false,
    scope,
  );
  for (const { column, external, side } of bounds) {
    const [key, name] = [lane.columns.get(column), columnOf(external)];
    if (key && name && side !== 'equal')
      placeInBand(key, termIn(store, found.rows, name, key.type, scope.plan), side, lane, scope.plan);
  }
  const result = traceSql(scope.component, scope, {
    sql: scope.text(rowSql),
    parameters: rowParameters.map((name) => lane.columns.get(name)),
    guards: lane.guards,
    given: [store, found.rows],
  });
  return { ...found, isFound: all([found.isFound, ...(result?.guards ?? [])]) };
}

/** Adds a reference row for each key that a run found no match for. */
function addLearnedKeys(
  { store, columnOf, admit }: Queried,
  lookup: ComponentOf<'lookup'>,
  lane: Lane,
  scope: FlowScope,
): void {
  for (const row of scope.lessons.keys.get(scope.placed(lookup.path)) ?? []) {
    const rows = newRowSet(store);
    for (const { column, external } of lookup.join) {
      const [name, type] = [columnOf(external), lane.columns.get(column)?.type];
      if (name && type)
        rows.columns.set(name.toLowerCase(), converted(constant(type, row[column]), store.column(name)?.type ?? type));
    }
    rows.key = [...rows.columns.keys()];
    admit(rows);
  }
}

function cacheOf(connection: string, { folder }: FlowScope): Store {
  return folder.memory(connection);
}

function traceLookup(lookup: ComponentOf<'lookup'>, [lanes]: readonly (readonly Lane[])[], scope: FlowScope): Outputs {
  const { cache, join, columns, onNoMatch } = lookup;
  const isOnWorkbook = scope.model.connections.some(({ name, kind }) => name === lookup.connection && kind === 'excel');
  const queried: Queried | undefined =
    cache === 'connection'
      ? { store: cacheOf(lookup.connection, scope), columnOf: (name) => name, admit() {} }
      : isOnWorkbook
        ? referenceSheet(lookup, scope)
        : query(lookup, 'lookup', scope.text(lookup.sql), scope);
  const outputs = { match: [] as Lane[], noMatch: [] as Lane[], error: [] as Lane[] };
  const path = scope.placed(lookup.path);
  const sql = scope.catalog.standIns.get(path) ?? scope.catalog.steps.get(path)?.sql.trim().replace(/;$/, '');
  if (sql)
    scope.catalog.emptyLookups.set(
      path,
      `SELECT * FROM (${sql}${sql.includes('--') ? '\n' : ''}) AS Emptied WHERE 1 = 0`,
    );
  const bounds = boundsOf(lookup, scope);
  if (queried && lanes.length > 0) addLearnedKeys(queried, lookup, lanes[0], scope);
  for (const lane of lanes) {
    if (!queried) scope.plan.keys.push(...join.flatMap(({ column }) => lane.columns.get(column) ?? []));
    const found =
      queried &&
      (bounds
        ? bandOf(queried, lookup, bounds, lane, scope)
        : counterpart(queried, join, lane, cache === 'full' || cache === 'connection', scope));
    const isFound = found?.isFound ?? unknown(DT.bool);
    const hit = guarded(lane, isFound);
    const miss = guarded(lane, not(isFound));
    const copied = columns.map(({ name, from, type }) => {
      const term = scope.plan.demand(hit, converted(found?.column(from) ?? unknown(type), type));
      return [name, onNoMatch === 'ignore' ? when(isFound, term) : term] as const;
    });
    outputs.match.push(extended(onNoMatch === 'ignore' ? lane : hit, copied));
    if (onNoMatch === 'fail') scope.plan.demand(lane, required(isFound));
    else scope.plan.aim(DARING.branches, miss.guards);
    if (onNoMatch === 'noMatch') outputs.noMatch.push(miss);
    if (onNoMatch === 'redirect') outputs.error.push(miss);
  }
  return outputs;
}

export const REFERENCES: Tracers = {
  lookup: traceLookup,
  slowlyChangingDimension: traceDimension,

  fuzzyLookup(lookup, [lanes], scope) {
    const queried = query(lookup, 'lookup', `SELECT * FROM ${scope.text(lookup.table)}`, scope);
    const join = lookup.join.map(({ column, reference }) => ({ column, external: reference }));
    if (queried) for (const lane of lanes) counterpart(queried, join, lane, false, scope);
    return {};
  },

  cacheTransform({ connection, columns }, [lanes], scope) {
    const typed = columns.flatMap(({ column, external }) => {
      const type = lanes[0]?.columns.get(column)?.type;
      return type ? { name: external, from: column, type } : [];
    });
    writeStore(cacheOf(connection, scope), typed, lanes, scope);
    return {};
  },
};
