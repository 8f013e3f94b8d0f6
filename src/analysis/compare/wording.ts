import { type Fields, type Meaning, Text } from './meaning';

/** For the keys and kinds whose own words would not be plain. */
const WORDS: Readonly<Record<string, string>> = {
  anyOne: 'any one constraint is enough',
  autoAdjustBuffer: 'automatic buffer size',
  bufferBytes: 'buffer size',
  cases: 'conditions',
  clearPasswords: 'number of passwords in clear text',
  column: 'input column',
  dataFlow: 'data flow',
  executePackage: 'Execute Package',
  executeSql: 'Execute SQL',
  external: 'external column',
  externalColumns: 'table columns',
  from: 'source',
  fromType: 'source type',
  newColumns: 'columns',
  odiCommands: 'procedure',
  onError: 'error handling',
  onNoMatch: 'handling of a row with no match',
  onTruncation: 'truncation handling',
  pinned: 'property expressions',
  rowParameters: 'query parameters',
  rowSql: 'query for one row',
  scd: 'SCD behaviour',
  sql: 'SQL',
  statement: 'SQL',
  unknown: 'unsupported',
  use: 'role',
};

/** `removeDuplicates` as "remove duplicates". */
export function wordsFor(key: string): string {
  if (Object.hasOwn(WORDS, key)) return WORDS[key];
  return key
    .replace(/^odi(?=[A-Z])/, '')
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
}

/** Keys whose values are words of ours, not the author's text. */
const CHOICES =
  /^(cache|join|kind|use|outcome|operation|on[A-Z]\w+|scd|detection|method|empty|matches|noMatch|mode|transaction|resultSet|direction|format|provider|reads)$/;

export function isList(meaning: Meaning): meaning is readonly Meaning[] {
  return Array.isArray(meaning);
}

export function isFields(meaning: Meaning): meaning is Fields {
  return typeof meaning === 'object' && meaning !== null && !isList(meaning) && !(meaning instanceof Text);
}

export function show(meaning: Meaning, key = ''): string {
  if (meaning === undefined || meaning === null) return /^on(Error|Truncation)$/.test(key) ? 'fail' : 'none';
  if (meaning instanceof Text) return meaning.text;
  if (typeof meaning === 'string')
    return CHOICES.test(key) && /^\w+$/.test(meaning)
      ? wordsFor(meaning)
      : `"${meaning.replace(/[\r\n\t]/g, (each) => JSON.stringify(each).slice(1, -1))}"`;
  if (isList(meaning)) return meaning.map((item) => (isFields(item) ? `(${show(item)})` : show(item))).join(', ');
  if (!isFields(meaning)) return String(meaning);
  // The name tells the reader what the rest is about.
  return Object.entries(meaning)
    .sort(([left], [right]) => Number(right === 'name') - Number(left === 'name'))
    .map(([name, value]) => showField(name, value))
    .join(', ');
}

export function showField(key: string, value: Meaning): string {
  if (value === true) return wordsFor(key);
  return `${wordsFor(key)} ${isFields(value) ? `(${show(value)})` : show(value, key)}`;
}

export function marked(mark: '-' | '+', text: string): string[] {
  return text.split('\n').map((line) => `${mark} ${line}`.trimEnd());
}

/** The lines that only one side has, or all between the first and the last difference where lines only moved. */
export function changedLines(before: string, after: string): string[] {
  const [olds, news] = [before.split('\n'), after.split('\n')];
  const shorter = Math.min(olds.length, news.length);
  let [start, end] = [0, 0];
  while (start < shorter && olds[start] === news[start]) start++;
  while (start + end < shorter && olds.at(-1 - end) === news.at(-1 - end)) end++;
  const [removed, added] = [olds, news].map((lines) => lines.slice(start, lines.length - end));
  const [inOld, inNew] = [new Set(removed), new Set(added)];
  const onlyMoved =
    removed.filter((line) => inNew.has(line)).join('\n') !== added.filter((line) => inOld.has(line)).join('\n');
  return [
    ...removed.filter((line) => onlyMoved || !inNew.has(line)).flatMap((line) => marked('-', line)),
    ...added.filter((line) => onlyMoved || !inOld.has(line)).flatMap((line) => marked('+', line)),
  ];
}
