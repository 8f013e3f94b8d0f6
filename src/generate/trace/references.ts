import type { ColumnPair } from '../../../model/flow/database-components';
import type { ComponentOf } from '../../../model/flow/flow';
import { DT } from '../../../model/values/data-type';
import { familyOf } from '../../../model/values/type-family';
import type { Value } from '../../../model/values/value';
import { lastName } from '../../run/names';
import { DARING, extended, guarded, type Lane, type Plan, type RowSet, type Store } from '../plan';
import { swapCase } from '../probes';
import { newSwitch, otherThanUsual } from '../shapes';
import { traceSql } from '../sql/trace-sql';
import { all, constant, converted, FAILED, formula, not, originOf, type Term, unite, unknown, when } from '../term';
import { passFilter, type Queried, query } from './database-adapters';
import { referenceSheet } from './file-adapters';
import { type Bound, boundsOf, placeInBand } from './ranges';
import type { FlowScope, Outputs, Tracers } from './scope';
import { newRowSet, rowsIn, termIn, writeStore } from './stores';

/** The reference row of a lane's rows. */
interface Counterpart {
  readonly rows: Lane;
  readonly isFound: Term;
  column(name: string): Term | undefined;
}

/** Usually the key itself. Now and then it is spelled so that a database finds it and a full cache does not. */
function respelled(key: Term, lane: Lane, { plan }: FlowScope): Term {
  if (familyOf(key.type) !== 'text') return key;
  const isExact = newSwitch();
  const length = 'length' in key.type ? key.type.length : Number.POSITIVE_INFINITY;
  plan.aim(DARING.edges, lane.guards, [isExact, () => false]);
  const respell = (text: string): string => (swapCase(text) === text ? `${text} `.slice(0, length) : swapCase(text));
  const term = formula(key.type, [key, isExact], ([text, exact]) =>
    exact || text === null ? text : respell(text as string),
  );
  return { ...term, isCopy: true };
}

/** For each part of a key, a row that differs from a real one in that part alone. */
function addDecoys({ store, admit }: Queried, { columns, key = [] }: RowSet, plan: Plan): void {
  for (const differing of key) {
    const decoy = Object.assign(newRowSet(store), { key, isDecoy: true });
    for (const name of key) {
      const term = columns.get(name) as Term;
      const cell = plan.cell({ name, type: term.type });
      const other = otherThanUsual(cell);
      decoy.columns.set(name, name === differing ? { ...cell, usual: other } : term);
    }
    admit(decoy);
  }
}

/** Rows of its own are added to the reference where that disturbs nothing. Otherwise the keys are made to agree. */
function counterpart(
  queried: Queried,
  join: readonly ColumnPair[],
  lane: Lane,
  isExact: boolean,
  scope: FlowScope,
): Counterpart {
  const { store, columnOf } = queried;
  const { plan } = scope;
  const pairs = join.flatMap(({ column, external }) => {
    const [key, name] = [lane.columns.get(column), columnOf(external)];
    return key && name ? { key, name, type: store.column(name)?.type ?? key.type } : [];
  });
  plan.keys.push(...pairs.map(({ key }) => key));
  const isRead = store.written.length > 0 || store.isSource;
  // Rows that were made for some SQL would match by chance, so the first lookup makes them its own.
  const isAdopted = !isRead && store.seeded.length > 0 && !store.seeded[0].key;
  if (isAdopted) store.seeded[0].key = pairs.map(({ name }) => name.toLowerCase());
  const isShared = isRead || isAdopted;
  const rows = isShared ? rowsIn(store)[0] : newRowSet(store);
  if (!isShared) {
    const own = rows as RowSet;
    own.key = pairs.map(({ name }) => name.toLowerCase());
    for (const { key, name, type } of pairs) {
      if (!store.column(name)) store.columns.push({ name, type });
      own.columns.set(name.toLowerCase(), respelled(plan.demand(lane, converted(key, type)), lane, scope));
    }
    queried.admit(rows);
    if (pairs.length > 1 && scope.lessons.guessesTables) addDecoys(queried, own, plan);
  }
  if (isAdopted) queried.admit(rows);
  const fold = (value: Value): string => (isExact ? String(value) : String(value).trimEnd().toLowerCase());
  const equalities = pairs.map(({ key, name, type }) => {
    const held = termIn(store, rows, name, type, plan);
    if (isAdopted) unite(respelled(key, lane, scope), held);
    else if (isShared) unite(held, key);
    return formula(
      DT.bool,
      [key, converted(held, key.type)],
      ([a, b]) => fold(a) === fold(b) && (isExact || a !== null),
    );
  });
  // Rows of its own would disturb the store, so some that are there differ in one part of the key.
  for (const [position, equality] of isShared && pairs.length > 1 ? equalities.entries() : [])
    plan.aim(DARING.edges, [...lane.guards, ...rows.guards, not(equality), ...equalities.toSpliced(position, 1)]);
  return {
    rows,
    isFound: all([...(queried.select?.(rows, [...lane.guards, ...equalities])?.guards ?? rows.guards), ...equalities]),
    column(name) {
      const own = columnOf(name);
      const type = own && (store.column(own) ?? rows.columns.get(own.toLowerCase()))?.type;
      return own && type ? termIn(store, rows, own, type, plan) : undefined;
    },
  };
}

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

function required(condition: Term): Term {
  return formula(DT.bool, [condition], ([holds]) => holds || FAILED);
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

function traceDimension(
  dimension: ComponentOf<'slowlyChangingDimension'>,
  [lanes]: readonly (readonly Lane[])[],
  scope: FlowScope,
): Outputs {
  const { plan } = scope;
  const queried = query(dimension, 'lookup', scope.text(dimension.sql), scope);
  if (!queried) return {};
  const outputs: Record<string, Lane[]> = {
    unchanged: [],
    new: [],
    fixed: [],
    changing: [],
    historical: [],
    inferred: [],
  };
  const keys = dimension.columns.filter(({ use }) => use === 'businessKey');
  const filter = scope.text(dimension.currentRowWhere);
  for (const lane of lanes) {
    const { rows, isFound, column: held } = counterpart(queried, keys, lane, false, scope);
    if (filter.trim()) passFilter(`SELECT 1 WHERE ${filter}`, queried.store, rows, scope);
    const { inferredMember } = dimension;
    if (typeof inferredMember === 'object')
      passFilter(`SELECT 1 WHERE [${inferredMember.indicator}] = 0`, queried.store, rows, scope);
    const hit = guarded(lane, isFound);
    const attributes = dimension.columns.flatMap(({ column, external, use }) => {
      const [incoming, current] = [lane.columns.get(column), held(external)];
      if (use === 'businessKey' || !incoming || !current) return [];
      if (originOf(current)) unite(incoming, current);
      const isSame = formula(
        DT.bool,
        [incoming, converted(current, incoming.type)],
        ([a, b]) => String(a) === String(b),
      );
      const cell = use === 'fixed' && dimension.failOnFixedChange && originOf(incoming);
      if (cell)
        plan.breaches.set(`${column} in ${lastName(scope.component.slice(0, -dimension.name.length - 1))}`, cell);
      return { use, isSame };
    });
    for (const attribute of attributes) {
      const others = attributes.filter((other) => other !== attribute).map(({ isSame }) => isSame);
      if (attribute.use === 'fixed' && dimension.failOnFixedChange) plan.demand(hit, required(attribute.isSame));
      else plan.aim(DARING.edges, [...hit.guards, not(attribute.isSame), ...others]);
    }
    for (const use of ['fixed', 'changing', 'historical']) {
      outputs[use].push(
        guarded(hit, not(all(attributes.filter((each) => each.use === use).map(({ isSame }) => isSame)))),
      );
    }
    outputs.unchanged.push(hit);
    if (dimension.failOnNewKey) plan.demand(lane, required(isFound));
    else outputs.new.push(guarded(lane, not(isFound)));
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
