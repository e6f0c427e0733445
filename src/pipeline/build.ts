import fs from 'node:fs';
import { MAX_FILE_BYTES } from '../model/limits.ts';
import { totalOf } from '../privacy/tally.ts';
import { inspectDist, stageDist } from './dist.ts';
import { filesAt, filesIfAny } from './files.ts';
import { inputFiles } from './inputs.ts';
import { digestOf, digestOfFiles } from './digest.ts';
import {
  type ImportSummary,
  type Memory,
  recall,
  type Remembered,
  type RenderSummary,
  stageMemory,
} from './memory.ts';
import { Outputs } from './outputs.ts';
import { stagePrivacyReport } from './privacy-report.ts';
import { themeFiles } from './theme.ts';
import { withWorkFolder } from './work-folder.ts';
import { type Setting, withWorkspace, type Workspace } from './workspace.ts';

export interface BuildOptions {
  /** Absent for `render`. */
  import?: { inputs: string[]; prune?: boolean; public?: boolean };
  render: boolean;
  /** Throws if the run is to fail. It is called before anything is changed. */
  assertPassing?: () => void;
  onWait?: () => void;
}

export interface BuildSummary {
  imported?: ImportSummary;
  rendered?: RenderSummary;
}

/** Writes a step's files beside the site, and gives the renames that put them in place. */
type Stage = () => Promise<(() => void)[]>;

/** Runs a step and keeps its messages, which are repeated when the step is next skipped. */
function listening(workspace: Workspace): {
  workspace: Workspace;
  diagnostics: Remembered['diagnostics'];
} {
  const diagnostics: Remembered['diagnostics'] = [];
  const report: Workspace['report'] = (diagnostic) => {
    diagnostics.push(diagnostic);
    workspace.report(diagnostic);
  };
  return { workspace: { ...workspace, report }, diagnostics };
}

async function importStep(
  outer: Workspace,
  { inputs, prune = false, public: isPublic }: NonNullable<BuildOptions['import']>,
  memory: Memory,
): Promise<Stage> {
  const { site, store, cache, threads, report } = outer;
  const files = inputFiles(site, inputs, { isPublic });
  const readable = files
    .map((file) => file.path)
    .filter((file) => fs.statSync(file).size <= MAX_FILE_BYTES);
  const inputDigest = digestOf(JSON.stringify([files, prune, digestOfFiles(readable)]));
  const last = memory.imported;
  if (last?.digest === `${inputDigest} ${store.digest()}`) {
    last.diagnostics.forEach(report);
    last.summary = { ...last.summary, ...store.changes() };
    return async () => [];
  }

  const { workspace, diagnostics } = listening(outer);
  const { importExports } = await import('./import.ts');
  const { bugs, tallies, isRepeatable } = await importExports(
    workspace,
    files,
    prune,
    last?.bugs ?? {},
  );
  const summary = {
    files: files.length,
    pages: store.ids().length,
    ...store.changes(),
    ...totalOf([...tallies.values()]),
  };
  memory.imported = {
    digest: isRepeatable ? `${inputDigest} ${store.digest()}` : '',
    summary,
    diagnostics,
    bugs,
  };
  const isCurrent = (id: string): boolean =>
    store.get(id) !== undefined || store.restrictions.has(id);
  // A helper can write the pages while this thread builds the catalog. A failure waits for its turn.
  const pages = store.stage(threads, report);
  pages.catch(() => {});
  return async () => [
    () => store.isChanged && cache.drop(),
    await pages,
    stagePrivacyReport(site, tallies, isCurrent),
  ];
}

async function renderStep(outer: Workspace, memory: Memory, distStamp: string): Promise<Stage> {
  const { site, store, cache, threads, report } = outer;
  const written = [
    ...[site.articles, site.guides].flatMap(filesIfAny),
    // Hidden files, such as `.nojekyll`, are published too.
    ...(fs.existsSync(site.public) ? filesAt(site.public, () => false) : []),
    ...themeFiles(site),
  ];
  const digest = digestOf(
    JSON.stringify([store.digest(), site.origin, site.base, digestOfFiles(written)]),
  );
  // Nothing is taken from a site that someone has changed since.
  const last = memory.rendered?.distStamp === distStamp ? memory.rendered : undefined;
  if (last?.digest === digest) {
    last.diagnostics.forEach(report);
    return async () => [];
  }

  const { workspace, diagnostics } = listening(outer);
  threads.prepare(store.ids().length, 'writeFullTextIndex');
  const outputs = new Outputs(site.dist, last?.outputs);
  // Astro takes a while to load, and neither `import` nor an unchanged site has any use for it.
  const { folder, summary } = await (await import('./render.ts')).render(workspace, outputs);
  const { stamp, commit } = stageDist(site, folder);
  memory.rendered = { digest, summary, diagnostics, outputs: outputs.digests, distStamp: stamp };
  return async () => [commit, () => cache.commit()];
}

/** A new site has guides or articles before it has any export, and building it is no mistake. */
function isOnlyWritten({ site, store, report }: Workspace, inputs: string[]): boolean {
  const hasNoExports =
    inputs.length === 0 && !store.hasHeldPages && inputFiles(site, inputs).length === 0;
  if (!hasNoExports || [site.guides, site.articles].flatMap(filesIfAny).length === 0) return false;
  report({
    severity: 'notice',
    message: 'There are no exports yet, so the site has only what is written for it.',
    hint: 'Save one in content/sources, or run `bugbook sync URL`.',
  });
  return true;
}

/** `import`, `render` and `build`. The pages and the site are replaced only when every step has passed. */
export function build(setting: Setting, options: BuildOptions): Promise<BuildSummary> {
  const { site } = setting;
  const run = async (workspace: Workspace): Promise<BuildSummary> => {
    const memory = recall(site);
    const dist = options.render ? inspectDist(site) : undefined;
    const stages: Stage[] = [];
    const importing =
      options.import && !(dist && isOnlyWritten(workspace, options.import.inputs))
        ? options.import
        : undefined;
    if (importing) stages.push(await importStep(workspace, importing, memory));
    options.assertPassing?.();
    if (dist) stages.push(await renderStep(workspace, memory, dist.stamp));
    options.assertPassing?.();

    const commits = await Promise.all(stages.map((stage) => stage()));
    const [forget, record] = stageMemory(site, memory);
    for (const commit of [forget, ...commits.flat(), record]) commit();
    return {
      imported: importing && memory.imported?.summary,
      rendered: dist && memory.rendered?.summary,
    };
  };
  return withWorkFolder(site, () => withWorkspace(setting, run), options.onWait);
}
