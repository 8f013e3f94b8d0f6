const { appendFileSync, writeFileSync } = require('node:fs');

const FIRST_NAMES = ['José', 'Zoë', 'Anna', 'François', 'Søren', 'Mary', 'Peter', 'Inés', 'Tom', 'Björn'];
const SURNAMES = ['Müller', 'Smith', 'García', 'Lefèvre', 'Jones', "O'Neil", 'Åberg', 'Brown', 'Peña', 'Lee'];
const COUNTRIES = ['Österreich', 'France', 'España', 'Norge', 'United Kingdom', 'Brasil', 'Türkiye', 'Canada'];
const NOTES = ['', 'Leave at door', 'Call first, then ring', '12"" screen', 'fragile – handle with care', 'n/a'];
const BATCH = 5000;

/** Capitals and digits, which Windows and Python sort alike. They are in no order. */
const productCode = (number) => `P${((number * 7919) % 1_000_003).toString(36).toUpperCase().padStart(5, '0')}`;

function writeLines(file, header, count, line) {
  writeFileSync(file, `${header}\r\n`);
  for (let start = 0; start < count; start += BATCH) {
    const lines = Array.from({ length: Math.min(BATCH, count - start) }, (_, index) => `${line(start + index)}\r\n`);
    appendFileSync(file, lines.join(''));
  }
}

/** The same rows every time, in UTF-8, with accents, and with commas and quotes inside quoted fields. */
function writeOrders(file, rows, products) {
  let seed = 1;
  const below = (count) => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((seed / 2 ** 32) * count);
  };
  const pick = (list) => list[below(list.length)];
  const two = (count, first = 0) => String(first + below(count)).padStart(2, '0');
  writeLines(file, 'OrderId,Customer,Country,Product,Quantity,Amount,Ordered,Note', rows, (index) => [
    index + 1,
    `"${pick(SURNAMES)}, ${pick(FIRST_NAMES)} ${below(3000)}"`,
    `"${pick(COUNTRIES)}"`,
    `"${productCode(below(products))}"`,
    1 + below(20),
    `${1 + below(5000)}.${two(100)}`,
    `${2018 + below(7)}-${two(12, 1)}-${two(28, 1)} ${two(24)}:${two(60)}:${two(60)}`,
    `"${pick(NOTES)}"`,
  ]);
}

function writeProducts(file, products) {
  writeLines(file, 'Product,Title', products, (index) => `${productCode(index)},Article ${index}`);
}

module.exports = { writeOrders, writeProducts };
