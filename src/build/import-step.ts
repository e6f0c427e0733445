import { digestOfFiles } from '../files/digest.ts';
import { isClone } from '../git/own-clone.ts';
import { openRepositories } from '../git/repositories.ts';
import { digestOfExport, inputFiles } from '../import/inputs.ts';
import type { Changes } from '../store/page-store.ts';
import { stagePrivacyReport } from '../import/privacy-report.ts';
import { stagePages } from '../import/stage-pages.ts';
import { decidingArticles, mayLeaveOutBugs } from '../import/trim-inputs.ts';
import { type Tally, totalOf } from '../privacy/tally.ts';
import { cacheKey } from '../run/cache.ts';
import type { Workspace } from '../run/workspace.ts';
import { recordMessages, skipStep, type StagedStep, type StepRecord } from './step.ts';

export interface ImportOptions {
  inputs: string[];
  prune?: boolean;
  /** As `public: true` on every source. */
  public?: boolean;
  /** Git clones to read, beside those in the settings. */
  repo?: string[];
}

export interface ImportSummary extends Changes, Tally {
  files: number;
  pages: number;
}

/** `onWork` is called if the step cannot be skipped. */
export async function importStep(
  outer: Workspace,
  options: ImportOptions,
  onWork: () => void,
): Promise<StagedStep<ImportSummary>> {
  const { site, store, cache } = outer;
  const { inputs, prune = false } = options;
  const files = inputFiles(site, inputs, { isPublic: options.public });
  for (const folder of inputs.filter(isClone))
    outer.report({
      severity: 'notice',
      file: folder,
      message: 'is a git clone, but only its files are read, as exports',
      hint: 'To read its tags and commits, name it after --repo.',
    });
  const contents = files.map(({ path }) => digestOfExport(outer, path));
  const repositories = await openRepositories(outer, options.repo);
  const articles = digestOfFiles(decidingArticles(site));
  // Messages name files as seen from the current folder.
  const sources = [files, prune, contents, articles, process.cwd()];
  const currentKey = (): string => cacheKey(sources, repositories(), store.digest());
  const last = cache.read<StepRecord<ImportSummary>>('import').get(currentKey());
  if (last) return skipStep(outer, { ...last, summary: { ...last.summary, ...store.changes() } });

  onWork();
  const [workspace, diagnostics] = recordMessages(outer);
  const isOnlyGit =
    files.length + inputs.length === 0 && repositories().length > 0 && store.hasHeldPages;
  const { tallies, isRepeatable } = isOnlyGit
    ? { tallies: new Map<string, Tally>(), isRepeatable: true }
    : await (await import('../import/import.ts')).importExports(workspace, files, prune);
  if (repositories().length + store.histories.length > 0) {
    const { importHistories } = await import('../git/import-histories.ts');
    await importHistories(workspace, repositories(), prune);
  }
  if (mayLeaveOutBugs(site) || !site.settings.publish.discussion) {
    const { trimPages } = await import('../import/trim-pages.ts');
    await trimPages(workspace, tallies.keys());
  }
  const summary = {
    files: files.length,
    pages: store.ids().length,
    ...store.changes(),
    ...totalOf([...tallies.values()]),
  };
  cache.write('import', isRepeatable ? [[currentKey(), { summary, diagnostics }]] : []);

  const isCurrent = (id: string): boolean => store.has(id) || store.restrictions.has(id);
  const commitReport = stagePrivacyReport(site, tallies, isCurrent);
  return { summary, commits: [stagePages(outer), commitReport] };
}
