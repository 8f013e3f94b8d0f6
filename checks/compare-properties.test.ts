import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser, XMLSerializer } from '@xmldom/xmldom';
import { ifReadable } from '../model/errors';
import { decodeXml } from '../model/xml/decode-xml';
import { classNameOf } from '../parsers/ssis/flow/class-name';
import { parsePackage } from '../parsers/ssis/parse-package';
import { packageChanges } from '../src/analysis/compare/package-changes';

const CORPUS = join(__dirname, '../../shared/corpus/ssis');
const LARGEST = 200_000;
/** Many properties count only in one mode of their owner, so each kind gets several tries. */
const TRIES = 8;

/** Why `compare` may say nothing. A kind is `owner element.property`. */
const SILENT = {
  'ids, labels and notes':
    /\.(refId|id|DTSID|[dD]escription|name|ObjectName|contactInfo|TaskContact|cached\w+|EventID)$/,
  'format and history':
    /\.(xmlns|DTS|SQLTask|space|[vV]ersion\w*|\w+Version|Creat\w+|PackageType|ExecutableType|componentClassID|UserComponentTypeName)$/,
  "the designer's bookkeeping":
    /\.(dangling|hasSideEffects|usesDispositions|errorOrTruncationOperation|isUsed|specialFlags|deleteOutputOnPathDetached|mappedColumnId|FriendlyExpression|ThreadHint|Metadata\w+|IncludeInDebugDump)$| Breakpoint\./,
  'reserved by SSIS and unused': /\.(ExecutionLocation|MaxConcurrent)$/,
  passwords: /Pass[wW]ord|Encrypt(edData|ionMethod)|CipherValue/,
};

const FLIPPED = {
  True: 'False',
  False: 'True',
  true: 'false',
  false: 'true',
  FailComponent: 'IgnoreFailure',
  IgnoreFailure: 'FailComponent',
  RedirectRow: 'FailComponent',
  2147483647: '5',
};

function otherValue(value: string, attempt: number) {
  if (Object.hasOwn(FLIPPED, value)) return FLIPPED[value];
  if (!/^-?\d+$/.test(value)) return attempt % 2 === 0 ? `${value}x` : '';
  return String(attempt % 2 === 0 ? Number(value === '0') : Number(value) + 9);
}

const childrenOf = (element) => [...element.childNodes].filter(({ nodeType }) => nodeType === 1);
const attribute = (element, name) => [...element.attributes].find(({ localName }) => localName === name)?.value;

function classOf(element) {
  if (element.localName === 'component') {
    const own = [...element.getElementsByTagName('property')].find(
      (each) => attribute(each, 'name') === 'UserComponentTypeName',
    );
    return classNameOf(
      attribute(element, 'componentClassID'),
      own?.textContent ?? '',
      attribute(element, 'contactInfo'),
    );
  }
  const name =
    attribute(element, 'CreationName') ??
    childrenOf(element).find((each) => attribute(each, 'Name') === 'CreationName')?.textContent;
  return name
    ?.split(',')[0]
    .replace(/\.\d+$/, '')
    .split('.')
    .at(-1);
}

/** Each value in an element, with the node that holds it. */
function* valuesIn(element, outer = 'Package') {
  const { localName, parentNode } = element;
  if (/^(PackageVariable|DesignTimeProperties)$/.test(localName)) return;
  const owner = classOf(element) || outer;
  const children = childrenOf(element);
  if (/^[Pp]roperty(Expression)?$/.test(localName)) {
    const name = attribute(element, 'Name') ?? attribute(element, 'name');
    if (children.length === 0) yield [`${owner} ${parentNode.localName}.${name}`, element];
  } else {
    for (const node of [...element.attributes]) yield [`${owner} ${localName}.${node.localName}`, node];
    if (children.length === 0) yield [`${owner} ${localName}.text`, element];
  }
  for (const child of children) yield* valuesIn(child, owner);
}

test('a change to any kind of property in a real package shows, unless it is known to mean nothing', () => {
  const files = readdirSync(CORPUS, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.dtsx$/i.test(name))
    .map((name) => ({ file: join(CORPUS, name), size: statSync(join(CORPUS, name)).size }))
    .filter(({ size }) => size < LARGEST)
    .sort((a, b) => a.size - b.size);
  const attempts = new Map<string, number>();
  const shown = new Set<string>();
  for (const { file } of files) {
    const text = decodeXml(readFileSync(file));
    const saved = ifReadable(() => parsePackage(text, file));
    // A part that cannot be read is reported as such, whatever changed in it.
    if (!saved || saved.blockers.length > 0 || JSON.stringify(saved).includes('"faults"')) continue;
    const document = new DOMParser().parseFromString(text, 'text/xml');
    const read = () => ifReadable(() => parsePackage(new XMLSerializer().serializeToString(document), file));
    const before = read();
    const tried = new Set<string>();
    for (const [kind, node] of valuesIn(document.documentElement)) {
      const [value, attempt] = [node.textContent, attempts.get(kind) ?? 0];
      if (shown.has(kind) || tried.has(kind) || attempt === TRIES || /^(\s*|NotUsed)$/.test(value)) continue;
      if (Object.values(SILENT).some((pattern) => pattern.test(kind))) continue;
      tried.add(kind);
      attempts.set(kind, attempt + 1);
      node.textContent = otherValue(value, attempt);
      const after = read();
      if (!after || packageChanges(before, after).length > 0) shown.add(kind);
      node.textContent = value;
    }
  }
  process.stdout.write(`kinds of property changed: ${attempts.size}\n`);
  expect(shown.size).toBeGreaterThan(500);
  expect([...attempts.keys()].filter((kind) => !shown.has(kind)).sort()).toEqual([]);
}, 600_000);
