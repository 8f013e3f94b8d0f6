import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { scratchFolder } from '../scratch';
import { attempt, inMain, scriptTask } from './packages';
import { runProgram, translateProgram } from './run-program';

const program = (statements: string, members = '') =>
  `using System; class ScriptMain { static void Main() { ${statements} } ${members} }`;

describe('a script can name only the library', () => {
  test.each([
    'process.exit(1);',
    'require("fs");',
    'globalThis.x = 1;',
    'eval("1");',
    'var f = new Function("return 1");',
    'var c = "".constructor;',
    'object o = "a"; var p = o.__proto__;',
    'var e = new Exception(); var s = e.stack;',
    'Console.write("x");',
    'dynamic d = "a"; d.constructor.constructor("x")();',
    'var t = currentScript();',
    'System.Diagnostics.Process.Start("x");',
    'new System.Net.WebClient().DownloadString("x");',
  ])('%s is blocked', async (statements) => {
    expect((await translateProgram(program(statements))).problems).not.toEqual([]);
  });

  test.each([
    ['a function of the runtime', 'var parseNumber = 1; Console.Write(parseNumber + int.Parse("2"));', '3'],
    ['an enum', 'var DayOfWeek = 2; Console.Write(DayOfWeek + (int)System.DayOfWeek.Friday);', '7'],
  ])('a local does not hide %s that is needed after it', async (_, statements, printed) => {
    expect(await runProgram(program(statements))).toBe(printed);
  });

  test("names that JavaScript has a use for stay the script's own", async () => {
    const members = `class Thing { public string constructor = "a", __proto__ = "b", toString = "c"; public static string prototype = "d", name = "e"; public int then() { return 1; } }
      class Object { public static int keys = 2; }`;
    const statements = `var thing = new Thing(); int process = 3, Math = 4, undefined = 5, arguments = 6, checkTime = 7, @class = 8;
      var pair = new { __proto__ = 9 };
      while (process * Math < 0) { }
      Console.Write(thing.constructor + thing.__proto__ + thing.toString + Thing.prototype + Thing.name + thing.then() + Object.keys + process + Math + undefined + arguments + checkTime + @class + pair.__proto__);`;
    expect(await runProgram(program(statements, members))).toBe('abcde123456789');
  });

  test('any text in a literal or a comment stays text', async () => {
    const piece = fc.constantFrom(
      '"',
      "'",
      '`',
      '${',
      '}',
      '\\',
      '$0',
      '$this',
      '*/',
      '\u2028',
      '\u0001',
      '\u0002',
      '\u0003',
      '\u0004',
      'await ',
      'a',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
        const text = pieces.join('');
        const escaped = [...text].map((each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`).join('');
        const source = program(
          `// ${text.replaceAll('\u2028', '')}.\nConsole.Write("${escaped}".Trim('x') + $"${escaped}{1}");`,
        );
        expect(await runProgram(source)).toBe(`${text}${text}1`);
      }),
      { seed: 8, numRuns: 60 },
    );
  });

  test('files on the real disk are neither read nor written', async () => {
    const folder = scratchFolder({ 'real.txt': 'secret' });
    const [real, made] = ['real.txt', 'made.txt'].map((name) => JSON.stringify(join(folder, name)));
    const { error } = await attempt([
      scriptTask(inMain(`File.WriteAllText(${made}, "x"); File.ReadAllText(${real});`)),
    ]);
    expect(error?.code).toBe('missing-input-file');
    expect(existsSync(JSON.parse(made))).toBe(false);
  });
});

test.each([
  ['a loop', 'while (true) { }'],
  ['a counted loop', 'for (int i = 0; i < int.MaxValue; i++) for (int j = 0; j < int.MaxValue; j++) { }'],
  ['a loop that catches everything', 'while (true) { try { while (true) { } } catch { } }'],
  ['a loop that sleeps', 'while (!File.Exists("a")) System.Threading.Thread.Sleep(1000);'],
  ['calls', 'Twice(200);'],
])('%s without end meets the time limit', async (_, statements) => {
  const source = inMain(statements, 'void Twice(int depth) { if (depth > 0) { Twice(depth - 1); Twice(depth - 1); } }');
  expect((await attempt([scriptTask(source)], {}, 0.2)).error?.code).toBe('time-limit');
});

test('recursion without end stops the run, since .NET could not catch it either', async () => {
  const { status, error } = await attempt([scriptTask(inMain('try { Main(); } catch { }'))]);
  expect([status, error?.code]).toEqual(['blocked', 'script-stopped']);
});

test.each([
  'try { READ } catch (Exception) { }',
  'try { READ } catch { } finally { }',
  'try { try { READ } finally { throw new Exception("in its place"); } } catch { }',
  'try { try { throw new Exception(); } catch { READ } finally { string none = null; none.Trim(); } } catch { }',
])('an error of ours passes through %s', async (statements) => {
  const source = inMain(statements.replace('READ', 'File.ReadAllText("absent.txt");'));
  const { status, error } = await attempt([scriptTask(source)]);
  expect([status, error?.code]).toEqual(['blocked', 'missing-input-file']);
});

test.each([
  ['object name = "a".ToUpper(); Console.Write(name == "A");', 'by reference'],
  ['double large = 1e20; Console.Write((int)large);', 'leaves to the processor'],
])('%s has no one answer in .NET, and stops the run', async (statements, message) => {
  await expect(runProgram(program(statements))).rejects.toThrow(message);
});
