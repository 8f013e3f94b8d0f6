import { join } from 'node:path';
import { COPY, SCHEMA } from '../cases/packages';
import { contentsOf } from '../migrate/support';
import { scratchFolder } from '../scratch';
import { loadproof } from './loadproof';

const folder = scratchFolder({
  'Load.dtsx': COPY,
  'export.xml': '<?xml version="1.0"?><SunopsisExport/>',
  'rows.csv': 'a\tb\n1\t2\n',
  'other/rows.csv': 'a\tb\n1\t2\n',
  'empty.case.yaml': '# to do\n',
  'twice.case.yaml': 'package: Load.dtsx\nexpect: {}\nexpect: {}',
  'two.case.yaml': 'package: Load.dtsx\n---\npackage: Load.dtsx',
  'schema.sql': SCHEMA,
  'key.case.yaml':
    'package: Load.dtsx\ngiven: { sql: schema.sql }\nexpect: { tables: { Fact: { rows: [], key: "Id, Name" } } }',
  'pasted.case.yaml': 'name:\u00a0A\npackage: Load.dtsx\nexpect: {}',
});
const typed = (line: string) => loadproof(line.split(' ').map((word) => word.replace('@', join(folder, '/'))));

test.each([
  ['run @Load.dtsx --out --now', 'argument missing'],
  ['run @Load.dtsx --out ', 'argument missing'],
  ['run @Load.dtsx --out @rows.csv/out', 'This is not a folder'],
  ['run @empty.case.yaml', 'loadproof test'],
  ['test @empty.case.yaml', 'The file is empty'],
  ['test @twice.case.yaml', 'Give each key once'],
  ['test @two.case.yaml', 'more than one YAML document'],
  ['test @key.case.yaml', 'write [Id, Name]'],
  ['test @pasted.case.yaml', 'no-break space'],
  ['test --junit @empty.case.yaml', 'would be overwritten'],
  ['test --junit @export.xml', 'would be overwritten'],
  ['test --junit @other', 'not a folder'],
  ['lint --sarif @Load.dtsx @other', 'would be overwritten'],
  ['diff @rows.csv @rows.csv --markdown @other/rows.csv', 'would be overwritten'],
  ['diff @rows.csv @rows.csv --header-row 9', '--header-row'],
  ['compare @Load.dtsx @other', 'two files, or two folders'],
  ['migrate @Load.dtsx --out @out --cases @other', 'No case here'],
  ['serve --port 99999', '65535'],
])('"%s" changes nothing, and says "%s"', async (line, message) => {
  const before = contentsOf(folder);
  const { exitCode, stdout, stderr } = await typed(line);
  expect([exitCode, stdout + stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(contentsOf(folder)).toEqual(before);
});

test('a tab can be typed as \\t, and the text for NULL can be empty', async () => {
  expect((await typed('diff @rows.csv @other/rows.csv --key b --null-text  --separator \\t')).exitCode).toBe(0);
});

test.each(['diff @rows.csv @rows.csv --junit', 'diff @rows.csv @rows.csv --markdown', 'lint @Load.dtsx --sarif'])(
  '"%s" replaces its own earlier report, whatever that is called',
  async (line) => {
    const again = () => typed(`${line} @${line.split('--')[1]}.txt`);
    expect([(await again()).exitCode, (await again()).exitCode]).toEqual([0, 0]);
  },
);

test('a command that stops short leaves no report from before', async () => {
  const reports = scratchFolder({ 'results.xml': '<testsuites/>', 'lint.sarif': '{}' });
  await loadproof(['test', reports, '--junit', join(reports, 'results.xml')]);
  await loadproof(['lint', reports, '--off', 'nope', '--sarif', join(reports, 'lint.sarif')]);
  expect(contentsOf(reports)).toEqual({});
});
