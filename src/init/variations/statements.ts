import type { Package } from '../../../model/package/package';
import { enabledTasks } from '../../../model/package/walk';
import { splitBatches } from '../../../model/sql-batches';
import { parseBatch } from '../../../parsers/sql/parse';
import { quotedName } from '../../../parsers/sql/plain-select';
import type { ObjectName } from '../../../parsers/sql/syntax/name';
import type { StatementBody } from '../../../parsers/sql/syntax/statement';
import { walk } from '../../../parsers/sql/walk';
import { keyOf, type SqlStep } from '../../generate/trace/catalog';
import type { World } from '../../generate/world';
import type { Variation } from '../variation';

/** The tables that are created or dropped only under an IF. */
function guardedTables(sql: string): ObjectName[] {
  const names: ObjectName[] = [];
  walk<StatementBody>(
    splitBatches(sql).map(({ text }) => parseBatch(text).statements),
    (outer) => {
      if (outer.kind !== 'if') return true;
      walk<StatementBody>(outer, (node) => {
        if (node.kind === 'createTable') names.push(node.name);
        if (node.kind === 'drop' && node.what === 'table') names.push(...node.names);
      });
      return false;
    },
  );
  return names.filter(({ name }) => !name.startsWith('#'));
}

function writtenBy({ references, database }: SqlStep): string[] {
  return (references?.writes ?? []).map((name) => keyOf(name, database));
}

/**
 * Loads of one Execute SQL Task alone: where a later statement would hide what it did, and without the tables that it
 * looks for.
 */
export function statementsAlone(model: Package, { steps = {} }: World): Variation[] {
  const inOrder = Object.values(steps);
  return enabledTasks(model).flatMap(({ path, name }): Variation[] => {
    const step = steps[path];
    if (!step?.references || !/\b(if|where)\b/i.test(step.sql)) return [];
    const alone = (label: string, given: Variation['given']): Variation => ({
      name: `${name} ${label}`,
      only: path,
      given,
      isAboutRows: true,
      isTelling: ({ status, tasks }) => status === 'success' && tasks.some((task) => task.path === path),
    });
    const emptying = inOrder.slice(inOrder.indexOf(step) + 1).filter(({ sql }) => /\b(delete|truncate)\b/i.test(sql));
    const isHidden = emptying.flatMap(writtenBy).some((table) => writtenBy(step).includes(table));
    const guarded = [...new Set(guardedTables(step.sql).map(quotedName))];
    const sql = guarded.map((table) => ({ database: step.database, text: `DROP TABLE IF EXISTS ${table}` }));
    const listing = quotedName({ database: step.database, schema: 'INFORMATION_SCHEMA', name: 'TABLES' });
    const queries = { 'those that exist': `SELECT TABLE_SCHEMA, TABLE_NAME FROM ${listing}` };
    return [
      ...(isHidden ? [alone('alone', {})] : []),
      ...(sql.length > 0 ? [{ ...alone('alone, before its tables exist', { sql }), queries }] : []),
    ];
  });
}
