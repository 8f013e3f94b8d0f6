import { join } from 'node:path';
import { SqlError } from '../../model/errors';
import type { Package } from '../../model/package/package';
import { parseCatalogEnvironment } from '../../parsers/ssis/configuration/catalog-environment';
import { configure } from '../../parsers/ssis/configuration/configure';
import { setValues } from '../../parsers/ssis/configuration/set-values';
import { isDtexecCommand, parseDtexec } from '../../src/cli/dtexec';
import { scratchFolder } from '../scratch';
import { configuration, database, dtsConfig, expression, parameter, read, sqlTask, variable } from './dtsx';

const FOLDER = '\\Package.Variables[User::Folder].Properties[Value]';
const folderOf = (model: Package) => model.root.variables?.[0];
const withFolder = (...rest: string[]) => read(variable('Folder', 8, 'saved'), ...rest);
const fileOf = (entries: Record<string, string>) => () => Buffer.from(dtsConfig(entries));

describe('--set', () => {
  const model = withFolder(
    parameter('Year', 3, '2020'),
    database('Dw'),
    database('My.Server'),
    sqlTask('Clear', 'SELECT 1', {}, variable('Rows', 3, '0')),
  );

  test.each(['Folder', 'User::Folder', FOLDER, '\\package.Variables[Folder].Value'])('takes the name %s', (name) => {
    expect(folderOf(setValues(model, { [name]: 'new' }))?.value).toBe('new');
    expect(folderOf(model)?.value).toBe('saved');
  });

  test('sets parameters, connections and properties', () => {
    const set = setValues(model, {
      '$Package::Year': '2024',
      Rows: '5',
      'CM.My.Server.InitialCatalog': 'Test',
      '\\Package.Connections[Dw].Properties[ConnectionString]': 'Server=x;Password=hunter2',
      '\\Package\\Clear.Properties[Disable]': 'true',
      '\\Package\\Clear.SqlStatementSource': 'SELECT 2',
    });
    expect(set.parameters[0].value).toBe('2024');
    expect(set.connections.map((each) => each.connectionString.value)).toEqual([
      'Server=x;Password=',
      'Data Source=dev;Initial Catalog=Test;Provider=MSOLEDBSQL;',
    ]);
    expect(set.root.tasks[0]).toMatchObject({
      disabled: { value: true },
      statement: { text: { value: 'SELECT 2' } },
      variables: [{ value: '5' }],
    });
    expect(JSON.stringify(set)).not.toContain('hunter2');
  });

  test.each([
    ['Foldr', 'x', 'unknown-name', 'Did you mean "Folder"?'],
    ['CM.Dx.ServerName', 'x', 'unknown-name', 'Did you mean "Dw"?'],
    ['\\Package\\Claer.Disable', 'true', 'unknown-name', 'Did you mean "Package\\Clear"?'],
    ['\\Package\\Clear.Disabled', 'true', 'unsupported', 'Did you mean "Disable"?'],
    ['Year', '20.5', 'bad-value', undefined],
  ])('refuses %s=%s', (name, value, code, hint) => {
    expect(() => setValues(model, { [name]: value })).toThrow(
      expect.objectContaining({ code, place: { file: 'Load.dtsx', where: '--set', hint } }),
    );
  });

  test('wins over an expression and a configuration', async () => {
    const saved = read(
      variable('Folder', 8, '', { EvaluateAsExpression: 'True', Expression: '"x"' }),
      configuration(1, 'a'),
    );
    const { model: set } = await configure(saved, { set: { Folder: 'mine' }, readFile: fileOf({ [FOLDER]: 'file' }) });
    expect([folderOf(set)?.value, folderOf(set)?.expression]).toEqual(['mine', undefined]);
  });
});

describe('saved configurations', () => {
  test('apply in order, and read only the environment that is given', async () => {
    const saved = withFolder(configuration(5, 'CONFIG'), configuration(2, 'PATH', FOLDER));
    const readFile = jest.fn(fileOf({ [FOLDER]: 'file', '\\Package.Variables[User::Other].Properties[Value]': '1' }));
    const { model, warnings } = await configure(saved, { environment: { config: 'D:\\a.dtsConfig' }, readFile });
    expect(readFile).toHaveBeenCalledWith('D:\\a.dtsConfig');
    expect(folderOf(model)?.value).toBe('file');
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining('User::Other'),
      expect.stringContaining('PATH is not given'),
    ]);
    expect(
      folderOf((await configure(saved, { environment: { CONFIG: 'a', PATH: 'env' }, readFile })).model)?.value,
    ).toBe('env');
  });

  test('win over /Set, with a warning', async () => {
    const { commandLine } = parseDtexec(['/F', 'Load.dtsx', '/Set', `${FOLDER};typed`]);
    const { model, warnings } = await configure(withFolder(configuration(1, 'a')), {
      commandLine,
      readFile: fileOf({ [FOLDER]: 'file' }),
    });
    expect(folderOf(model)?.value).toBe('file');
    expect(warnings).toMatchObject([{ code: 'value-overridden', where: '/Set' }]);
  });

  test('lose to an expression', async () => {
    const saved = read(database('Dw', expression('ConnectionString', '@X')), configuration(1, 'a'));
    const { model, warnings } = await configure(saved, {
      readFile: fileOf({ '\\Package.Connections[Dw].Properties[ConnectionString]': 'Server=p' }),
    });
    expect([model.connections[0].connectionString.expression, warnings[0].code]).toEqual(['@X', 'value-overridden']);
  });

  test('/Connection points a table configuration at another database', async () => {
    const saved = withFolder(database(), configuration(7, `"Dw";"[dbo].[Settings]";"it's";`));
    const { commandLine } = parseDtexec(['/File', 'Load.dtsx', '/Conn', 'Dw;Database=Prod;Server=p']);
    const { model, warnings } = await configure(saved, {
      commandLine,
      async query({ connectionString }, sql) {
        expect(sql).toContain("FROM [dbo].[Settings] WHERE ConfigurationFilter = N'it''s'");
        if (!connectionString.value.includes('Prod')) throw new SqlError(208, 'Invalid object name');
        return [[FOLDER, 'table']];
      },
    });
    expect([folderOf(model)?.value, warnings]).toEqual(['table', []]);
  });

  test('a parent variable is left for the run to fill in', async () => {
    const { model } = await configure(
      withFolder(
        database(),
        configuration(0, 'Root', FOLDER),
        configuration(0, 'Target', '\\Package.Connections[Dw].Properties[ConnectionString]'),
      ),
    );
    expect(model.root.variables).toMatchObject([
      { fromParent: 'Root' },
      { fromParent: 'Target', value: expect.stringContaining('dev') },
    ]);
    expect(model.connections[0].connectionString.expression).toBe('@[Configuration::Connection0]');
  });

  test('a parent variable may name its connection by id, as other configurations do', async () => {
    const [{ id }] = withFolder(database()).connections;
    const target = `\\Package.Connections[${id}].Properties[ConnectionString]`;
    const { model } = await configure(withFolder(database(), configuration(0, 'Target', target)));
    expect(model.connections[0].connectionString.expression).toBe('@[Configuration::Connection0]');
  });
});

describe('an SSISDB environment', () => {
  const saved = read(parameter('Batch', 20, '1', { Required: 'True' }), database());
  const run = (json: string, set = {}) =>
    configure(saved, { catalog: parseCatalogEnvironment(json, 'prod.json'), set });

  test('follows references, for this package only', async () => {
    const { model } = await run(`{"variables": [{"name": "N", "value": 9007199254740993}], "parameters": [
      {"object_type": 30, "object_name": "Load.dtsx", "parameter_name": "Batch", "referenced_variable_name": "N"},
      {"object_type": 30, "object_name": "Other.dtsx", "parameter_name": "Batch", "default_value": 3},
      {"object_type": 20, "parameter_name": "CM.Dw.ServerName", "default_value": "prod"}]}`);
    expect(model.parameters[0].value).toBe('9007199254740993');
    expect(model.connections[0].connectionString.value).toContain('Data Source=prod');
  });

  test("a child keeps its parent's project values", async () => {
    const catalog = parseCatalogEnvironment('[{"name": "CM.Dw.ServerName", "value": "prod"}]', 'prod.json');
    expect((await configure(saved, { catalog, isChild: true })).model.connections).toEqual(saved.connections);
  });

  test('a required parameter needs a server or execution value', async () => {
    await expect(run('[]')).rejects.toMatchObject({ code: 'required-value' });
    expect((await run('[{"name": "Batch", "value": 2}]', { Batch: '3' })).model.parameters[0].value).toBe('3');
  });
});

describe("dtexec's options", () => {
  test('an Agent job can be pasted in', () => {
    const config = join(scratchFolder({ 'a.dtsConfig': dtsConfig({ [FOLDER]: 'x' }) }), 'a.dtsConfig');
    const words = [
      '/PROJ',
      '"P.ispac"',
      '/pack',
      'Load.dtsx',
      '/CONF',
      config,
      '/X86',
      '/SET',
      `"${FOLDER}";"a;b"`,
      '/REPORTING',
      'E',
      '/va',
    ];
    expect([isDtexecCommand(words), isDtexecCommand(['/files/Load.dtsx'])]).toEqual([true, false]);
    expect(parseDtexec(words)).toMatchObject({
      file: join('P.ispac', 'Load.dtsx'),
      commandLine: [{ entries: [[FOLDER, 'x']] }, { entries: [[FOLDER, 'a;b']] }],
      validateOnly: true,
    });
  });

  test.each([
    [['/F', 'a.dtsx', '/Bogus'], '/Bogus is no option'],
    [['/F', 'a.dtsx', '/Set', 'Folder'], '/Set takes'],
    [['/Proj', 'a.ispac'], '/Project with /Package'],
    [['/Proj', 'a.ispac', '/Pack', 'b', '/Par', 'x;1'], '/Parameter is not supported'],
  ])('%j is refused', (words, message) => {
    expect(() => parseDtexec(words)).toThrow(message);
  });
});
