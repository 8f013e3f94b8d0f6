import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { utils, write } from '@e965/xlsx';

// Runs the built command with a small heap. Build first.

const MAIN = join(__dirname, '../dist/src/cli/bin.js');
const ROWS = 1_500_000;
const folder = mkdtempSync(join(tmpdir(), 'loadproof-heap-'));

beforeAll(() => {
  const lines = Array.from({ length: ROWS }, (_, id) => `${id},1,Customer number ${id}\r\n`);
  writeFileSync(join(folder, 'many.csv'), `Id,Kind,Name\r\n${lines.join('')}`);
  writeFileSync(join(folder, 'schema.sql'), 'CREATE TABLE Many (Id int, Kind int, Name nvarchar(40))');
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const loadModule = (flow) => `
  import * as r from 'loadproof/runtime';
  const columns = { Id: r.DT.i4, Kind: r.DT.i4, Name: r.DT.wstr(40) };
  const file = { name: 'many', connectionString: 'many.csv', columns: Object.keys(columns), namesInFirstRow: true };
  const connection = { name: 'Shop', provider: 'oledb', connectionString: 'Initial Catalog=Shop' };
  const read = (flow, name = 'Read') => r.flatFileSource(flow, name, { connection: file, columns }).output;
  const store = (flow) =>
    r.databaseDestination(read(flow), 'Store', { connection, table: 'Many', columns: r.sameNames('Id', 'Kind', 'Name') });
  export default r.definePackage({
    name: 'Heap',
    connections: () => ({ connection }),
    async run(task) {
      for (const build of [${flow}]) await task.step('Flow', (task) => r.dataFlow(task, build));
    },
  });`;

const withHeap = (megabytes, ...words) =>
  spawnSync(process.execPath, [`--max-old-space-size=${megabytes}`, MAIN, ...words], { cwd: folder, encoding: 'utf8' });

function run(megabytes, flow, ...options) {
  writeFileSync(join(folder, 'load.ts'), loadModule(flow));
  const words = ['run', 'load.ts', '--files', '.', '--sql', 'schema.sql', '--json', ...options];
  const { status, stdout } = withHeap(megabytes, ...words);
  return { status, error: stdout && JSON.parse(stdout).error };
}

const HOLDERS = {
  Sort: `(flow) => r.sort(read(flow), 'Sort', { keys: [{ column: 'Name' }] })`,
  Aggregate: `(flow) => r.aggregate(read(flow), 'Aggregate', {
    outputs: { output: { Name: { operation: 'group', from: 'Name', type: columns.Name } } } })`,
  Lookup: `store, (flow) => r.lookup(read(flow), 'Lookup', {
    connection, sql: 'select * from Many', join: { Id: 'Id' }, columns: { Found: { from: 'Name', type: columns.Name } } })`,
  Join: `(flow) => r.mergeJoin([read(flow), read(flow, 'Again')], 'Join', {
    join: 'inner', keys: [{ left: 'Kind', right: 'Kind' }], left: { Id: 'Id' }, right: { Name: 'Name' } })`,
  Recordset: `(flow) => r.recordsetDestination(read(flow), 'Recordset', { columns: ['Id', 'Name'], into() {} })`,
};

describe.each([72, 128])('with a heap of %i MB', (megabytes) => {
  test.each(Object.entries(HOLDERS))('%s stops with a clear message', (name, flow) => {
    expect(run(megabytes, flow)).toMatchObject({
      status: 2,
      error: {
        code: 'out-of-memory',
        where: expect.stringContaining(name),
        hint: expect.stringContaining(`--max-old-space-size=${megabytes * 2}`),
      },
    });
  });
});

test('a sort stops when its rows fit and their sort keys do not', () => {
  expect(run(360, HOLDERS.Sort)).toMatchObject({
    status: 2,
    error: { code: 'out-of-memory', message: expect.stringContaining(`${ROWS} rows`) },
  });
});

test.each([
  [72, "WHILE 1 = 1 PRINT REPLICATE('a', 4000)", 'out-of-memory'],
  [2048, "DECLARE @a varchar(max) = 'a'; WHILE 1 = 1 SET @a += @a", 'too-large'],
  [72, 'WHILE 1 = 1 DECLARE @a int', 'sql-loop-limit'],
])('with a heap of %i MB, %s stops with %s', (megabytes, sql, code) => {
  writeFileSync(join(folder, 'endless.sql'), sql);
  const { status, stdout } = withHeap(megabytes, 'sql', 'endless.sql', '--json');
  expect([status, stdout]).toEqual([2, expect.stringContaining(code)]);
});

test('given rows stream into a table', () => {
  expect(run(72, '', '--table', 'Many=many.csv')).toEqual({ status: 0, error: undefined });
});

describe('a case with a heap of 72 MB', () => {
  function testCase(given, expected, ...options) {
    writeFileSync(join(folder, 'load.ts'), loadModule(''));
    writeFileSync(join(folder, 'a.case.yaml'), `package: load.ts\ngiven: { ${given} }\nexpect: { ${expected} }`);
    const { status, stdout } = withHeap(72, 'test', 'a.case.yaml', '--json', ...options);
    return { status, code: JSON.parse(stdout).cases[0].error?.code };
  }
  const LOADED = 'sql: schema.sql, tables: { Many: many.csv }';

  test('records a large table, and compares it in any order', () => {
    expect(testCase(LOADED, 'tables: { Many: recorded.csv }', '--update').status).toBe(0);
    const [header, ...lines] = readFileSync(join(folder, 'recorded.csv'), 'utf8').trimEnd().split('\n');
    writeFileSync(join(folder, 'recorded.csv'), [header, ...lines.reverse()].join('\n'));
    expect(testCase(LOADED, 'tables: { Many: recorded.csv }').status).toBe(0);
    writeFileSync(join(folder, 'recorded.csv'), [header, ...lines.slice(1)].join('\n'));
    expect(testCase(LOADED, 'tables: { Many: recorded.csv }').status).toBe(1);
  }, 120_000);

  test('stops when the keys of its rows do not fit', () => {
    const given =
      "sql: { text: 'CREATE TABLE Many (Id int, Kind int, Name nvarchar(40) UNIQUE)' }, tables: { Many: many.csv }";
    expect(testCase(given, 'status: success')).toEqual({ status: 2, code: 'out-of-memory' });
  });

  test('stops before a workbook that would not fit', () => {
    const rows = Array.from({ length: 200_000 }, (_, id) => [id, 1, `Customer number ${id}`]);
    const book = utils.book_new(utils.aoa_to_sheet([['Id', 'Kind', 'Name'], ...rows], { dense: true }));
    writeFileSync(join(folder, 'many.xlsx'), write(book, { type: 'buffer' }));
    const given = 'sql: schema.sql, tables: { Many: many.xlsx }';
    expect(testCase(given, 'status: success')).toEqual({ status: 2, code: 'out-of-memory' });
  });

  test('stops before rows written in place that would not fit', () => {
    const given = `sql: schema.sql, tables: { Many: [${'{ Id: 1, Kind: 2 }, '.repeat(100_000)}] }`;
    expect(testCase(given, 'status: success')).toEqual({ status: 2, code: 'out-of-memory' });
  });
});

test('a file streams into a table, and --out streams it back', () => {
  const out = mkdtempSync(join(tmpdir(), 'loadproof-heap-out-'));
  try {
    expect(run(72, 'store', '--out', out)).toEqual({ status: 0, error: undefined });
    expect(readFileSync(join(out, 'tables/Shop.dbo.Many.csv'), 'utf8').trimEnd().split('\n')).toHaveLength(ROWS + 1);
  } finally {
    rmSync(out, { recursive: true });
  }
});
