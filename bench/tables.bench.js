const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { requireSame } = require('./support/checks');
const { DT, packageText } = require('./support/package-writer');
const { shopScript } = require('./support/shop');

const CUSTOMER = { Id: DT.i4, Name: DT.str(20) };
const SALES = { Id: DT.i4, Code: DT.i4, Name: DT.str(20), Amount: DT.numeric(12, 2) };
const PREPARED = 'a prepared statement for each row';

const lookUp = (cache) => (flow, sales) => {
  const copy = { ProductKey: DT.i4 };
  flow.writeTable(flow.lookup(sales, { table: 'Products', key: 'Code', copy, cache }), 'Facts', { ...SALES, ...copy });
};

function rename(flow, rows) {
  flow.command(rows, 'UPDATE Customers SET Name = ? WHERE Id = ?', { Name: CUSTOMER.Name, Id: CUSTOMER.Id });
}

function loadDimension(flow, sales) {
  const outputs = flow.slowlyChangingDimension(sales, 'Customers', CUSTOMER);
  rename(flow, outputs.changing);
  flow.writeTable(outputs.new, 'Customers', CUSTOMER);
}

function benchmark(name, work, build, { rows = 100_000, keys = 50_000, isBulk = false } = {}) {
  const table = work === 'lookup' ? 'Facts' : 'Customers';
  const peer = (way, target) => ({ node: [join(__dirname, 'peers/duckdb-flow.js'), table, work, way], target });
  return {
    name,
    prepare(folder, scale) {
      writeFileSync(join(folder, 'shop.sql'), shopScript(rows * scale, { keys, dimension: table === 'Customers' }));
      const text = packageText((flow) => build(flow, flow.readTable('Sales', SALES)));
      writeFileSync(join(folder, 'Load.dtsx'), text);
    },
    contenders: {
      loadproof: {
        node: [join(__dirname, 'ours/table-flow.js'), table],
        ...(isBulk && { target: { megabytes: 400 } }),
      },
      ...(isBulk ? { 'a bare loop': peer('loop', { within: 1.5 }) } : { [PREPARED]: peer('prepared', { faster: 20 }) }),
      'one DuckDB statement': peer('statement'),
    },
    check(_folder, ran, printed) {
      requireSame(ran.map((side) => printed[side].split('\n')[0]));
      requireSame(ran.filter((side) => side !== PREPARED).map((side) => printed[side]));
    },
  };
}

module.exports = [
  benchmark('Table, lookup, table: 2 million rows', 'lookup', lookUp('full'), {
    rows: 2_000_000,
    keys: 1000,
    isBulk: true,
  }),
  benchmark('Lookup with a partial cache: 100,000 rows, 50,000 keys', 'lookup', lookUp('partial')),
  benchmark('Lookup with no cache: 100,000 rows', 'lookup', lookUp('none')),
  benchmark('Slowly Changing Dimension: 100,000 rows, a tenth new, a tenth changed', 'dimension', loadDimension),
  benchmark('OLE DB Command: 100,000 updates', 'command', rename),
];
