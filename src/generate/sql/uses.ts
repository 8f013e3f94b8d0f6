import { type DataType, DT } from '../../../model/values/data-type';
import type { Change } from '../../../parsers/sql/syntax/change';
import type { ColumnReference, ComparisonOperator, Expression } from '../../../parsers/sql/syntax/expression';
import type { ObjectName } from '../../../parsers/sql/syntax/name';
import type { Query, QueryBody, Select } from '../../../parsers/sql/syntax/query';
import type { StatementBody } from '../../../parsers/sql/syntax/statement';
import type { TableSource } from '../../../parsers/sql/syntax/table-source';
import { walk } from '../../../parsers/sql/walk';
import type { Table } from '../trace/table';

/** A column of a table, which may not have it yet. */
export interface Slot {
  readonly table: Table;
  readonly name: string;
}

/** A column that SQL compares with something, or gives a value. */
export interface Use {
  readonly slot: Slot;
  readonly operator: ComparisonOperator | 'like' | 'isNull' | 'isNotNull' | 'assign';
  readonly other?: Slot | Expression;
}

/** Something in a FROM clause. With `adopts`, it takes a column that it was not known to have. */
export interface Relation {
  readonly alias?: string;
  find(name: string, adopts: boolean): Slot | Expression | 'computed' | undefined;
}

export function isSlot(found: ReturnType<Relation['find']>): found is Slot {
  return typeof found === 'object' && !('kind' in found);
}

/** The innermost first. */
type Scopes = readonly (readonly Relation[])[];

const NUMBER = DT.numeric(18, 2);

const MIRRORED = { '=': '=', '<>': '<>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

const isSame = (left = '', right = ''): boolean => left.toLowerCase() === right.toLowerCase();

function first<T>(relations: readonly Relation[], find: (relation: Relation) => T | undefined): T | undefined {
  return relations.reduce<T | undefined>((found, relation) => found ?? find(relation), undefined);
}

/** The columns that an INSERT with no list fills. Those that the table lacks are named after their values. */
function namesByPlace(table: Table | undefined, row: readonly Expression[], body: QueryBody): string[] {
  const known = table?.columns.map(({ name }) => name) ?? [];
  if (body.kind === 'select' && body.items.length > row.length) return known;
  for (const value of row.slice(known.length)) {
    const isFree = value.kind === 'column' && !known.some((name) => isSame(name, value.name));
    known.push(isFree ? value.name : `Column${known.length + 1}`);
  }
  return known.slice(0, row.length);
}

/** Works out which table each column of some SQL belongs to. A bare name that no table has goes to the first. */
export class Uses {
  readonly slots: Slot[] = [];
  readonly uses: Use[] = [];
  /** Those whose rows matter, with whether a row of the result needs one of theirs. */
  readonly tables = new Map<Table, boolean>();
  /** The columns that are computed with, as numbers or as dates. */
  readonly operands: (readonly [Slot, DataType])[] = [];
  /** Those that only get new rows. */
  readonly filled = new Set<Table>();
  private readonly commonTables = new Map<string, Relation>();

  constructor(
    private readonly tableNamed: (name: ObjectName) => Table | undefined,
    private readonly viewNamed: (name: ObjectName) => Query | undefined,
  ) {}

  statements(tree: unknown): void {
    walk<StatementBody | Query>(tree, (node) => {
      if (node.kind === 'query') this.query(node, []);
      else if ('outputs' in node) this.change(node);
      else if (node.kind === 'truncate') this.named(node.table);
      return node.kind !== 'query' && !('outputs' in node);
    });
  }

  query({ with: common, body, orderBy }: Query, outer: Scopes): Relation {
    this.define(common, outer);
    const result = this.body(body, outer);
    for (const { expression } of orderBy) if (expression.kind === 'column') result.find(expression.name, true);
    return result;
  }

  private define(common: Query['with'], outer: Scopes): void {
    for (const { name, query } of common) {
      this.commonTables.set(name.toLowerCase(), { find: () => 'computed' });
      this.commonTables.set(name.toLowerCase(), this.query(query, outer));
    }
  }

  private body(body: QueryBody, outer: Scopes): Relation {
    if (body.kind === 'query') return this.query(body, outer);
    if (body.kind === 'select') return this.select(body, outer);
    if (body.kind === 'values') return { find: () => 'computed' };
    return [body.left, body.right].map((side) => this.body(side, outer))[0];
  }

  private select({ from, items, where, groupBy, having }: Select, outer: Scopes): Relation {
    const scopes = this.from(from, [], outer);
    const [relations] = scopes;
    this.expressions([items, where, groupBy, having], scopes);
    const starred = relations.filter(({ alias }) =>
      items.some((item) => item.kind === 'star' && (!item.table || isSame(item.table.name, alias))),
    );
    return {
      find: (name, adopts) => {
        for (const item of items) {
          if (item.kind === 'star') continue;
          const column = item.expression.kind === 'column' ? item.expression : undefined;
          if (isSame(item.alias ?? column?.name, name)) return this.operand(item.expression, scopes);
        }
        return first(starred, (each) => each.find(name, false)) ?? (adopts ? starred[0]?.find(name, true) : undefined);
      },
    };
  }

  private from(sources: readonly TableSource[], relations: Relation[], outer: Scopes): Scopes {
    const scopes = [relations, ...outer];
    const add = (source: TableSource, isNeeded: boolean): void => {
      if (source.kind === 'join') {
        add(source.left, isNeeded && source.type !== 'right');
        add(source.right, isNeeded && ['inner', 'right', 'cross'].includes(source.type));
        this.expressions(source.on, scopes);
      } else if (source.kind === 'table') {
        relations.push({
          ...this.named(source.name, isNeeded && outer.length === 0),
          alias: source.alias ?? source.name.name,
        });
      } else if (source.kind === 'derived')
        relations.push({ ...this.query(source.query, scopes), alias: source.alias });
      else relations.push({ alias: 'alias' in source ? source.alias : undefined, find: () => 'computed' });
    };
    for (const source of sources) add(source, true);
    return scopes;
  }

  private named(name: ObjectName, isNeeded = false, isFilled = false): Relation {
    const common = name.schema ? undefined : this.commonTables.get(name.name.toLowerCase());
    const view = common ? undefined : this.viewNamed(name);
    if (view) return { ...this.query(view, []), alias: name.name };
    const table = common ? undefined : this.tableNamed(name);
    if (!table) return common ?? { alias: name.name, find: (_, adopts) => (adopts ? 'computed' : undefined) };
    if (isFilled) this.filled.add(table);
    else this.tables.set(table, isNeeded || this.tables.get(table) === true);
    return {
      alias: name.name,
      find: (column, adopts) => {
        const known = this.slots.find((slot) => slot.table === table && isSame(slot.name, column));
        if (known || !(adopts || table.column(column))) return known;
        return this.slots[this.slots.push({ table, name: column }) - 1];
      },
    };
  }

  private change(change: Change): void {
    this.define(change.with, []);
    const sources = change.kind === 'merge' ? [change.source] : change.kind === 'insert' ? [] : change.from;
    const [[...joined]] = change.kind === 'merge' ? [[]] : this.from(sources, [], []);
    const listed = joined.find(({ alias }) => isSame(alias, change.target.name));
    const target = listed ?? {
      ...this.named(change.target, false, change.kind === 'insert'),
      ...('alias' in change && change.alias && { alias: change.alias }),
    };
    const scopes = change.kind === 'merge' ? this.from(sources, [target], []) : [[target, ...joined]];
    const assign = (column: string | undefined, value: Expression | undefined): void => {
      const slot = column === undefined ? undefined : target.find(column, true);
      if (isSlot(slot)) this.uses.push({ slot, operator: 'assign', other: value && this.operand(value, scopes) });
    };
    if (change.kind === 'insert') {
      const { source } = change;
      if (source.kind !== 'query') return;
      const { body } = source;
      const result = this.query(source, []);
      const items = body.kind === 'select' ? body.items.flatMap((item) => (item.kind === 'star' ? [] : item)) : [];
      const row = body.kind === 'values' ? body.rows[0] : items.map(({ expression }) => expression);
      const columns = change.columns ?? namesByPlace(this.tableNamed(change.target), row, body);
      for (const [position, column] of columns.entries()) {
        const value = row[position];
        const name = items[position]?.alias ?? (value?.kind === 'column' && value.name);
        const found = name ? result.find(name, false) : value;
        const slot = target.find(column, true);
        if (isSlot(slot)) this.uses.push({ slot, operator: 'assign', other: found === 'computed' ? undefined : found });
      }
      return;
    }
    const actions = change.kind === 'merge' ? change.clauses.map(({ action }) => action) : [change];
    for (const action of actions) {
      if (action.kind === 'update') for (const { column, value } of action.assignments) assign(column, value);
      if (action.kind === 'insert')
        for (const [at, column] of (action.columns ?? []).entries()) assign(column, action.values[at]);
    }
    this.expressions(
      change.kind === 'merge'
        ? [change.on, change.clauses]
        : [change.where, change.kind === 'update' && change.assignments],
      scopes,
    );
  }

  private resolve({ table, name }: ColumnReference, scopes: Scopes): ReturnType<Relation['find']> {
    const relations = scopes.flat().filter(({ alias }) => !table || isSame(alias, table.name));
    return first(relations, (each) => each.find(name, false)) ?? first(relations, (each) => each.find(name, true));
  }

  private slot(column: ColumnReference, scopes: Scopes): Slot | undefined {
    const found = this.resolve(column, scopes);
    return isSlot(found) ? found : undefined;
  }

  private operand(node: Expression, scopes: Scopes): Slot | Expression {
    const found = node.kind === 'column' && this.resolve(node, scopes);
    return typeof found === 'object' ? found : node;
  }

  private expressions(tree: unknown, scopes: Scopes): void {
    const note = (node: Expression, operator: Use['operator'], other?: Expression): boolean => {
      const slot = node.kind === 'column' && this.slot(node, scopes);
      if (slot) this.uses.push({ slot, operator, other: other && this.operand(other, scopes) });
      return Boolean(slot);
    };
    const dateParts = new Set<unknown>();
    const noteOperands = (operands: readonly Expression[], type: DataType): void => {
      for (const operand of operands) {
        const slot = operand.kind === 'column' && !dateParts.has(operand) && this.slot(operand, scopes);
        if (slot) this.operands.push([slot, type]);
      }
    };
    walk<Expression | Query>(tree, (node) => {
      if (node.kind === 'query') this.query(node, scopes);
      if (node.kind === 'call' && /^date(add|diff|part|name|trunc)/i.test(node.name.name))
        dateParts.add(node.arguments[0]);
      const call = node.kind === 'call' ? node : undefined;
      if (call && /^(sum|avg|round|abs)$/i.test(call.name.name)) noteOperands(call.arguments, NUMBER);
      if (call && /^(year|month|day|date(part|name|diff))$/i.test(call.name.name))
        noteOperands(call.arguments, DT.dbTimeStamp);
      if (node.kind === 'binary' && '*/'.includes(node.operator)) noteOperands([node.left, node.right], NUMBER);
      if (node.kind === 'column' && !dateParts.has(node) && !node.name.startsWith('$')) this.slot(node, scopes);
      if (node.kind === 'comparison' && !note(node.left, node.operator, node.right))
        note(node.right, MIRRORED[node.operator], node.left);
      if (node.kind === 'isNull') note(node.operand, node.negated ? 'isNotNull' : 'isNull');
      if (node.kind === 'like') note(node.operand, 'like', node.pattern);
      if (node.kind === 'inList') for (const item of node.items) note(node.operand, node.negated ? '<>' : '=', item);
      if (node.kind === 'between' && note(node.operand, '>=', node.low)) note(node.operand, '<=', node.high);
      return node.kind !== 'query';
    });
  }
}
