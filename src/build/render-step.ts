import fs from 'node:fs';
import path from 'node:path';
import { paths } from '../addresses/paths.ts';
import { digestOfFiles } from '../files/digest.ts';
import { filesIfAny } from '../files/list.ts';
import { shareFile } from '../files/write.ts';
import { cacheKey } from '../run/cache.ts';
import type { Workspace } from '../run/workspace.ts';
import { publishableFiles } from '../site/public-files.ts';
import { themeFiles } from '../site/theme.ts';
import { keyOfFiles, stageDist } from './dist.ts';
import { recordMessages, skipStep, type StagedStep, type StepRecord } from './step.ts';

export interface RenderSummary {
  bugs: number;
  products: number;
}

/** What a built site was made from. It is cached by the state of its files, so an edit discards it. */
interface DistRecord extends StepRecord<RenderSummary> {
  key: string;
  /** By the bug's id. */
  pageKeys: Map<string, string>;
}

function keyOfSources({ site, store }: Workspace): string {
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

/** `old` lists the files of the last site. */
export async function renderStep(
  outer: Workspace,
  old: string[],
): Promise<StagedStep<RenderSummary>> {
  const { site, cache } = outer;
  const key = keyOfSources(outer);
  const last = cache.read<DistRecord>('dist').get(keyOfFiles(site.dist, old));
  if (last?.key === key) return skipStep(outer, last);

  // Astro's own incremental build writes each page twice and copies it back, which is slower than
  // a hard link and makes a deployment upload it again.
  const pageKeys = new Map<string, string>();
  const keepPage = (id: string, pageKey: string, files: string): boolean => {
    const name = `${paths.bug(id)}index.html`;
    // A file from public/ comes before any page.
    if (fs.existsSync(path.join(files, name))) return true;
    pageKeys.set(id, pageKey);
    if (last?.pageKeys.get(id) !== pageKey) return false;
    shareFile(path.join(site.dist, name), path.join(files, name));
    return true;
  };

  const [workspace, diagnostics] = recordMessages(outer);
  // These take a while to load, and an unchanged site has no use for them.
  const [{ renderSite }, { buildPages }] = await Promise.all([
    import('../site/render.ts'),
    import('./run-astro.ts'),
  ]);
  const { catalog, ...rendering } = await renderSite(workspace, {
    folder: path.join(site.work, 'rendered'),
    keepPage,
  });
  const summary = { bugs: catalog.entries.length, products: catalog.products.length };
  const built = await buildPages(workspace, catalog, rendering).finally(rendering.finish);
  const staged = stageDist(site, built, old);
  cache.write('dist', [[staged.key, { key, pageKeys, summary, diagnostics } satisfies DistRecord]]);
  return { summary, commit: Promise.resolve(staged.commit) };
}
