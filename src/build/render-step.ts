import { setImmediate as nextTurn } from 'node:timers/promises';
import { digestOfFiles } from '../files/digest.ts';
import { filesIfAny } from '../files/list.ts';
import { moveInto } from '../files/write.ts';
import { cacheKey } from '../run/cache.ts';
import type { Workspace } from '../run/workspace.ts';
import { publishableFiles } from '../site/public-files.ts';
import { themeFiles } from '../site/theme.ts';
import { type FileStates, keyOfFiles, stageDist } from './dist.ts';
import type { AstroRun } from './run-astro.ts';
import { recordMessages, skipStep, type StagedStep, type StepRecord } from './step.ts';

export interface RenderSummary {
  bugs: number;
  products: number;
}

/** What a built site was made from. It is cached by the state of its files, so an edit discards it. */
interface DistRecord extends StepRecord<RenderSummary> {
  key: string;
  /** By the page's path. */
  pageKeys: Map<string, string>;
}

function keyOfRendering({ site, store }: Workspace): string {
  const leftOut: unknown[] = [];
  const files = [
    ...[site.articles, site.guides].flatMap(filesIfAny),
    ...publishableFiles(site, (notice) => leftOut.push(notice)).values(),
    ...themeFiles(site),
  ];
  return cacheKey(
    store.digest(),
    site.origin,
    site.base,
    digestOfFiles(files),
    leftOut,
    process.cwd(),
  );
}

/** `old` has the files of the last site. */
export async function renderStep(
  outer: Workspace,
  old: FileStates,
  astro: AstroRun,
): Promise<StagedStep<RenderSummary>> {
  const { site, cache } = outer;
  const key = keyOfRendering(outer);
  const last = cache.read<DistRecord>('dist').get(keyOfFiles(old));
  if (last?.key === key) return skipStep(outer, last);

  astro.start();
  outer.threads.prepare(outer.store.ids().length);

  const [pageKeys, kept] = [new Map<string, string>(), [] as string[]];
  const keepPage = (page: string, pageKey: string): boolean => {
    pageKeys.set(page, pageKey);
    const isSame = last?.pageKeys.get(page) === pageKey;
    if (isSame) kept.push(`${page}index.html`);
    return isSame;
  };

  const [workspace, diagnostics] = recordMessages(outer);
  // These take a while to load, and an unchanged site has no use for them.
  const [{ renderSite }, { redirectsOf }, { cacheLookup }] = await Promise.all([
    import('../site/render.ts'),
    import('../catalog/redirects.ts'),
    import('../catalog/cached-lookup.ts'),
  ]);
  const rendering = await renderSite(workspace, {
    folder: astro.rendered,
    keepPage,
  });
  const { catalog } = rendering;
  const summary = { bugs: catalog.entries.length, products: catalog.products.length };
  const unlisted = new Set(['search/', ...redirectsOf(catalog).keys()]);
  const [built] = await Promise.all([
    astro.buildPages({ kept: rendering.keptPages, unlisted }, summary.bugs),
    // Only once the message to Astro has gone out.
    nextTurn().then(() => cacheLookup(cache, catalog)),
  ]).finally(rendering.finish);
  moveInto(rendering.files, built);
  const staged = stageDist(site, built, old, kept);
  cache.write('dist', [[staged.key, { key, pageKeys, summary, diagnostics } satisfies DistRecord]]);
  return { summary, commits: [staged.commit] };
}
