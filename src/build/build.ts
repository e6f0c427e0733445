import { filesIfAny } from '../files/list.ts';
import { inputFiles } from '../import/inputs.ts';
import { withLock } from '../run/lock.ts';
import {
  commitRun,
  withWorkspace,
  type Workspace,
  type WorkspaceOptions,
} from '../run/workspace.ts';
import { keyOfArticles, markBuilt } from '../site/freshness.ts';
import { listDist } from './dist.ts';
import { type ImportOptions, importStep, type ImportSummary } from './import-step.ts';
import { AstroRun } from './run-astro.ts';
import { renderStep, type RenderSummary } from './render-step.ts';

export interface BuildOptions {
  /** Absent for `render`. */
  import?: ImportOptions;
  render: boolean;
  /** Throws if the run is to fail. It is called before anything is changed. */
  assertPassing?: () => void;
  onWait?: () => void;
}

export interface BuildSummary {
  imported?: ImportSummary;
  rendered?: RenderSummary;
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

async function runSteps(workspace: Workspace, options: BuildOptions): Promise<BuildSummary> {
  await using astro = new AstroRun(workspace);
  const oldSite = options.render ? listDist(workspace.site) : undefined;
  const articles = keyOfArticles(workspace.site);
  const imported =
    options.import && !(oldSite && isOnlyWritten(workspace, options.import.inputs))
      ? await importStep(workspace, options.import, () => oldSite && astro.start())
      : undefined;
  options.assertPassing?.();
  const rendered = oldSite && (await renderStep(workspace, oldSite, astro));
  options.assertPassing?.();
  commitRun(workspace, [...(imported?.commits ?? []), ...(rendered?.commits ?? [])]);
  if (rendered) markBuilt(workspace.site, workspace.cache, articles);
  return { imported: imported?.summary, rendered: rendered?.summary };
}

/** `import`, `render` and `build`. The pages and the site are replaced only when every step has passed. */
export function build(context: WorkspaceOptions, options: BuildOptions): Promise<BuildSummary> {
  const run = (): Promise<BuildSummary> =>
    withWorkspace({ ...context, isLocked: true }, (workspace) => runSteps(workspace, options));
  return withLock(context.site, run, options.onWait);
}
