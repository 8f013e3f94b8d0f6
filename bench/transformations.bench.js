const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { requireSameFiles } = require('./support/checks');
const { writeOrders, writeProducts } = require('./support/orders-file');
const { DT, packageText } = require('./support/package-writer');

const ROWS = 1_000_000;
const PRODUCTS = 200_000;
const QUOTED = { format: { CodePage: 65001, TextQualifier: '_x0022_' } };
const PRODUCT = { Product: DT.wstr(10), Title: DT.wstr(40) };
const ORDER = {
  OrderId: DT.i4,
  Customer: DT.wstr(60),
  Country: DT.wstr(30),
  Product: PRODUCT.Product,
  Quantity: DT.i4,
  Amount: DT.numeric(12, 2),
  Ordered: DT.dbTimeStamp,
  Note: DT.wstr(100),
};

/** The type comes last in each column's definition. */
const typesOf = (columns) => Object.fromEntries(Object.entries(columns).map(([name, parts]) => [name, parts.at(-1)]));

function derive(flow, orders) {
  const columns = {
    Surname: ['UPPER(SUBSTRING([Customer], 1, FINDSTRING([Customer], ",", 1) - 1))', DT.wstr(60)],
    Label: ['TRIM([Country]) + "/" + LEFT([Product], 3) + "/" + (DT_WSTR, 10)[Quantity]', DT.wstr(50)],
    DateKey: ['YEAR([Ordered]) * 10000 + MONTH([Ordered]) * 100 + DAY([Ordered])', DT.i4],
    Due: ['DATEADD("day", 30, [Ordered])', DT.dbTimeStamp],
    Total: ['[Amount] * [Quantity]', DT.numeric(18, 2)],
    Remark: ['[Note] == "" ? "none" : REPLACE([Note], ",", ";")', DT.wstr(100)],
  };
  return [flow.derive(orders, columns), { OrderId: DT.i4, ...typesOf(columns) }];
}

function aggregate(flow, orders) {
  const columns = {
    Customer: ['group', 'Customer', ORDER.Customer],
    Orders: ['countAll', 'OrderId', DT.ui8],
    Countries: ['countDistinct', 'Country', DT.ui8],
    Amount: ['sum', 'Amount', DT.numeric(18, 2)],
    Latest: ['max', 'Ordered', DT.dbTimeStamp],
  };
  return [flow.aggregate(orders, columns), typesOf(columns)];
}

function mergeJoin(flow, orders) {
  const taken = { Title: PRODUCT.Title };
  const left = flow.sort(orders, ORDER, { Product: 1, Ordered: -2 });
  const right = flow.sort(flow.readFile('products', PRODUCT, QUOTED), PRODUCT, { Product: 1 });
  return [flow.mergeJoin([left, ORDER], [right, taken]), { ...ORDER, ...taken }];
}

const benchmark = (name, build) => ({
  name: `Quoted UTF-8 file, ${name}`,
  prepare(folder, scale) {
    mkdirSync(join(folder, 'in'));
    writeOrders(join(folder, 'in/orders.csv'), ROWS * scale, PRODUCTS * scale);
    writeProducts(join(folder, 'in/products.csv'), PRODUCTS * scale);
    const text = packageText((flow) => {
      const [rows, columns] = build(flow, flow.readFile('orders', ORDER, QUOTED));
      flow.writeFile(rows, 'result', columns, QUOTED);
    });
    writeFileSync(join(folder, 'Load.dtsx'), text);
  },
  contenders: {
    loadproof: { loadproof: ['run', 'Load.dtsx', '--files', 'in', '--out', 'out'] },
    pandas: { python: [join(__dirname, 'peers/orders.py'), build.name], needs: 'pandas' },
  },
  check: (folder, ran) => requireSameFiles(folder, ['out/files', ...ran.slice(1)], ['result.csv']),
});

module.exports = [
  benchmark('six derived columns, file: 1 million rows', derive),
  benchmark('Aggregate, file: 1 million rows, 290,000 groups', aggregate),
  benchmark('two Sorts, Merge Join, file: 1 million rows and 200,000', mergeJoin),
];
