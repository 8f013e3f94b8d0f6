const { deepStrictEqual } = require('node:assert');
const { appendFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { SALES_HEADER, salesLine, writeSales } = require('./support/sales-file');

/** A prime, so that stepping by it visits every row once, in another order. */
const STEP = 1_000_003;
const BATCH = 5000;

const cellsOf = (line) => line.trimEnd().split(',');
const sale = (id) => cellsOf(salesLine(id));

/** A name in capitals, another name, a count, an amount and a date. */
const EDITS = [
  [1, (name) => name.toUpperCase()],
  [1, (_, id) => `Client ${id % 977}`],
  [3, (quantity, id) => Number(quantity) + 1 + (id % 7)],
  [4, (price, id) => (Number(price) + 0.03 + (id % 89)).toFixed(2)],
  [5, (day) => `${day.slice(0, -2)}09`],
];

/** Of each thousand rows, so many have one cell changed, and so many get a new key. */
function altering(changed, rekeyed = 0) {
  return {
    alter(cells, id) {
      const lot = id % 1000;
      if (lot >= changed) return lot < changed + rekeyed ? cells.with(0, `-${cells[0]}`) : cells;
      const [position, edit] = EDITS[Math.floor(id / 1000 + lot) % EDITS.length];
      return cells.with(position, edit(cells[position], id));
    },
    perThousand: { changed, removed: rekeyed, added: rekeyed, same: 1000 - changed - rekeyed },
  };
}

const WIDE = {
  header: ['Id', ...Array.from({ length: 50 }, (_, index) => `Column${index}`)],
  row: (id) => [
    `K-${(Math.imul(id, 2654435761) >>> 0).toString(16)}`,
    ...Array.from({ length: 10 }, (_, index) => sale(id + index).slice(1)).flat(),
  ],
};

function write(file, header, rows, cellsAt) {
  writeFileSync(file, `${header}\r\n`);
  for (let start = 1; start <= rows; start += BATCH) {
    const length = Math.min(BATCH, rows - start + 1);
    appendFileSync(file, Array.from({ length }, (_, index) => `${cellsAt(start + index)}\r\n`).join(''));
  }
}

const rowsAt = (rows, scale) => Math.ceil((rows * scale) / 1000) * 1000;
const shuffled = (position, rows) => 1 + ((position * STEP) % rows);
const diff = (left, right) => ({ loadproof: ['diff', left, right, '--key', 'Id', '--json'], exitCode: 1 });

function checkCounts(printed, perThousand, rows) {
  const found = JSON.parse(printed);
  for (const [count, each] of Object.entries(perThousand)) deepStrictEqual(found[count], (each * rows) / 1000);
}

async function toParquet(folder) {
  const instance = await require('@duckdb/node-api').DuckDBInstance.create();
  const connection = await instance.connect();
  for (const name of ['before', 'after']) {
    const path = join(folder, name).replaceAll("'", "''");
    await connection.run(`COPY (FROM '${path}.csv') TO '${path}.parquet'`);
  }
  instance.closeSync();
}

/** The right file holds its rows in another order. `arrange` orders its columns, and `respell` rewrites its rows. */
function benchmark(name, rows, { alter, perThousand }, shape = {}) {
  const { header = cellsOf(SALES_HEADER), row = sale, type = 'csv' } = shape;
  const { arrange = (cells) => cells, respell = (cells) => cells } = shape;
  const files = [`before.${type}`, `after.${type}`];
  let total;
  return {
    name: `\`diff\` by key: ${name}`,
    async prepare(folder, scale) {
      total = rowsAt(rows, scale);
      write(join(folder, 'before.csv'), header, total, row);
      write(join(folder, 'after.csv'), arrange(header), total, (position) => {
        const id = shuffled(position, total);
        return arrange(respell(alter(row(id), id)));
      });
      if (type === 'parquet') await toParquet(folder);
    },
    contenders: {
      loadproof: diff(...files),
      datacompy: {
        python: [join(__dirname, 'peers/keyed-diff.py'), ...files],
        needs: 'datacompy.polars, pyarrow',
        target: { faster: 2 },
      },
    },
    check(_folder, ran, printed) {
      for (const side of ran) checkCounts(printed[side], perThousand, total);
    },
  };
}

const FEW = altering(1, 1);

function tenfold() {
  const prefixes = [...'ABCDEFGHIJ'];
  let total;
  const after = (position) => {
    const id = shuffled(position, total);
    return `${FEW.alter(sale(id), id)}\r\n`;
  };
  return {
    name: '`diff` by key: 20 million rows, 0.2% differ',
    prepare(folder, scale) {
      total = rowsAt(2_000_000, scale);
      for (const [size, copies] of Object.entries({ ten: prefixes, one: ['A'] })) {
        writeSales(join(folder, `${size}-before.csv`), total, salesLine, copies);
        writeSales(join(folder, `${size}-after.csv`), total, after, copies);
      }
    },
    contenders: {
      loadproof: diff('ten-before.csv', 'ten-after.csv'),
      'a tenth of the rows': { ...diff('one-before.csv', 'one-after.csv'), target: { within: 12 } },
    },
    check: (_folder, _ran, printed) => checkCounts(printed.loadproof, FEW.perThousand, total * prefixes.length),
  };
}

const REVERSED = { arrange: (cells) => cells.toReversed() };
const FOUR_DECIMALS = { respell: (cells) => cells.with(4, `${cells[4]}00`) };

module.exports = [
  benchmark('two CSV files of 1,000 rows', 1000, FEW),
  benchmark('2 million rows, 0.2% differ', 2_000_000, FEW),
  benchmark('2 million rows, 5% changed and 5% replaced', 2_000_000, altering(50, 50)),
  benchmark('2 million rows, all differ', 2_000_000, altering(1000)),
  benchmark('200,000 rows, all differ', 200_000, altering(1000)),
  benchmark('2 million rows, 1% differ, columns in another order', 2_000_000, altering(10), REVERSED),
  benchmark('2 million rows, 1% differ, every amount spelled differently', 2_000_000, altering(10), FOUR_DECIMALS),
  benchmark('2 million rows in Parquet, 1% differ', 2_000_000, altering(10), { type: 'parquet' }),
  benchmark('400,000 rows of 51 columns, a text key, 10% differ', 400_000, altering(100), WIDE),
  tenfold(),
];
