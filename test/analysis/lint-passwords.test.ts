import { readFileSync } from 'node:fs';
import { loadproof } from '../cli/loadproof';
import { ExportBuilder } from '../odi/export-builder';
import { configuration, connection, dtsConfig, dtsx } from '../reader/dtsx';
import { scratchFolder } from '../scratch';
import { SAMPLES, sample } from './support';

async function places(files: Record<string, string>) {
  const { stdout, stderr } = await loadproof(['lint', scratchFolder(files), '--json']);
  expect(stdout + stderr).not.toContain('hunter22');
  return JSON.parse(stdout).problems.flatMap(({ code, where }) => (code === 'clear-password' ? where : []));
}

test('a script component', async () => {
  const text = readFileSync(sample('scripts/LoadPledges.dtsx'), 'utf8');
  const leaky = text.replace(/class ScriptMain\s*:\s*UserComponent\s*\{/, '$& string password = "hunter22";');
  expect(await places({ 'Load.dtsx': text })).toEqual([]);
  expect(await places({ 'Load.dtsx': leaky })).toEqual([expect.stringMatching(/^Package\\.+\\.+/)]);
});

test("a component's SQL", async () => {
  const text = readFileSync(sample(SAMPLES.range), 'utf8');
  const leaky = text.replace(/name="SqlCommand"[^>]*>(?=select)/i, '$&/* pwd=hunter22 */ ');
  expect(await places({ 'Load.dtsx': leaky })).toEqual([expect.stringContaining('Package\\Load car sales\\')]);
});

test.each([
  ['\\Package.Connections[Dw].Properties[Password]', 'hunter22', ['Package']],
  ['\\Package.Variables[User::FtpPassword].Properties[Value]', 'hunter22', ['Package']],
  ['\\Package.Connections[Dw].Properties[ConnectionString]', 'Server=a;Password=hunter22', ['Package']],
  ['\\Package.Connections[Dw].Properties[Password]', '', []],
])('a configuration file that sets %s', async (path, value, expected) => {
  const files = { 'Load.dtsx': dtsx(configuration(1, 'a.dtsConfig')), 'a.dtsConfig': dtsConfig({ [path]: value }) };
  expect(await places(files)).toEqual(expected);
});

test.each([
  [{ sql: 'CREATE DATABASE LINK l CONNECT TO hr IDENTIFIED BY hunter22' }, ['Package\\Run']],
  [{ sql: 'sqlplus hr/hunter22@live', DefTechno: 'OPERATING_SYSTEM' }, ['Package\\Run']],
  [{ sql: 'sqlplus hr/#HR.DB_PASSWORD@live', DefTechno: 'OPERATING_SYSTEM' }, []],
  [{ sql: 'ALTER USER hr IDENTIFIED BY #HR.DB_PASSWORD' }, []],
  [{ sql: "SELECT '#HR.OLD_PASSWORD' FROM DUAL" }, ['Package.Variables[HR::OLD_PASSWORD]']],
])('the ODI command %j', async (line, expected) => {
  const builder = new ExportBuilder();
  builder.variable('DB_PASSWORD');
  builder.variable('OLD_PASSWORD', { DefV: 'hunter22' });
  builder.procedure('Run', [line]);
  expect(await places({ 'export.xml': String(builder) })).toEqual(expected);
});

test("a project's connection is told once, however many packages have it", async () => {
  const manager = connection('Dw', 'OLEDB', { ConnectionString: 'Data Source=a;Password=hunter22;' });
  const files = {
    'Dw.conmgr': manager.replace(' ', ' xmlns:DTS="www.microsoft.com/SqlServer/Dts" '),
    'A.dtsx': dtsx(),
    'B.dtsx': dtsx(),
  };
  expect(await places(files)).toEqual(['Project.ConnectionManagers[Dw]']);
});
