import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { utils, write } from '@e965/xlsx';
import { unzipSync, zipSync } from 'fflate';
import { loadproof } from '../cli/loadproof';
import { database, dtsx, sqlTask } from '../reader/dtsx';
import { scratchFolder } from '../scratch';
import { inMain, scriptTask } from '../script/packages';

const PAST_THE_LIMIT = 201 * 1024 * 1024;
const ENDLESS_QUERY = `CREATE TABLE n (i int); INSERT n VALUES ${Array.from({ length: 1000 }, (_, i) => `(${i})`)};
  SELECT MAX(a.i ^ b.i ^ c.i ^ d.i) FROM n a, n b, n c, n d`;

/** A small zip file whose directory says that its member is large. */
function swollenZip(member: string) {
  const zip = Buffer.from(zipSync({ [member]: new Uint8Array(4) }, { level: 0 }));
  zip.writeUInt32LE(PAST_THE_LIMIT, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

/** A zip file whose headers all say that its member is far smaller than it is. */
function lyingZip(member: string, declared: number) {
  const zip = Buffer.from(zipSync({ [member]: new Uint8Array(100_000) }));
  zip.writeUInt32LE(declared, 22);
  zip.writeUInt32LE(declared, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

/** One byte of its member has changed since it was packed. */
function corruptZip(member: string) {
  const zip = Buffer.from(zipSync({ [member]: Buffer.from(dtsx(sqlTask('Read', 'SELECT 1'))) }, { level: 0 }));
  zip.write('2', zip.indexOf('SELECT 1') + 'SELECT '.length);
  return zip;
}

function workbookWithoutItsSheet() {
  const members = unzipSync(write(utils.book_new(utils.aoa_to_sheet([['a']])), { type: 'buffer' }));
  delete members['xl/worksheets/sheet1.xml'];
  return zipSync(members);
}

const nested = (open: string, inner: string, close: string) => open.repeat(20_000) + inner + close.repeat(20_000);

const folder = scratchFolder({
  'Load.dtsx': dtsx(database(), sqlTask('Read', 'SELECT 1')),
  'rows.csv': 'a\n1\n',
  'endless.sql': ENDLESS_QUERY,
  'endless.case.yaml': 'package: Load.dtsx\ntimeLimit: 1\ngiven: { sql: endless.sql }\nexpect: { status: success }',
  'table.sql': 'CREATE TABLE t (a int)',
  'swollen.ispac': swollenZip('Load.dtsx'),
  'swollen.dacpac': swollenZip('model.xml'),
  'swollen.zip': swollenZip('export.xml'),
  'swollen.xlsx': swollenZip('xl/workbook.xml'),
  'lying.ispac': lyingZip('Load.dtsx', 100),
  'lying.dacpac': lyingZip('model.xml', 100),
  'lying.zip': lyingZip('export.xml', 100),
  'lying.xlsx': lyingZip('xl/workbook.xml', 0),
  'corrupt.ispac': corruptZip('Load.dtsx'),
  'hollow.xlsx': workbookWithoutItsSheet(),
  'backslash.case.yaml': 'package: Load.dtsx\ngiven: { sql: "sql\\01.sql" }\nexpect: { status: success }',
  'large.dtsx': '',
  'large.sql': '',
  'large.csv': '',
  'deep.dtsx': dtsx(nested('<a>', '', '</a>')),
  'deep.sql': `SELECT ${nested('(', '1', ')')}`,
  'deep-blocks.sql': nested('BEGIN ', 'NULL;', 'END;'),
  'long.sql': `SELECT 1${' + 1'.repeat(20_000)}`,
  'deep-script.dtsx': dtsx(scriptTask(inMain(`int a = ${nested('(', '1', ')')};`))),
  'deep.case.yaml': `package: Load.dtsx\ngiven: ${nested('[', '', ']')}`,
});
for (const name of ['large.dtsx', 'large.sql', 'large.csv']) truncateSync(join(folder, name), PAST_THE_LIMIT);

test.each([
  ['run large.dtsx', 'too-large'],
  ['sql large.sql', 'too-large'],
  ['run Load.dtsx --sql table.sql --table t=large.csv', 'too-large'],
  ['run swollen.ispac', 'too-large'],
  ['run swollen.zip', 'too-large'],
  ['sql swollen.dacpac', 'too-large'],
  ['diff rows.csv swollen.xlsx', 'too-large'],
  ['run lying.ispac', 'larger than it declares'],
  ['run lying.zip', 'larger than it declares'],
  ['sql lying.dacpac', 'larger than it declares'],
  ['diff rows.csv lying.xlsx', 'larger than it declares'],
  ['run corrupt.ispac', 'checksum'],
  ['diff rows.csv hollow.xlsx', 'is damaged'],
  ['test backslash.case.yaml', 'character NUL'],
  ['run deep.dtsx', 'too-deep'],
  ['sql deep.sql', 'nested|deep'],
  ['sql long.sql', 'chains more than'],
  ['sql deep-blocks.sql --dialect oracle', 'nested|deep'],
  ['run deep-script.dtsx', 'nested|deep'],
  ['test deep.case.yaml', 'bad-case'],
  ['sql endless.sql --time-limit 0.2', 'time-limit'],
  ['run Load.dtsx --sql endless.sql --time-limit 0.2', 'time-limit'],
  ['test endless.case.yaml', 'time-limit'],
])('%s is refused with %s', async (line, reason) => {
  const argv = line.split(' ').map((word) => word.replace(/[\w-]+\.[\w.]+$/, (name) => join(folder, name)));
  const { exitCode, stdout, stderr } = await loadproof(argv);
  const said = (stdout + stderr).replace(/\S*deep[\w.-]*\.(?:dtsx|sql|yaml)/g, '');
  expect(said).toMatch(new RegExp(reason, 'i'));
  expect(said).not.toContain('internal-error');
  expect(exitCode).toBe(2);
});

test('an expression that is too deep is refused', async () => {
  const { exitCode, stderr } = await loadproof(['eval', nested('(', '1', ')')]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('too-deep')]);
});
