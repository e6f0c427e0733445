import fs from 'node:fs';
import path from 'node:path';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { listPagesOf } from '../catalog/lists.ts';
import { readCatalogSources } from '../catalog/load.ts';
import { InputError } from '../problems/diagnostic.ts';
import { digestOf } from '../files/digest.ts';
import { filesIfAny } from '../files/list.ts';
import { displayPath, packageRoot } from '../files/paths.ts';
import { writeFiles } from '../files/write.ts';
import { cacheKey } from '../run/cache.ts';
import type { Workspace } from '../run/workspace.ts';
import { commandFor } from '../settings/site-folder.ts';
import { writeDataFiles } from './data-files.ts';
import type { Guide } from './guide-html.ts';
import { readGuides } from './guides.ts';
import { llmsFile } from './llms.ts';
import { findNeighbours } from './neighbours.ts';
import { renderNotes } from './note-html.ts';
import { type IsKept, writeBugViews } from './page-views.ts';
import { copyFiles, publishableFiles } from './public-files.ts';
import { type Frame, writeSnapshot } from './snapshot.ts';
import { linkParts } from './text-part.ts';
import { renderTexts } from './texts.ts';
import { themeOf, writeTheme } from './theme.ts';

/** The site but for its pages, which Astro makes from the snapshot. */
export interface Rendering {
  snapshotFile: string;
  /** The folder of the files that are not pages. */
  files: string;
  /** Adds the search index, the JSON and the feeds to them, once. */
  finish: () => Promise<void>;
}

export interface Rendered extends Rendering {
  catalog: Catalog;
  /** The paths of the pages that Astro is not to make. */
  keptPages: Set<string>;
}

export interface RenderOptions {
  /** Where to write. It is emptied first. */
  folder: string;
  /** The rendering outlasts this run, and does not begin to `finish` until it is asked to. */
  isLasting?: boolean;
  /** Tells whether the caller has a copy of a page that was made with the same key. */
  keepPage?: (path: string, key: string) => boolean;
}

function assertHasContent({ site, store }: Workspace, { entries, products }: Catalog): void {
  if (entries.length + products.length + filesIfAny(site.guides).length > 0 || store.hasHeldPages)
    return;
  throw new InputError({
    file: displayPath(site.pages),
    message: 'holds no pages to render',
    hint: `Run \`${commandFor(site, 'import')}\` first.`,
  });
}

/** Gives the names of those that come from public/. */
function copyStaticFiles(
  { site, report }: Workspace,
  catalog: Catalog,
  guides: Guide[],
  folder: string,
): Set<string> {
  const published = publishableFiles(site, report);
  copyFiles([['favicon.svg', path.join(packageRoot, 'public/favicon.svg')]], folder);
  writeFiles(folder, [llmsFile(catalog, site)]);
  copyFiles([...published, ...guides.flatMap((guide) => [...guide.files])], folder);
  writeTheme(site, folder);
  return new Set(published.keys());
}

/** Renders from the stored pages and the articles alone. */
export async function renderSite(
  workspace: Workspace,
  { folder, isLasting, keepPage }: RenderOptions,
): Promise<Rendered> {
  const { site, report } = workspace;
  const [files, snapshotFile] = [path.join(folder, 'files'), path.join(folder, 'snapshot')];
  const sources = await readCatalogSources(workspace);
  const catalog = buildCatalog(sources, report);
  assertHasContent(workspace, catalog);
  const guides = await readGuides(site);
  fs.rmSync(folder, { recursive: true, force: true });
  const fromPublic = copyStaticFiles(workspace, catalog, guides, files);

  const texts = await renderTexts(workspace, catalog);
  if (isLasting) texts.parts = linkParts(texts.parts, path.join(folder, 'parts'));
  const notes = renderNotes(catalog, site.base);
  const finding = findNeighbours(workspace, catalog, texts);
  let finishing: Promise<void> | undefined;
  const finish = (): Promise<void> =>
    (finishing ??= writeDataFiles(
      workspace,
      { catalog, texts, notes, neighbours: finding },
      files,
    ));
  // A failure is reported to whoever waits for it.
  if (!isLasting) finish().catch(() => {});

  try {
    const frame: Frame = {
      settings: site.settings,
      origin: site.origin,
      base: site.base,
      theme: themeOf(site),
      hasGuides: guides.length > 0,
      hasComparisons: catalog.products.some(({ releases }) => releases.length > 1),
    };
    const [frameKey, keptPages] = [cacheKey(frame), new Set<string>()];
    const isKept: IsKept = (page, shown) => {
      // A file from public/ comes before any page.
      if (fromPublic.has(`${page}index.html`) || keepPage?.(page, digestOf(frameKey + shown())))
        keptPages.add(page);
      return keptPages.has(page);
    };
    for (const [page, view] of listPagesOf(catalog)) isKept(page, () => JSON.stringify(view()));
    const target = { folder: path.join(folder, 'views'), isKept };
    const views = writeBugViews(catalog, texts, await finding, target);
    const [{ asOf }, { parts }] = [catalog, texts];
    writeSnapshot(snapshotFile, { frame, asOf, parts, views, keptPages, notes, guides }, sources);
    return { snapshotFile, files, finish, catalog, keptPages };
  } catch (error) {
    // The folder is cleared after a failure, so nothing may still be writing to it.
    await finishing?.catch(() => {});
    throw error;
  }
}
