import { basename } from 'node:path';
import { LoadproofError } from '../../model/errors';
import type { Package } from '../../model/package/package';
import { type Executable, walk } from '../../model/package/walk';
import { counted } from '../../model/text/counted';
import { readPackages } from '../../parsers/read-packages';
import { readChildPackage } from '../../parsers/ssis/child-package';
import { rewritten, withPathsWatched } from '../analysis/case-trace';
import type { Mismatch } from '../cases/run-case';
import { lastName } from '../run/names';
import type { Run } from '../run/run';
import type { RunStatus } from '../run/run-report';
import type { Subject } from '../run/subject';
import { childFileOf } from './calls';
import { badge, type Content, html, type Tone } from './html';
import { packageView } from './package-view';
import type { Page } from './page';
import { inRun, type Scene } from './scene';

export interface ShownRun {
  readonly title: string;
  /** The title, unless given. */
  readonly tab?: string;
  readonly subject: Subject;
  readonly run: Run;
  /** The case's verdict, where a case ran it. */
  readonly verdict?: readonly [Tone, string];
  readonly mismatches?: readonly Mismatch[];
  readonly problem?: string;
}

const STATUSES: Record<RunStatus, readonly [Tone, string]> = {
  success: ['good', 'The run succeeded'],
  failure: ['bad', 'The run failed'],
  blocked: ['warn', 'The run was stopped'],
};

/** The subject, set to tell the rows on all its paths. */
export function watched(subject: Subject): Subject {
  return rewritten(subject, withPathsWatched);
}

/** A view for the package, and one for each package that it ran. */
export async function addRun(page: Page, shown: ShownRun): Promise<void> {
  const { title, subject, run, verdict, mismatches, problem } = shown;
  const scenes = await scenesOf(page, shown);
  if (scenes.length === 0) {
    throw new LoadproofError('nothing-to-draw', 'Only a package or a mapping can be drawn', {
      file: subject.file,
      hint: 'Use run or test.',
    });
  }
  const { standIns } = run.report;
  const stoodIn = standIns.length > 0 && `, with ${counted(standIns.length, 'stand-in')}`;
  for (const [index, scene] of scenes.entries()) {
    const calls = (task: Executable): Content =>
      scenes
        .filter(({ root }) => root?.startsWith(`${inRun(scene, task.path)}\\`))
        .map((child) => page.link(child, `Go to ${child.model.name}`));
    const heading = html`<h1>${index === 0 ? title : scene.model.name}</h1><p>${verdict && badge(...verdict)} ${badge(...STATUSES[run.status])} <span class="soft">${basename(scene.model.file)}${stoodIn}</span></p>`;
    const differing =
      mismatches?.length && html`<p>It differs in: ${mismatches.map((mismatch) => mismatch.title).join('; ')}.</p>`;
    page.tab(scene, index === 0 ? (shown.tab ?? title) : `› ${scene.model.name}`);
    page.view(scene, [heading, html`<p>${problem}</p>`, differing || false, packageView(scene, calls)]);
  }
}

async function scenesOf(page: Page, { subject, run, mismatches }: ShownRun): Promise<Scene[]> {
  const { model, file } = subject;
  const scenes: Scene[] = model ? [{ page, model, run, mismatches, blockers: run.report.blockers }] : [];
  const siblings =
    model?.tool === 'ssis' || /\.(?:[cm]?[jt]s|ya?ml)$/i.test(file) ? [] : (await readPackages(file)).packages;
  const drawn = new Set(model ? walk(model.root).map(({ path }) => path) : []);
  for (const { path } of run.report.tasks) {
    if (drawn.has(path)) continue;
    const name = path.includes('\\') ? lastName(path) : run.report.name;
    const child = siblings.find((each) => each.name === name) ?? (await childNamed(scenes, path));
    if (!child) continue;
    const scene = { page, model: child, run, mismatches, blockers: [], root: path };
    scenes.push(scene);
    for (const each of walk(child.root)) drawn.add(inRun(scene, each.path));
  }
  return scenes;
}

/** A child's root is the calling task's path, then the child's own name, which may not be its file's. */
async function childNamed(scenes: readonly Scene[], root: string): Promise<Package | undefined> {
  for (const scene of scenes) {
    const caller = walk(scene.model.root).find(({ path }) => `${inRun(scene, path)}\\${lastName(root)}` === root);
    if (caller?.kind !== 'executePackage') continue;
    return (
      (await readChildPackage(scene.model, childFileOf(scene.model, caller))) ??
      readChildPackage(scene.model, lastName(root))
    );
  }
  return undefined;
}
