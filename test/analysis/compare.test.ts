import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadproof } from '../cli/loadproof';
import { ExportBuilder } from '../odi/export-builder';
import { database, dtsx, sqlTask, task } from '../reader/dtsx';
import { scratchFolder } from '../scratch';
import { committed, copyOfSample, edit, git, regression, SAMPLES, sample } from './support';

const compare = async (...args: string[]) => {
  const { exitCode, stdout } = await loadproof(['compare', ...args, '--json']);
  return { exitCode, ...JSON.parse(stdout) };
};

function twoFiles(before: string, now: string) {
  const folder = scratchFolder({ 'old/Load.dtsx': before, 'new/Load.dtsx': now });
  return ['old', 'new'].map((side) => join(folder, side, 'Load.dtsx'));
}

test("a revision is compared with the working copy on the package's case", async () => {
  const folder = committed(copyOfSample('range-lookup'));
  const file = join(folder, 'LoadCarSales.dtsx');
  expect(await compare('HEAD', file)).toMatchObject({ exitCode: 0, packages: [{ status: 'same', changes: [] }] });
  writeFileSync(file, readFileSync(regression(SAMPLES.range)));
  const { exitCode, packages } = await compare('HEAD', file, '--cases', folder);
  expect(exitCode).toBe(1);
  expect(packages[0].trials).toMatchObject([
    { inputs: expect.stringContaining('range-lookup.case.yaml'), status: 'different' },
  ]);
  expect(packages[0].trials[0].differences.map(({ title }) => title)).toEqual([
    'table Cars.dbo.FactCarSales',
    'table Cars.dbo.UnbandedSales',
  ]);
  expect(await compare('no-such-branch', file)).toMatchObject({ exitCode: 2, error: { code: 'unknown-revision' } });
});

test('with no case, both versions run on generated rows', async () => {
  const [before, now] = twoFiles(...[sample, regression].map((find) => readFileSync(find(SAMPLES.range), 'utf8')));
  const { packages } = await compare(before, now);
  expect(packages[0].trials).toMatchObject([{ inputs: expect.stringContaining('generated'), status: 'different' }]);
});

test('a revision brings its own project files, and a folder shows what came and went', async () => {
  const manager = database().replace(
    '<DTS:ConnectionManager ',
    '<DTS:ConnectionManager xmlns:DTS="www.microsoft.com/SqlServer/Dts" ',
  );
  const load = dtsx(sqlTask('Clear', 'DELETE t'));
  const folder = committed(
    scratchFolder({
      'etl/Dw.conmgr': manager,
      'etl/Load.dtsx': load,
      'etl/Gone.dtsx': load.replace('"Load"', '"Gone"'),
    }),
  );
  edit(join(folder, 'etl/Dw.conmgr'), 'Catalog=Dw', 'Catalog=Test');
  rmSync(join(folder, 'etl/Gone.dtsx'));
  const changes = [
    {
      where: 'Project.ConnectionManagers[Dw]',
      message: 'connection string: the initial catalog went from "Dw" to "Test"',
    },
  ];
  expect((await compare('HEAD', join(folder, 'etl/Load.dtsx'), '--no-run')).packages).toMatchObject([{ changes }]);
  expect((await compare('HEAD', folder, '--no-run')).packages).toMatchObject([
    { name: 'Gone', status: 'removed' },
    { changes },
  ]);
});

test('a change inside a task that cannot be read is never called the same', async () => {
  const [before, now] = twoFiles(...['1', '2'].map((Level) => dtsx(task('Zip', 'Acme.Zip', { Level }))));
  expect(await compare(before, now)).toMatchObject({ exitCode: 2, packages: [{ status: 'unknown' }] });
  expect((await compare(before, before)).exitCode).toBe(0);
});

test('a mistyped file is not taken for a revision', async () => {
  expect(await compare('Old.dtsx', sample(SAMPLES.range))).toMatchObject({
    exitCode: 2,
    error: { code: 'missing-file' },
  });
});

test("in Markdown, a package's text cannot leave its code block", async () => {
  const hostile = "SELECT '\n```\n@everyone <img src=x>\n````'";
  const files = twoFiles(...['SELECT 1', hostile].map((sql) => dtsx(database(), sqlTask('[a](http://b)', sql))));
  const { stdout } = await loadproof(['compare', ...files, '--markdown', '--no-run']);
  const [heading, inside, rest] = stdout.split(/^`{5}.*$/m);
  expect([heading, inside, rest.trim()]).toEqual([
    expect.stringMatching(/^### ` .* ` differs\s+$/),
    expect.stringMatching(/^\+ +@everyone/m),
    '',
  ]);
});

test('as a diff driver it names the path, and never stops git', async () => {
  const [before, now] = twoFiles(...['SELECT 1', 'SELECT 2'].map((sql) => dtsx(database(), sqlTask('Ask', sql))));
  const drive = (old: string, id: string) =>
    loadproof(['compare', '--git-diff', 'etl/Load.dtsx', old, id, '100644', now, 'b2', '100644']);
  expect(await drive(before, 'a1')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^etl\/Load.dtsx differs[\s\S]*\+ SELECT 2/),
  });
  expect(await drive('/dev/null', '.')).toMatchObject({ exitCode: 0, stdout: 'etl/Load.dtsx was added\n' });
  writeFileSync(before, '<broken');
  expect(await drive(before, 'a1')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('could not be compared'),
  });
});

const asking = (sql: string) => dtsx(database(), sqlTask('Ask', sql));

test('a file that was renamed or deleted is told', async () => {
  const folder = committed(scratchFolder({ 'Load.dtsx': asking('SELECT 1') }));
  renameSync(join(folder, 'Load.dtsx'), join(folder, 'Night.dtsx'));
  expect(await compare('HEAD', folder)).toMatchObject({
    exitCode: 1,
    packages: [{ changes: [{ message: 'its file was "Load.dtsx"' }], trials: [] }],
  });
  expect(await compare('HEAD', join(folder, 'Load.dtsx'))).toMatchObject({
    exitCode: 1,
    packages: [{ status: 'removed' }],
  });
  expect(await compare('HEAD', join(folder, 'Never.dtsx'))).toMatchObject({ error: { code: 'missing-file' } });
});

test('a file that cannot be read stops no other, and counts only once it changes', async () => {
  const folder = committed(scratchFolder({ 'Load.dtsx': asking('SELECT 1'), 'Bad.dtsx': '<' }));
  expect(await compare('HEAD', folder)).toMatchObject({ exitCode: 0, packages: [{ status: 'same' }] });
  writeFileSync(join(folder, 'Load.dtsx'), '<broken');
  expect(await compare('HEAD', folder)).toMatchObject({
    exitCode: 2,
    packages: [{ status: 'unknown', unread: [expect.stringMatching(/^The new version cannot be read/)] }],
  });
});

test('three dots after a branch leave out what it has gained since', async () => {
  const folder = committed(scratchFolder({ 'Load.dtsx': asking('SELECT 1') }));
  git(folder, 'checkout', '-q', '-b', 'trunk');
  edit(join(folder, 'Load.dtsx'), 'SELECT 1', 'SELECT 2');
  git(folder, 'commit', '-q', '-a', '-m', 'Move on');
  git(folder, 'checkout', '-q', '-');
  expect((await compare('trunk', folder, '--no-run')).exitCode).toBe(1);
  expect((await compare('trunk...', folder, '--no-run')).exitCode).toBe(0);
});

test('an edit to a custom ODI module in another file is never called the same', async () => {
  const load = new ExportBuilder()
    .table('SRC.EMP', ['ID NUMBER(9)'])
    .table('DW.DIM', ['ID NUMBER(9)'])
    .mapping('Load', {
      EMP: { table: 'SRC.EMP' },
      DIM: { table: 'DW.DIM', from: ['EMP'], attributes: { ID: 'EMP.ID' }, module: 'HR.IKM Ours' },
    });
  const module = new ExportBuilder();
  module.procedure('IKM Ours', [{ sql: 'DELETE FROM DIM' }], 'KI');
  const folder = committed(scratchFolder({ 'load.xml': String(load), 'module.xml': String(module) }));
  expect((await compare('HEAD', folder)).exitCode).toBe(0);
  edit(join(folder, 'module.xml'), 'DELETE FROM', 'DROP TABLE');
  expect(await compare('HEAD', folder)).toMatchObject({ exitCode: 2, packages: [{ status: 'unknown' }] });
});
