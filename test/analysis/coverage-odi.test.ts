import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadproof } from '../cli/loadproof';
import { ExportBuilder } from '../odi/export-builder';
import { scratchFolder } from '../scratch';

function caseOn(ids: number[], attributes = {}) {
  const builder = new ExportBuilder()
    .table('SRC.EMP', ['ID NUMBER(9) NN'])
    .table('DW.STAFF', ['ID NUMBER(9) PK', 'SID NUMBER(9)'])
    .sequence('NATIVE', 'DW')
    .mapping('Load', {
      EMP: { table: 'SRC.EMP' },
      'WORK:EXPRESSION': { from: ['EMP'], attributes: { SID: '7', ...attributes } },
      'BIG:FILTER': { from: ['WORK'], properties: { FILTER_CONDITION: 'EMP.ID > 10' } },
      STAFF: {
        table: 'DW.STAFF',
        from: ['BIG'],
        module: 'IKM Oracle Incremental Update',
        attributes: { ID: 'EMP.ID', SID: 'WORK.SID' },
      },
    });
  const saved = {
    package: 'export.xml',
    given: { tables: { EMP: ids.map((ID) => ({ ID })) } },
    expect: { tables: { STAFF: { rows: ids.filter((ID) => ID > 10).map((ID) => ({ ID })), ignore: ['SID'] } } },
  };
  return join(scratchFolder({ 'export.xml': String(builder), 'a.case.yaml': JSON.stringify(saved) }), 'a.case.yaml');
}

async function gaps(file: string) {
  const { cases, coverage } = JSON.parse((await loadproof(['test', file, '--coverage', '--json'])).stdout);
  expect(cases[0].error ?? cases[0].mismatches).toEqual([]);
  return coverage.gaps.map(({ where, message }) => `${where.split('\\').at(-1)}: ${message}`);
}

test("a mapping's paths count, and so does what can become of a row in its target", async () => {
  expect(await gaps(caseOn([1]))).toEqual([
    'BIG: no row leaves by "output"',
    'STAFF: no row is inserted',
    'STAFF: no row is updated',
    'STAFF: no row is rejected',
  ]);
  expect(await gaps(caseOn([1, 11]))).toEqual(['STAFF: no row is updated', 'STAFF: no row is rejected']);
});

test('a path whose own query fails neither fails the load nor counts', async () => {
  expect(await gaps(caseOn([1, 11], { SID: '10 / (EMP.ID - 1)' }))).toHaveLength(2);
});

test('the report has the rows on each path, and watching them draws no sequence value', async () => {
  const file = caseOn([1, 11, 12], { SID: '#HR.NATIVE_NEXTVAL' });
  await loadproof(['report', file, '--out', `${file}.html`]);
  const page = readFileSync(`${file}.html`, 'utf8');
  expect([...page.matchAll(/title="(\w+) → \w+: (\d+) rows"/g)].map(([, from, rows]) => `${from} ${rows}`)).toEqual([
    'EMP 3',
    'WORK 3',
    'BIG 2',
  ]);
  expect(page).not.toContain('<th scope="col">WORK.SID');
});
