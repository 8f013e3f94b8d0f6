// A contender is `{ loadproof: [arguments] }`, `{ node: [script, ...arguments] }` or
// `{ python: [script, ...arguments], needs: 'module' }`. It may also give:
//   exitCode   the code that it should end with, or a list of them
//   stdin      a file to read
//   fresh      a folder to remove before each run
//   target     for a peer, `{ faster: 2 }` or `{ within: 3 }`; for ours, `{ megabytes: 400 }`
// The whole process is timed, unless the script marks a part with timed.js.

const { spawnSync } = require('node:child_process');
const { readFileSync, rmSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const PYTHON = process.env.LOADPROOF_BENCH_PYTHON ?? (process.platform === 'win32' ? 'python' : 'python3');
const MAIN = join(__dirname, '../../dist/src/cli/bin.js');

function commandOf({ loadproof, node = [MAIN, ...(loadproof ?? [])], python }) {
  if (python) return [PYTHON, join(__dirname, 'report_usage.py'), ...python];
  // An empty program is a yardstick, and loading the reporter would lengthen it.
  if (node[0] === '-e') return [process.execPath, ...node];
  return [process.execPath, '--require', join(__dirname, 'report-usage.js'), ...node];
}

const imports = new Map();

function whyUnavailable({ needs }) {
  if (!needs) return undefined;
  if (!imports.has(needs)) imports.set(needs, spawnSync(PYTHON, ['-c', `import ${needs}`]).status === 0);
  return imports.get(needs) ? undefined : `install ${needs} from conda-forge, and set LOADPROOF_BENCH_PYTHON`;
}

function measure(contender, folder) {
  const [program, ...parameters] = commandOf(contender);
  const { exitCode = 0, stdin, fresh } = contender;
  if (fresh) rmSync(join(folder, fresh), { recursive: true, force: true });
  const report = join(folder, 'usage.json');
  writeFileSync(report, '{}');
  // Node.js reads extra certificates as it starts, which would double the time of an empty program.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, LOADPROOF_BENCH_REPORT: report };
  const input = stdin && readFileSync(join(folder, stdin));
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, parameters, { cwd: folder, env, input, maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  if (![exitCode].flat().includes(status))
    throw new Error(`${parameters.join(' ')} ended with ${status}\n${stderr}${stdout}`);
  return { seconds, processSeconds: seconds, printed: String(stdout), ...JSON.parse(readFileSync(report, 'utf8')) };
}

module.exports = { measure, whyUnavailable };
