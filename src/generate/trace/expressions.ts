import { LoadproofError, PackageError } from '../../../model/errors';
import type { DataType } from '../../../model/values/data-type';
import { familyOf } from '../../../model/values/type-family';
import { parseExpression } from '../../../parsers/expression/parse';
import type { Expression, ExpressionOf } from '../../../parsers/expression/syntax';
import { walk } from '../../../parsers/sql/walk';
import type { Lane } from '../plan';
import { around, fixed, otherThanUsual } from '../shapes';
import { type Cell, type Choice, cellsOf, converted, NULL, originOf, type Term, unite, unknown } from '../term';
import { columnsIn, compile, constantsIn } from './compile-expression';
import type { FlowScope } from './scope';
import { probesFor, tellFromVariants } from './variants';

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];

/** The value of an expression for the rows of a lane. It also notes the values at which the expression turns. */
export function expressionTerm(text: string, type: DataType, rows: Lane, scope: FlowScope): Term {
  try {
    const expression = parseExpression(text);
    const term = compile(expression, type, rows, scope);
    // The aims of one expression are kept apart, and this copy is their group.
    const lane = { ...rows };
    walk<Expression>(expression, (node) => {
      if (node.kind === 'binary' && COMPARISONS.includes(node.operator)) noteComparison(node, lane, scope);
      if (node.kind === 'call') noteCall(node, lane, scope);
    });
    if (!scope.lessons.isThorough) return term;
    const probed = { ...term, options: probesFor(expression, rows, scope) };
    tellFromVariants(text, probed, rows, scope);
    return probed;
  } catch (error) {
    if (error instanceof PackageError || error instanceof LoadproofError) return unknown(type);
    throw error;
  }
}

function suggest(cell: Cell, choice: Choice | undefined, lane: Lane, { plan }: FlowScope): void {
  if (!choice) return;
  cell.candidates.unshift(choice);
  plan.aimApart(lane, lane.guards, [cell, choice]);
}

/** The free columns behind some terms, without the switches that say whether a row is there. */
function columnCells(terms: readonly Term[]): Cell[] {
  const cells = terms.flatMap((term) => originOf(term) ?? cellsOf([term]));
  return cells.filter(({ shapes }) => shapes.length > 0);
}

function noteComparison({ left, right, operator }: ExpressionOf<'binary'>, lane: Lane, scope: FlowScope): void {
  const sides = [left, right].map((side) => columnsIn(side, lane));
  if (sides.every((terms) => terms.length > 0)) {
    const [[first], [second]] = sides;
    const isUnited = (operator === '==' || operator === '!=') && unite(first, second);
    const [own, ...others] = columnCells([first, second]);
    if (own && others.length === 0 && !isUnited) scope.plan.watched.add(own);
    for (const [one, other] of [
      [first, second],
      [second, first],
    ]) {
      const cell = originOf(one);
      if (!cell || cellsOf([other]).includes(cell)) continue;
      const same = converted(other, cell.type);
      if (cell.follows) suggest(cell, otherThanUsual(cell), lane, scope);
      else if (!originOf(other)?.follows)
        suggest(cell, (specimen) => specimen.with([[cell, cell.usual]]).value(same), lane, scope);
    }
    return;
  }
  const [measured, limit] = sides[0].length > 0 ? [left, right] : [right, left];
  const isLength = measured.kind === 'call' && measured.name === 'LEN';
  for (const cell of columnCells(sides.flat())) {
    for (const text of constantsIn(limit, scope).flatMap((each) => around(each, cell.type))) {
      const value = isLength ? '1'.repeat(Math.min(Math.max(Number(text) || 0, 0), 300)) : text;
      suggest(cell, fixed(value, cell.type), lane, scope);
    }
  }
}

function noteCall({ name, operands }: ExpressionOf<'call'>, lane: Lane, scope: FlowScope): void {
  for (const cell of operands.length > 0 ? columnCells(columnsIn(operands[0], lane)) : []) {
    if (name === 'ISNULL' || name === 'REPLACENULL') suggest(cell, NULL, lane, scope);
    if (familyOf(cell.type) !== 'text') continue;
    const [, sought] = operands;
    if (!['FINDSTRING', 'REPLACE', 'TOKEN', 'TOKENCOUNT'].includes(name) || sought?.kind !== 'literal') continue;
    const shapes = [2, 3].map((parts): Choice => {
      const text = (index: number): string =>
        Array.from({ length: parts }, (_, at) => index + 10 - at).join(`${sought.value}`);
      return (specimen) => fixed(text(specimen.index), cell.type)?.(specimen) ?? '1';
    });
    cell.shapes.push(...shapes);
    suggest(cell, shapes[0], lane, scope);
  }
}
