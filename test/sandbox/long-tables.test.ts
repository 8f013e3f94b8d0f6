import fs from 'node:fs';
import fc from 'fast-check';
import { Sandbox } from '../../emulator/sandbox/sandbox';
import { concatBatches } from '../../emulator/sandbox/storage/batches';
import { Duck } from '../../emulator/sandbox/storage/duck';
import { RowFile } from '../../emulator/sandbox/storage/row-file';
import { RowStore } from '../../emulator/sandbox/storage/row-store';
import { DEFAULT_COLLATION } from '../../emulator/sandbox/types/collation';
import { fromDataType, valueImporter } from '../../emulator/sandbox/types/data-types';
import { Decimal } from '../../model/values/decimal';
import { anyColumn } from '../support/any-column';

test('rows read back from a file as they do from DuckDB', async () => {
  const duck = new Duck();
  const check = async ({ type: dataType, values }, asOracleNumber) => {
    const type =
      asOracleNumber && dataType.kind === 'numeric' ? { kind: 'number' } : fromDataType(dataType, DEFAULT_COLLATION);
    const batch = { length: values.length, columns: [values.map(valueImporter(dataType))] };
    const file = new RowFile(duck.temporaryFile, [type]);
    file.append(batch);
    const { columns } = await RowStore.of(duck, [{ sql: 'a', type }], batch).read('true');
    expect(concatBatches(file.batches([0]), 1).columns[0]).toEqual(columns[0]);
  };
  await fc.assert(fc.asyncProperty(anyColumn(3), fc.boolean(), check), { seed: 1, numRuns: 200 });
  duck.close();
});

test('a tiny table gives its values as they are stored, whichever way it is read', async () => {
  const sandbox = await Sandbox.open();
  await sandbox.runScript('CREATE TABLE t (amount decimal(9, 2), half nvarchar(9))');
  const database = sandbox.connect();
  const load = await database.load('t', { columns: ['amount', 'half'], keepNulls: true });
  await load.write({ length: 1, columns: [[Decimal.parse('1.5')], ['\ud83d']] });
  await load.commit();
  const { results } = await database.execute('SELECT * FROM t; SELECT * FROM t ORDER BY amount');
  expect(results.map(({ rows }) => rows[0].map(String))).toEqual(Array(2).fill(['1.50', '\ufffd']));
  await sandbox.close();
});

describe('a table too long to keep in memory unasked', () => {
  const PADDING = Array.from({ length: 48 }, (_, index) => `p${index} bit`);
  const [BUFFER, ROWS] = [5000, 50_100];
  const ids = (count) => Array.from({ length: count }, (_, index) => index);
  let sandbox: Sandbox;
  let appended: jest.SpyInstance;
  afterEach(async () => {
    jest.restoreAllMocks();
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

  /** The disk takes a few more bytes, and is then full. */
  function fillDisk() {
    const { writeSync } = fs;
    return jest
      .spyOn(fs, 'writeSync')
      .mockImplementationOnce((file, bytes, offset, _, position) => writeSync(file, bytes, offset, 3, position))
      .mockImplementation(() => {
        throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
      });
  }

  test('says when the temporary folder is full, and loses only the statement that failed', async () => {
    const { database, values } = await loaded('PRIMARY KEY');
    await database.execute(
      `CREATE TABLE more (id int); INSERT more SELECT value FROM GENERATE_SERIES(0, ${BUFFER - 1})`,
    );
    const insert = `BEGIN TRY INSERT t (id) SELECT id + ${ROWS} FROM more END TRY BEGIN CATCH END CATCH`;
    const disk = fillDisk();
    for (const sql of [insert, 'SELECT id FROM t'])
      await expect(database.execute(sql)).rejects.toMatchObject({ code: 'no-room' });
    disk.mockRestore();
    expect((await values('SELECT id FROM t')).join()).toBe(ids(ROWS).join());
    await database.execute(insert);
    expect((await values('SELECT id FROM t')).join()).toBe(ids(ROWS + BUFFER).join());
  });

  test('needs no temporary folder to roll back', async () => {
    const { database, values } = await loaded();
    await database.execute(`SELECT id, name INTO copy FROM t; ALTER TABLE copy ADD ${PADDING}`);
    await database.execute('BEGIN TRAN; DELETE copy WHERE id >= 40000');
    fillDisk();
    await database.execute('ROLLBACK');
    expect(await values('SELECT COUNT(*) FROM copy')).toEqual([ROWS]);
  });

  test('cannot be read from its file once the sandbox has closed', async () => {
    await loaded();
    const { rows } = await sandbox.scanTable('t');
    await sandbox.close();
    expect(() => [...rows]).toThrow('The sandbox has been closed');
  });

  test('counts the rows in its file when all are deleted, and gets them back on a rollback', async () => {
    const { database, values } = await loaded();
    expect(await values('BEGIN TRAN; DELETE t; SELECT @@ROWCOUNT')).toEqual([ROWS]);
    await database.execute('ROLLBACK');
    expect((await values('SELECT id FROM t')).join()).toBe(ids(ROWS).join());
  });
});
