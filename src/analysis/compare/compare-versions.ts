import { dirname, join, relative } from 'node:path';
import { LoadproofError } from '../../../model/errors';
import type { Package } from '../../../model/package/package';
import { allTasks } from '../../../model/package/walk';
import { sameName } from '../../../model/text/same-name';
import { readPackages } from '../../../parsers/read-packages';
import { CaseDocument } from '../../cases/case-document';
import { findCases } from '../../cases/find-cases';
import { isFolder, isInside } from '../../paths';
import { realPath } from '../paths';
import type { Change } from './change';
import { packageChanges } from './package-changes';
import { pairUp } from './pair-up';
import type { Trial } from './trials';
import { unreadParts } from './unread-parts';
import type { Versions } from './versions';

export interface PackageComparison {
  readonly name: string;
  /** Where the new version is, or would be. */
  readonly file: string;
  /** `unknown`: nothing differs in what could be read, but the files differ and a part could not be read. */
  readonly status: 'same' | 'different' | 'unknown' | 'added' | 'removed';
  readonly changes: readonly Change[];
  /** The parts whose settings loadproof cannot read, and in which a change would not show. */
  readonly unread: readonly string[];
  readonly trials: readonly Trial[];
}

export interface CompareOptions {
  /** False to compare the meaning alone. */
  readonly run?: boolean;
  /** Where to look for cases. The current folder and the package's, unless given. */
  readonly cases?: readonly string[];
  readonly progress?: (file: string) => void;
}

async function read(path: string | undefined, version: string): Promise<readonly Package[]> {
  const { packages, unreadable } = await readPackages(path ?? []);
  if (unreadable.length === 0) return packages;
  const { code, message, ...place } = unreadable[0];
  throw new LoadproofError(code, `The ${version} version cannot be read: ${message}`, place);
}

interface KnownCase {
  readonly file: string;
  readonly subject: string;
  readonly mappings: readonly string[];
}

/** A case that cannot be read names no package. `test` reports it. */
async function casesUnder(given: readonly string[] | undefined, near: string): Promise<KnownCase[]> {
  const lenient = (path: string): string[] => {
    try {
      return findCases([path]);
    } catch {
      return [];
    }
  };
  const files = given ? findCases(given) : ['.', isFolder(near) ? near : dirname(near)].flatMap(lenient);
  const cases: KnownCase[] = [];
  for (const file of new Set(files.map(realPath))) {
    const document = await CaseDocument.read(file).catch(() => undefined);
    if (document?.saved.package === undefined) continue;
    const { saved } = document;
    const mappings = [saved, ...(saved.loads ?? [])].flatMap(({ given }) => given?.mapping ?? []);
    cases.push({ file, subject: realPath(document.resolve(document.saved.package)), mappings });
  }
  return cases;
}

async function trialsOf(
  before: Package,
  after: Package,
  versions: Required<Versions>,
  cases: readonly KnownCase[],
): Promise<Trial[]> {
  const { bestGeneratedTrial, caseTrial } = await import('./trials');
  const trials: Trial[] = [];
  for (const { file, subject, mappings } of cases) {
    if (mappings.length > 0 && !mappings.some((name) => sameName(name, after.name))) continue;
    const holdsIt = isInside(realPath(after.file), subject) && isInside(subject, realPath(versions.new));
    if ([before, after].some((model) => realPath(model.file) === subject))
      trials.push(await caseTrial(file, before.file, after.file));
    else if (holdsIt)
      trials.push(await caseTrial(file, join(versions.old, relative(realPath(versions.new), subject)), subject));
  }
  // Cases that show no difference may only lack the rows for it.
  if (trials.some(({ status }) => status === 'different')) return trials;
  const generated = await bestGeneratedTrial(before, after);
  const isRepeat = generated.status === 'notRun' && trials.some(({ notes }) => notes[0] === generated.notes[0]);
  return isRepeat ? trials : [...trials, generated];
}

/** Compares each package of one file or folder with its other version: in meaning, and then on the same rows. */
export async function compareVersions(versions: Versions, options: CompareOptions = {}): Promise<PackageComparison[]> {
  const [olds, news] = [await read(versions.old, 'old'), await read(versions.new, 'new')];
  const [oldRoot = '', newRoot = oldRoot] = [versions.old, versions.new];
  if (olds.length + news.length === 0)
    throw new LoadproofError('no-package', 'There is no package here', { file: newRoot });
  const placeOf = (model: Package): string => relative(olds.includes(model) ? oldRoot : newRoot, model.file);
  const { pairs, removed, added } = pairUp(olds, news, [
    (model) => `${placeOf(model)}\n${model.name}`,
    placeOf,
    ({ name }) => name,
    ({ root }) => root.id,
  ]);
  const lone = (model: Package, status: 'added' | 'removed'): PackageComparison => ({
    name: model.name,
    file: join(newRoot, placeOf(model)),
    status,
    changes: [],
    unread: [],
    trials: [],
  });
  const comparisons = [
    ...removed.map((model) => lone(model, 'removed')),
    ...added.map((model) => lone(model, 'added')),
  ];
  let cases: KnownCase[] | undefined;
  for (const [before, after] of pairs) {
    options.progress?.(after.file);
    const changes = packageChanges(before, after);
    const unread = unreadParts(before, after, changes);
    const hasChanged = changes.some(({ harmless }) => !harmless);
    // Among many packages, a child that changed is compared itself.
    const mayDiffer =
      hasChanged || (pairs.length === 1 && allTasks(after).some(({ kind }) => kind === 'executePackage'));
    let trials: Trial[] = [];
    if (mayDiffer && options.run !== false) {
      cases ??= await casesUnder(options.cases, newRoot);
      trials = await trialsOf(before, after, { old: oldRoot, new: newRoot }, cases);
    }
    const differs = hasChanged || trials.some(({ status }) => status === 'different');
    const isUnknown = unread.length > 0 || (trials.length > 0 && trials.every(({ status }) => status === 'notRun'));
    comparisons.push({
      name: after.name,
      file: after.file,
      status: differs ? 'different' : isUnknown ? 'unknown' : 'same',
      changes,
      unread,
      trials,
    });
  }
  return comparisons;
}
