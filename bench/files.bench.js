const { strictEqual } = require('node:assert');
const { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { requireSameFiles } = require('./support/checks');
const { DT, packageText } = require('./support/package-writer');
const { SALES_HEADER, salesLine, writeSales } = require('./support/sales-file');

const ROWS = 2_000_000;
const FIELD = DT.str(50);
const RAW = { Id: FIELD, Customer: FIELD, City: FIELD, Quantity: FIELD, Price: FIELD, Sold: FIELD };
const TEXT = { ...RAW, Id: DT.i4, Quantity: DT.i4 };
const TYPED = { ...TEXT, Price: DT.numeric(9, 2), Sold: DT.dbDate };
const HALVES = ['large.csv', 'small.csv'];
const STREAMING = { megabytes: 400 };

const run = (files, out, ...more) => ({ loadproof: ['run', 'Load.dtsx', '--files', files, '--out', out, ...more] });

function peers(script, ...parameters) {
  const peer = (library) => ({ python: [join(__dirname, 'peers', script), library, ...parameters], needs: library });
  return { pandas: { ...peer('pandas'), target: { faster: 2 } }, polars: peer('polars') };
}

function prepare(folder, rows, build, line) {
  mkdirSync(join(folder, 'in'));
  writeSales(join(folder, 'in/sales.csv'), rows, line);
  writeFileSync(join(folder, 'Load.dtsx'), packageText(build));
}

const sameAsPeers = (files) => (folder, ran) => requireSameFiles(folder, ['out/files', ...ran.slice(1)], files);

const splitting = (columns) => (flow) => {
  const [large, small] = flow.split(flow.readFile('sales', columns), 'Quantity', '>= 50');
  flow.writeFile(large, 'large', columns);
  flow.writeFile(small, 'small', columns);
};

const splits = Object.entries({ text: TEXT, typed: TYPED }).map(([variant, columns]) => ({
  name: `File, split, files: 2 million rows, prices and dates ${variant === 'text' ? 'as text' : 'typed'}`,
  prepare: (folder, scale) => prepare(folder, ROWS * scale, splitting(columns)),
  contenders: { loadproof: run('in', 'out'), ...peers('split.py', variant) },
  check: sameAsPeers(HALVES),
}));

const BANDS = Array.from({ length: 20 }, (_, band) => [band + 1, band * 5000, band * 5000 + 4999]);

/** Quantities of up to 99,999, so that the lookup's cache has many keys to learn. */
function spreadLine(id) {
  const fields = salesLine(id).split(',');
  return fields.with(3, (Math.imul(id, 40503) >>> 0) % 100_000).join(',');
}

function banding(flow) {
  const converted = ['Id', 'Quantity', 'Price', 'Sold'];
  const typed = flow.convert(
    flow.readFile('sales', RAW),
    Object.fromEntries(converted.map((name) => [`Typed${name}`, [name, TYPED[name]]])),
  );
  const copy = { Band: DT.i4 };
  const range = { key: 'TypedQuantity', joinTo: 'Band', where: '? between Low and High' };
  const banded = flow.lookup(typed, { table: 'Bands', cache: 'partial', ...range, copy });
  const from = Object.fromEntries(converted.map((name) => [name, `Typed${name}`]));
  flow.writeFile(banded, 'banded', { ...TYPED, ...copy }, { from });
}

const BAND_OPTIONS = ['--sql', 'bands.sql', '--table', 'Bands=bands.csv'];

const rangeLookup = {
  name: 'File, typed conversion, range lookup, file: 2 million rows',
  prepare(folder, scale) {
    prepare(folder, ROWS * scale, banding, spreadLine);
    writeFileSync(join(folder, 'bands.sql'), 'CREATE TABLE Bands (Band int PRIMARY KEY, Low int, High int)');
    writeFileSync(join(folder, 'bands.csv'), ['Band,Low,High', ...BANDS].join('\n'));
  },
  contenders: {
    loadproof: { ...run('in', 'out', ...BAND_OPTIONS), target: STREAMING },
    ...peers('range-lookup.py'),
  },
  check: sameAsPeers(['banded.csv']),
};

/** Runs a benchmark's flow on its rows ten times over. */
const tenfold = (name, usual, files, ...options) => ({
  name: `${name}: 20 million rows`,
  prepare(folder, scale) {
    usual.prepare(folder, scale);
    const rows = readFileSync(join(folder, 'in/sales.csv')).subarray(SALES_HEADER.length);
    mkdirSync(join(folder, 'ten'));
    for (const part of [SALES_HEADER, ...Array(10).fill(rows)]) appendFileSync(join(folder, 'ten/sales.csv'), part);
  },
  contenders: {
    loadproof: { ...run('ten', 'tenfold', ...options), target: STREAMING },
    'a tenth of the rows': { ...run('in', 'out', ...options), target: { within: 12 } },
  },
  check(folder) {
    for (const file of files) {
      const once = readFileSync(join(folder, 'out/files', file));
      const header = once.indexOf('\n') + 1;
      strictEqual(statSync(join(folder, 'tenfold/files', file)).size - header, 10 * (once.length - header));
    }
  },
});

module.exports = [
  ...splits,
  rangeLookup,
  tenfold('File, split, files', splits[0], HALVES),
  tenfold('File, typed conversion, range lookup, file', rangeLookup, ['banded.csv'], ...BAND_OPTIONS),
];
