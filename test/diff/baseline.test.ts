import { readFileSync } from 'node:fs';
import { diff, scratchFiles } from './support';

const file = scratchFiles();
const left = file('sales.csv', 'Id,Name\n1,ann\n2,bob\n3,cy\n');
const against = (right, baseline, ...options) =>
  diff(left, file('right.csv', right), '--key', 'Id', '--baseline', baseline, ...options);
const entry = (more) =>
  file(
    'rule.yaml',
    `version: 1\naccepted:\n  # Mine.\n  - { table: sales, column: name, cause: case, reason: Known${more} }\n`,
  );

test('what was accepted passes, and only that', async () => {
  const baseline = file('new.yaml');
  const known = 'Id,Name,Extra\n1,ANN,\n2,bob,\n2,bob,\n';
  expect(await against(known, baseline, '--accept', 'Ticket: 12', '--expires', '2999-01-01')).toMatchObject({
    exitCode: 0,
  });
  expect(readFileSync(baseline, 'utf8')).not.toMatch(/\b(ann|bob|cy)\b/i);
  expect(await against(known, baseline)).toMatchObject({ exitCode: 0, changed: 1, added: 1, removed: 1 });
  for (const worse of [known.replace('ANN', 'Ann'), `${known}2,bob,\n`, `${known}3,CY,\n`]) {
    const { exitCode, tables } = await against(worse, baseline);
    expect(exitCode).toBe(1);
    expect(tables[0].differences.filter(({ accepted }) => !accepted)).toMatchObject([{ count: 1 }]);
  }
});

test('an entry with no rows takes in its whole cause, until it expires', async () => {
  const right = 'Id,Name\n1,ANN\n2,BOB\n3,cy\n';
  expect(await against(right, entry(''))).toMatchObject({ exitCode: 0 });
  expect(await against(right.replace('cy', 'x'), entry(''))).toMatchObject({ exitCode: 1 });
  expect(await against(right, entry(', expires: 2020-01-01'))).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('expired on 2020-01-01'),
  });
  expect((await against('Id,Name\n1,ann\n2,bob\n3,cy\n', entry(''))).output).toContain('matches nothing');
});

test('accepting keeps what the file held', async () => {
  await against('Id,Name\n1,ANN\n', entry(''), '--accept', 'Gone');
  expect(readFileSync(file('rule.yaml'), 'utf8')).toMatch(/# Mine.*Known.*Gone/s);
});

test.each([
  'version: 2\naccepted: []',
  'version: 1\naccepted:\n  - { table: sales, cause: added }',
  'version: 1\naccepted:\n  - { table: sales, cause: case, reason: x }',
  '<<<<<<< HEAD\n',
])('the baseline %j is refused, and left as it is', async (text) => {
  expect(await against('Id,Name\n', file('bad.yaml', text), '--accept', 'x')).toMatchObject({ exitCode: 2 });
  expect(readFileSync(file('bad.yaml'), 'utf8')).toBe(text);
});

test('a missing baseline is an error', async () => {
  expect(await against('Id,Name\n', file('none.yaml'))).toMatchObject({ error: { code: 'missing-file' } });
});
