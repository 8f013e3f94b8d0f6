// Measures `init` on a corpus: how many generated cases pass, and how many mutations they catch.
// Usage: node checks/generated-cases.js [--every N [--from N,N...]] [--corpus DIR] [--keep DIR] [--jobs N]
const { execFile } = require('node:child_process');
const { mkdtempSync, readdirSync, rmSync, writeFileSync } = require('node:fs');
const { availableParallelism, tmpdir } = require('node:os');
const { join } = require('node:path');
const { parseArgs } = require('node:util');

const root = join(__dirname, '..');
const TARGETS = { passing: 95, caught: 80 };
/** Each batch is a process, which starts cold. */
const BATCH = 8;

const { values: options } = parseArgs({
  options: {
    every: { type: 'string', default: '1' },
    from: { type: 'string', default: '0' },
    corpus: { type: 'string', default: join(root, '../shared/corpus/ssis') },
    keep: { type: 'string' },
    jobs: { type: 'string', default: String(availableParallelism()) },
  },
});

function loadproof(...words) {
  const command = [join(root, 'dist/src/cli/main.mjs'), ...words, '--json'];
  return new Promise((resolve) => {
    // An exit code of 1 only says that some package failed.
    execFile(process.execPath, command, { maxBuffer: 2 ** 30 }, (_, stdout) => resolve(JSON.parse(stdout)));
  });
}

function share(part, whole) {
  return `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}

async function main() {
  const out = options.keep ?? mkdtempSync(join(tmpdir(), 'loadproof-'));
  const offsets = options.from.split(',').map(Number);
  const sample = readdirSync(options.corpus, { recursive: true })
    .filter((name) => /\.dtsx$/i.test(name))
    .sort()
    .map((name) => join(options.corpus, name))
    .filter((_, index) => offsets.includes(index % Number(options.every)));
  const running = (await loadproof('try', ...sample, '--jobs', options.jobs)).packages
    .filter(({ status }) => status === 'success')
    .map(({ file }) => file);
  const { packages } = await loadproof('init', ...running, '--out', out, '--jobs', options.jobs);
  for (const { file, message } of packages.filter((each) => !each.case)) console.log(`No case for ${file}: ${message}`);

  const cases = packages.flatMap((each) => each.case ?? []);
  const mutants = [];
  let passed = 0;
  const work = async () => {
    while (cases.length > 0) {
      const result = await loadproof('test', ...cases.splice(0, BATCH), '--mutate');
      passed += result.passed;
      mutants.push(...(result.mutation?.mutants ?? []));
    }
  };
  await Promise.all(Array.from({ length: Number(options.jobs) }, work));
  if (options.keep) writeFileSync(join(out, 'mutants.json'), JSON.stringify(mutants));
  else rmSync(out, { recursive: true });

  const count = (among, verdict) => among.filter((mutant) => mutant.verdict === verdict).length;
  for (const code of [...new Set(mutants.map((mutant) => mutant.code))].sort()) {
    const own = mutants.filter((mutant) => mutant.code === code);
    const others = ['missed', 'unreached', 'undecided'].map((verdict) => `${count(own, verdict)} ${verdict}`);
    console.log(`${code.padEnd(24)} ${share(count(own, 'caught'), own.length)}; ${others.join(', ')}`);
  }
  const caught = count(mutants, 'caught');
  console.log(`Cases that pass: ${share(passed, running.length)}, target ${TARGETS.passing}%`);
  console.log(`Mutations caught: ${share(caught, mutants.length)}, target ${TARGETS.caught}%`);
  const files = [...new Set(mutants.map(({ file }) => file))].map((file) =>
    mutants.filter((each) => each.file === file),
  );
  const wellCaught = files.filter((own) => 100 * count(own, 'caught') >= TARGETS.caught * own.length);
  console.log(`Packages that reach the target on their own: ${share(wellCaught.length, files.length)}`);
  const isMet = 100 * passed >= TARGETS.passing * running.length && 100 * caught >= TARGETS.caught * mutants.length;
  process.exitCode = isMet ? 0 : 1;
}

main();
