import { join } from 'node:path';
import { ExportBuilder } from '../odi/export-builder';
import { connection, database, dtsx, parameter, sqlTask, tag, task, variable, xmlText } from '../reader/dtsx';
import { scratchFolder } from '../scratch';
import { inMain, scriptTask } from '../script/packages';
import { outputsOfEveryCommand } from './every-command';
import { copyFile, sendMail } from './packages';

/** Each would throw if it left its literal or comment, or would make the code around it invalid. */
const TEXTS = [
  `a'+ESCAPED()+'"+ESCAPED()+"`,
  'a`+ESCAPED()+`$' + '{ESCAPED()} */ ESCAPED() /*',
  'a\nESCAPED()\u2028ESCAPED()\u2029ESCAPED() // $& $1 \\',
  '</script><script>ESCAPED()</script><img src=x onerror=ESCAPED()>',
  '__proto__',
  'constructor',
  'await',
];

const sqlText = (text: string) => `'${text.replaceAll("'", "''")}'`;
const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

function ssisPackage(text: string) {
  const layout = `<Objects><Package><LayoutInfo><GraphLayout><AnnotationLayout Text="${xmlText(text)}" ParentId="Package" /></GraphLayout></LayoutInfo></Package></Objects>`;
  return dtsx(
    tag('DTS:ConnectionManagers', {}, database(), connection(text, 'FILE', { ConnectionString: text })),
    tag('DTS:PackageParameters', {}, parameter(text, 8, text, { Description: text })),
    variable(text, 8, text, { Description: text }),
    variable('Computed', 8, '', { Namespace: text, EvaluateAsExpression: 'True', Expression: quoted(text) }),
    copyFile('D:\\in.txt', 'D:\\out.txt', text, quoted(text)),
    sqlTask(`Query ${text}`, `CREATE TABLE t ([${text}] nvarchar(99)); INSERT t VALUES (N${sqlText(text)})`),
    task(`Group ${text}`, 'STOCK:SEQUENCE', { Description: text }),
    sendMail(`Mail ${text}`, text),
    scriptTask(inMain(`string a = @"${text.replaceAll('"', '""')}";`), {}, `Script ${text}`),
    tag('DTS:DesignTimeProperties', {}, `<![CDATA[${layout}]]>`),
  ).replace('DTS:ObjectName="Load"', () => `DTS:ObjectName="${xmlText(text)}" DTS:Description="${xmlText(text)}"`);
}

function odiExport(text: string) {
  const columns = ['V VARCHAR2(200)'];
  const builder = new ExportBuilder().table('SRC.A', columns).table('DW.T', columns);
  return String(
    builder.mapping(text, {
      A: { table: 'SRC.A' },
      T: { table: 'DW.T', from: ['A'], attributes: { V: `A.V || ${sqlText(text)}` } },
    }),
  );
}

describe.each([
  ['Load.dtsx', ssisPackage],
  ['export.xml', odiExport],
])('in %s', (name, write) => {
  test.each(TEXTS)('%j stays text in every name, literal and description', async (text) => {
    const [folder, older] = [text, 'Plain'].map((each) =>
      scratchFolder({ [name]: write(each), 'in.txt': 'the one row\n' }),
    );
    const outputs = await outputsOfEveryCommand(join(folder, name), join(older, name), ['--files', folder]);
    for (const [command, output] of Object.entries(outputs))
      expect(`${command}: ${output}`).not.toMatch(/internal-error|ESCAPED is not defined/);
    for (const command of ['run', 'migrated', 'try'])
      expect(`${command} ${outputs[command].slice(0, 900)}`).toMatch(/^\w+ \[?\{("exitCode":0|.*"status":"success")/s);
    if (write === ssisPackage) expect(outputs.run).toContain('\nthe one row\n');
    expect(outputs.report.slice(outputs.report.indexOf('\n'))).not.toMatch(/<script>ESCAPED|<img src=x/);
  });
});
