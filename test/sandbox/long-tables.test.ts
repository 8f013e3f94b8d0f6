import fc from 'fast-check';
import { Sandbox } from '../../emulator/sandbox/sandbox';
import { concatBatches } from '../../emulator/sandbox/storage/batches';
import { Duck } from '../../emulator/sandbox/storage/duck';
import { RowFile } from '../../emulator/sandbox/storage/row-file';
import { RowStore } from '../../emulator/sandbox/storage/row-store';
import { DEFAULT_COLLATION } from '../../emulator/sandbox/types/collation';
import { fromDataType, valueImporter } from '../../emulator/sandbox/types/data-types';
import { anyColumn } from '../support/any-column';

test('rows read back from a file as they do from DuckDB', async () => {
  const duck = new Duck();
  const check = async ({ type: dataType, values }, asOracleNumber) => {
    const type =
      asOracleNumber && dataType.kind === 'numeric' ? { kind: 'number' } : fromDataType(dataType, DEFAULT_COLLATION);
    const batch = { length: values.length, columns: [values.map(valueImporter(dataType))] };
    const file = new RowFile(duck.temporaryFile(), [type]);
    file.append(batch);
    const { columns } = await RowStore.of(duck, [{ sql: 'a', type }], batch).read('true');
    expect(concatBatches(file.batches([0]), 1).columns[0]).toEqual(columns[0]);
  };
  await fc.assert(fc.asyncProperty(anyColumn(3), fc.boolean(), check), { seed: 1, numRuns: 200 });
  duck.close();
});

describe('a table too long to keep in memory unasked', () => {
  const PADDING = Array.from({ length: 48 }, (_, index) => `p${index} bit`);
  const [BUFFER, ROWS] = [5000, 50_100];
  const ids = (count) => Array.from({ length: count }, (_, index) => index);
  let sandbox: Sandbox;
  let appended: jest.SpyInstance;
  afterEach(async () => {
    appended.mockRestore();
    await sandbox.close();
  });

  async function loaded(key = '', order = ids(ROWS)) {
    appended = jest.spyOn(Duck.prototype, 'append');
    sandbox = await Sandbox.open();
    await sandbox.runScript(`CREATE TABLE t (id int ${key}, name varchar(9), ${PADDING})`);
    const database = sandbox.connect();
    const options = { keepIdentity: false, keepNulls: true, checkConstraints: true, fireTriggers: false };
    const load = await database.load('t', { columns: ['id', 'name'], ...options });
    for (let start = 0; start < ROWS; start += BUFFER) {
      const part = order.slice(start, start + BUFFER);
      await load.write({ length: part.length, columns: [part, part.map((id) => `n${id}`)] });
    }
    await load.commit();
    const values = async (sql) => (await database.execute(sql)).results[0].rows.map(([value]) => value);
    return { database, values };
  }
  const rowsInDuck = () => appended.mock.calls.reduce((sum, [, , { length }]) => sum + length, 0);

  test.each(['', 'PRIMARY KEY'])('is scanned from its file, until a query needs it: %s', async (key) => {
    const { database, values } = await loaded(key);
    await database.describe('t');
    expect((await values('SELECT name, id FROM t')).join()).toBe(
      ids(ROWS)
        .map((id) => `n${id}`)
        .join(),
    );
    expect(await values('SELECT COUNT(*) FROM (VALUES (1), (2)) x (a)')).toEqual([2]);
    expect(rowsInDuck()).toBeLessThan(ROWS - BUFFER);
    expect(await values('SELECT COUNT(DISTINCT name) FROM t')).toEqual([ROWS]);
    expect(rowsInDuck()).toBe(ROWS);
  });

  test('is read in the order of its key', async () => {
    const { values } = await loaded('PRIMARY KEY', [...ids(ROWS).slice(1), 0]);
    expect((await values('SELECT id FROM t')).join()).toBe(ids(ROWS).join());
  });

  test('does not change under a reader', async () => {
    const { database, values } = await loaded();
    const { batches } = await database.query('SELECT id FROM t');
    await database.execute('INSERT t (id) VALUES (-1); SELECT id INTO copy FROM t; DELETE t WHERE id > 50000');
    const read = [];
    for await (const { columns } of batches) read.push(...columns[0]);
    expect(read.join()).toBe(ids(ROWS).join());
    expect(await values('SELECT COUNT(*) FROM t UNION ALL SELECT COUNT(*) FROM copy')).toEqual([50_002, ROWS + 1]);
  });

  test('counts the rows in its file when all are deleted, and gets them back on a rollback', async () => {
    const { database, values } = await loaded();
    expect(await values('BEGIN TRAN; DELETE t; SELECT @@ROWCOUNT')).toEqual([ROWS]);
    await database.execute('ROLLBACK');
    expect((await values('SELECT id FROM t')).join()).toBe(ids(ROWS).join());
  });
});
