import fc from 'fast-check';
import { type DataType, DT } from '../../model/values/data-type';
import { DateTime } from '../../model/values/date-time';
import { Decimal } from '../../model/values/decimal';
import type { Value } from '../../model/values/value';
import { compareTables } from '../../src/diff/compare-tables';
import { formatDiff } from '../../src/diff/format-diff';
import { isEqual } from '../../src/diff/table-diff';

const table = (types: Record<string, DataType>, rows: Value[][]) => ({
  columns: Object.entries(types).map(([name, type]) => ({ name, type })),
  rows,
});
const people = (rows: Value[][]) => table({ Id: DT.i4, Name: DT.nText }, rows);

test.each<[DataType, Value, DataType, Value, boolean]>([
  [DT.i4, 500, DT.cy, Decimal.parse('500.0000'), true],
  [DT.bool, true, DT.i4, 1, true],
  [DT.dbDate, DateTime.parse('2021-04-05'), DT.dbTimeStamp, DateTime.parse('2021-04-05'), true],
  [DT.numeric(38, 19), Decimal.parse('0.1000000000000000001'), DT.r8, 0.1, false],
  [DT.dbTime2(7), DateTime.parse('10:00:00.0000001'), DT.dbTime2(7), DateTime.parse('10:00'), false],
  [DT.nText, '', DT.nText, null, false],
  [DT.nText, 'a ', DT.nText, 'a', false],
  [DT.nText, 'A', DT.nText, 'a', false],
  [DT.nText, '1.0', DT.nText, '1', false],
])('pair %# of values', async (leftType, left, rightType, right, equal) => {
  expect(isEqual(await compareTables(table({ V: leftType }, [[left]]), table({ v: rightType }, [[right]])))).toBe(
    equal,
  );
});

test('NULL keys pair, and equal rows under a repeated key cancel first', async () => {
  const left = people([
    [null, 'a'],
    [1, 'x'],
    [1, 'y'],
    [2, 'gone'],
  ]);
  const right = people([
    [1, 'y'],
    [1, 'z'],
    [null, 'b'],
    [3, ''],
  ]);
  const diff = await compareTables(left, right, { key: ['id'] });
  expect(formatDiff(diff, { left: 'expected', right: 'actual' })).toEqual([
    'rows: 2 changed, 1 only expected, 1 only actual, 1 same',
    '  row      column  expected  actual',
    '  Id=1     Name    x         z',
    '  Id=NULL  Name    a         b',
    '                 Id  Name',
    '  only actual    3   ""',
    '  only expected  2   gone',
  ]);
});

test('schema differences are listed, except in ignored columns', async () => {
  const left = table({ A: DT.i4, B: DT.i4, Stamp: DT.i4 }, []);
  const right = table({ A: DT.nText, C: DT.i4 }, []);
  const { schema } = await compareTables(left, right, { ignore: ['stamp'] });
  expect(schema.map(({ kind, column }) => `${kind} ${column}`)).toEqual(['type A', 'onlyLeft B', 'onlyRight C']);
  await expect(compareTables(left, right, { ignore: ['Stmp'] })).rejects.toMatchObject({
    place: { hint: 'Did you mean "Stamp"?' },
  });
});

test('planted changes come back exactly, with a key and without', async () => {
  const fates = fc.array(fc.constantFrom('same', 'changed', 'removed', 'added'), { maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(fates, async (planted) => {
      const left = people(planted.flatMap((fate, id) => (fate === 'added' ? [] : [[id, 'old']])));
      const right = people(
        planted.flatMap((fate, id) => (fate === 'removed' ? [] : [[id, fate === 'changed' ? null : 'old']])).reverse(),
      );
      const [same, changed, removed, added] = ['same', 'changed', 'removed', 'added'].map(
        (fate) => planted.filter((each) => each === fate).length,
      );
      expect(await compareTables(left, right, { key: ['Id'] })).toMatchObject({ same, changed, removed, added });
      expect(await compareTables(left, right)).toMatchObject({
        same,
        changed: 0,
        removed: removed + changed,
        added: added + changed,
      });
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('rows that can be read only once are still compared', async () => {
  const once = (name: string) => ({ ...people([]), rows: [[1, name]].values() });
  expect(await compareTables(once('Ann'), once('Bob'), { key: ['Id'] })).toMatchObject({ changed: 1, same: 0 });
});
