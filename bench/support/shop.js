// The tables of tables.bench.js, in SQL that both SQL Server and DuckDB take.

/** One statement's result is held whole, and the set-up must not be what sets the peak of memory. */
const FILL_ROWS = 100_000;

const FILL_CUSTOMERS = `INSERT INTO Customers SELECT Id, CASE WHEN Id % 10 = 1 THEN 'Old' ELSE Name END FROM Sales
  WHERE Id % 10 <> 0;`;

/** Sales have ids from 0. Of each ten, the dimension lacks one, and has another under an old name. */
function shopScript(sales, { keys, dimension }) {
  const digits = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'].slice(0, String(sales - 1).length);
  const numbers = (count, places = digits.slice(0, String(count - 1).length)) => {
    const last = Math.ceil(count / 10 ** (places.length - 1));
    const sum = places.map((name, place) => `${name}.n * ${10 ** place}`).join(' + ');
    const from = places.map((name) => `Digits ${name}`);
    return `(SELECT ${sum} AS n FROM ${from} WHERE ${places.at(-1)}.n < ${last}) x WHERE n < ${count}`;
  };
  const fills = Array.from({ length: Math.ceil(sales / FILL_ROWS) }, (_, part) => {
    const first = part * FILL_ROWS;
    return `INSERT INTO Sales SELECT n, n * 31 % ${Math.min(keys, sales)}, CONCAT('Customer ', n % 5000), n % 10000 * 0.01
      FROM (SELECT n + ${first} AS n FROM ${numbers(Math.min(FILL_ROWS, sales - first))}) y;`;
  });
  return `
    CREATE TABLE Digits (n int);
    INSERT INTO Digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
    CREATE TABLE Products (Code int PRIMARY KEY, ProductKey int);
    INSERT INTO Products SELECT n, n * 7 + 1 FROM ${numbers(Math.min(keys, sales))};
    CREATE TABLE Sales (Id int, Code int, Name varchar(20), Amount decimal(12, 2));
    ${fills.join('\n')}
    CREATE TABLE Facts (Id int, Code int, Name varchar(20), Amount decimal(12, 2), ProductKey int);
    CREATE TABLE Customers (Id int PRIMARY KEY, Name varchar(20));
    ${dimension ? FILL_CUSTOMERS : ''}`;
}

/** How many sales the row-by-row peer takes. Its time is scaled up to all of them. */
const SAMPLE = 3000;

const SUMS = {
  Facts: "SUM(CAST(Id AS bigint) % 1000 * ProductKey), SUM(Amount), SUM(CASE WHEN Name LIKE '%7' THEN 1 ELSE 0 END)",
  Customers: "SUM(CASE WHEN Name = CONCAT('Customer ', Id % 5000) THEN 1 ELSE 0 END)",
};

/** Prints sums over the sample's rows of a table, then over all. `query` gives a list of rows. */
async function printSums(table, query) {
  for (const where of [`Id < ${SAMPLE}`, '1 = 1']) {
    console.log(String(await query(`SELECT COUNT(*), ${SUMS[table]} FROM ${table} WHERE ${where}`)));
  }
}

module.exports = { printSums, SAMPLE, shopScript };
