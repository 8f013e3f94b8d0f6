import { unsupported } from '../../model/errors';
import { PLACEHOLDER } from '../../model/odi/sql-text';
import type { EffectTask } from '../../model/package/effect-task';
import type { Task } from '../../model/package/task';
import type { Source } from '../../model/package/task-base';
import { dropFromArguments, isSecretName } from '../ssis/passwords';
import type { OdiObject } from './export-file';
import type { Place, Reading } from './reading';
import { readText } from './substitutions';

const EFFECTS: readonly [RegExp, EffectTask['effect']][] = [
  [/^SendMail$/, 'sendMail'],
  [/^(S?Ftp|Scp)(Put)?$/i, 'ftp'],
  [/^Invoke(RESTful|Web)Service$/, 'webService'],
  [/^OSCommand$/, 'executeProcess'],
];

interface ToolCall {
  /** Without `Odi` or `Snps`. */
  readonly tool: string;
  readonly parameters: ReadonlyMap<string, string>;
  /** The lines after the first, such as the text of a mail. */
  readonly body: string;
}

export function parseTool(text: string): ToolCall {
  const [line, ...body] = text.trim().split(/\r?\n/);
  const parameters = [...line.matchAll(/"-([\w.]+)=([^"]*)"|-([\w.]+)=(\S*)/g)].map((match): [string, string] => [
    match[1] ?? match[3],
    match[2] ?? match[4],
  ]);
  return { tool: /^(?:Odi|Snps)?(\S*)/.exec(line)?.[1] ?? '', parameters: new Map(parameters), body: body.join('\n') };
}

/** Text with variables in it becomes a setting with an expression. */
function sourceOf(property: string, text: string, from: OdiObject, reading: Reading): Source {
  const marked = readText(text, from, reading);
  const quoted = JSON.stringify(marked).replace(PLACEHOLDER, (_, __, name) => `" + @[${name}] + "`);
  return { kind: 'direct', text: { property, value: text, ...(marked !== text && { expression: quoted }) } };
}

function readFileTool({ tool, parameters }: ToolCall, from: OdiObject, place: Place, reading: Reading): Task {
  const known = /^(FILE|TOFILE|TODIR|OVERWRITE|CASESENS|RECURSE)$/;
  const file = parameters.get('FILE') ?? '*';
  if (/[*?]/.test(file) || [...parameters.keys()].some((name) => !known.test(name)))
    throw unsupported(`Odi${tool} on a folder or on several files`);
  const destination = parameters.get('TOFILE') ?? parameters.get('TODIR');
  const move = parameters.has('TOFILE') ? 'renameFile' : 'moveFile';
  return {
    kind: 'fileSystem',
    ...place,
    operation: tool === 'FileDelete' ? 'deleteFile' : tool === 'FileCopy' ? 'copyFile' : move,
    source: sourceOf('FILE', file, from, reading),
    ...(destination && { destination: sourceOf('TOFILE', destination, from, reading) }),
    overwrite: { property: 'OVERWRITE', value: /^yes$/i.test(parameters.get('OVERWRITE') ?? '') },
  };
}

/** What leaves the load is an effect, which a run records and never carries out. */
export function readTool(
  kind: 'tool' | 'program',
  text: string,
  from: OdiObject,
  place: Place,
  reading: Reading,
): Task {
  const effect = (name: EffectTask['effect'], details: [string, string][]): Task => ({
    kind: 'effect',
    ...place,
    effect: name,
    details: Object.fromEntries(
      details.map(([key, value]) => {
        reading.notePasswords(value, dropFromArguments, place.path);
        return [key, sourceOf(key, dropFromArguments(value), from, reading)];
      }),
    ),
  });
  if (/<[%?$@]/.test(text)) throw unsupported('Java code in a tool or a command');
  if (kind === 'program') return effect('executeProcess', [['executable', text.trim()]]);
  const call = parseTool(text);
  if (/^(Sleep|Beep)$/.test(call.tool))
    return { kind: 'odiCommands', ...place, commands: [], serverSettings: Object.fromEntries(call.parameters) };
  if (/^File(Copy|Move|Delete)$/.test(call.tool)) return readFileTool(call, from, place, reading);
  const name = EFFECTS.find(([pattern]) => pattern.test(call.tool))?.[1];
  if (!name) throw unsupported(`The tool Odi${call.tool}`);
  const shown = [...call.parameters].filter(([key]) => !isSecretName(key) && !/PASS|URL|AUTH/.test(key));
  // A query string may hold a key under any name.
  const address = call.parameters.get('URL')?.replace(/\?.*|(?<=\/\/)[^/]*@/g, '');
  const task = effect(name, [
    ['tool', `Odi${call.tool}`],
    ...shown.map(([key, value]): [string, string] => [key.toLowerCase(), value]),
    ['body', call.body],
  ]);
  return address ? { ...task, serverSettings: { URL: address } } : task;
}
