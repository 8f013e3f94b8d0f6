/** For the keys and kinds of the model whose own words would not be plain. */
const WORDS: Readonly<Record<string, string>> = {
  anyOne: 'any one constraint is enough',
  autoAdjustBuffer: 'automatic buffer size',
  bufferBytes: 'buffer size',
  cases: 'conditions',
  clearPasswords: 'number of passwords in clear text',
  column: 'input column',
  disabled: 'disabled flag',
  executePackage: 'Execute Package',
  executeSql: 'Execute SQL',
  external: 'external column',
  externalColumns: 'table columns',
  faults: 'validation errors',
  from: 'source',
  fromType: 'source type',
  newColumns: 'columns',
  odiCommands: 'procedure',
  onError: 'error handling',
  onNoMatch: 'handling of a row with no match',
  onTruncation: 'truncation handling',
  pinned: 'property expressions',
  retrieve: 'form of the file name',
  rowParameters: 'query parameters',
  rowSql: 'query for one row',
  scd: 'SCD behaviour',
  statement: 'SQL',
  unknown: 'unsupported',
  use: 'role',
};

/** `removeDuplicates` as "remove duplicates". */
export function wordsFor(key: string): string {
  if (Object.hasOwn(WORDS, key)) return WORDS[key];
  return key
    .replace(/^odi(?=[A-Z])/, '')
    .replace(/(?<=[a-z])[A-Z]/g, ' $&')
    .toLowerCase()
    .replace(/\b(?:sql|xml|ftp)\b/g, (initials) => initials.toUpperCase())
    .replace('excel', 'Excel');
}

const CHOICES =
  /^(cache|join|kind|use|outcome|operation|on[A-Z]\w+|scd|detection|method|empty|matches|noMatch|mode|transaction|resultSet|direction|format|reads|retrieve)$/;

/** The words for a value that is one of ours. Undefined for the author's own text. */
export function wordsForChoice(key: string, value: string): string | undefined {
  if (!CHOICES.test(key) || !/^\w+$/.test(value)) return undefined;
  return value === 'noMatch' ? 'send it to the no-match output' : wordsFor(value);
}
