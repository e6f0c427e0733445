import fs from 'node:fs';
import path from 'node:path';
import type { Link } from '../bug/link.ts';
import { bugViewOf, type Neighbours } from '../catalog/bug-view.ts';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { readCatalogSources } from '../catalog/load.ts';
import { resolveRelations } from '../catalog/relations.ts';
import { InputError } from '../problems/diagnostic.ts';
import { filesIfAny } from '../files/list.ts';
import { displayPath, packageRoot } from '../files/paths.ts';
import { writeFiles } from '../files/write.ts';
import { siteUrlOf } from '../settings/site-folder.ts';
import { cacheKey } from '../run/cache.ts';
import type { Workspace } from '../run/workspace.ts';
import { searchIndexTask } from '../search/build/index-files.ts';
import { contentsOf } from '../search/build/contents.ts';
import { type Corpus, corpusOf } from '../search/build/corpus.ts';
import { similarBugsTask } from '../search/build/similar.ts';
import { apiFiles } from './api.ts';
import type { RenderedBody } from './body.ts';
import { feedFiles } from './feeds.ts';
import { knownIssueFiles, renderNotes } from './note-html.ts';
import { readGuides } from './guides.ts';
import { llmsFile } from './llms.ts';
import { copyFiles, publishableFiles } from './public-files.ts';
import { type BugPage, type Frame, writeSnapshot } from './snapshot.ts';
import { renderTexts } from './texts.ts';
import { themeOf, writeTheme } from './theme.ts';

/** The site but for its pages, which Astro makes from the snapshot. */
export interface Rendering {
  snapshotFile: string;
  /** Waits for the search index, and gives the folder of all the files that are not pages. */
  finish: () => Promise<string>;
}

export interface RenderOptions {
  /** Where to write. It is emptied first. */
  folder: string;
  /** May put an earlier copy of a bug's page among the files, if `key` is the same. Tells whether it did. */
  keepPage?: (id: string, key: string, files: string) => boolean;
}

function assertHasContent({ site, store }: Workspace, { entries, products }: Catalog): void {
  if (entries.length + products.length + filesIfAny(site.guides).length > 0 || store.hasHeldPages)
    return;
  throw new InputError({
    file: displayPath(site.pages),
    message: 'holds no pages to render',
    hint: 'Run `bugbook import` first.',
  });
}

async function findNeighbours(
  { site, threads }: Workspace,
  { entries, byId, directory, isUnpublished }: Catalog,
  bodies: RenderedBody[],
  { vocabulary, words }: Corpus,
): Promise<Neighbours[]> {
  const contexts = entries.map(({ bug: { components, created } }) => ({ components, created }));
  const similar = await threads.beside(similarBugsTask, { vocabulary, words }, contexts);
  const mentions = new Map(
    entries.map((entry, position) => {
      const { mentions: found, bugLinks } = bodies[position] as RenderedBody;
      // Without threads the catalog has no mentions, so those of the published text stand in.
      const linked = site.settings.publish.discussion
        ? []
        : bugLinks.flatMap(({ id }): Link[] => (id ? [{ type: 'mentions', id }] : []));
      return [entry, [...found, ...linked].filter((link) => !isUnpublished(link))];
    }),
  );
  const relations = resolveRelations(byId, directory, mentions);
  return entries.map((entry, position) => ({
    relations: relations.get(entry) ?? [],
    similar: similar[position]?.map((other) => entries[other] as Entry) ?? [],
  }));
}

/** Writes the search index beside other work. Gives the function that waits for it. */
function startIndexing(
  { threads }: Workspace,
  input: Parameters<typeof searchIndexTask.run>[0],
  files: string,
): Rendering['finish'] {
  const outcome = Promise.allSettled([threads.beside(searchIndexTask, input, files)]);
  return async () => {
    const [index] = await outcome;
    if (index.status === 'rejected') throw index.reason;
    return files;
  };
}

/** Renders from the stored pages and the articles alone. The workspace is needed until `finish` ends. */
export async function renderSite(
  workspace: Workspace,
  { folder, keepPage }: RenderOptions,
): Promise<Rendering & { catalog: Catalog }> {
  const { site, report } = workspace;
  const [files, snapshotFile] = [path.join(folder, 'files'), path.join(folder, 'snapshot')];
  const sources = await readCatalogSources(workspace);
  const catalog = buildCatalog(sources, report);
  assertHasContent(workspace, catalog);
  const { entries, products, productsByName } = catalog;
  const guides = await readGuides(site);

  fs.rmSync(folder, { recursive: true, force: true });
  copyFiles([['favicon.svg', path.join(packageRoot, 'public/favicon.svg')]], files);
  writeFiles(files, [llmsFile(catalog, site)]);
  copyFiles(publishableFiles(site, report), files);
  copyFiles(
    guides.flatMap((guide) => [...guide.files]),
    files,
  );
  writeTheme(site, files);

  const texts = await renderTexts(workspace, catalog);
  const bodies = [...texts.values()].map(({ body }) => body);
  const documents = [...texts.values()].map(({ document }) => document);
  const corpus = corpusOf(documents);
  const finish = startIndexing(workspace, [contentsOf(catalog), corpus], files);

  try {
    const neighbours = await findNeighbours(workspace, catalog, bodies, corpus);
    writeFiles(files, apiFiles(catalog, neighbours, siteUrlOf(site)));
    const notes = renderNotes(catalog, site.base);
    writeFiles(files, knownIssueFiles(catalog, bodies, notes));
    writeFiles(files, feedFiles(catalog, siteUrlOf(site)));

    const frame: Frame = {
      settings: site.settings,
      origin: site.origin,
      base: site.base,
      theme: themeOf(site),
      hasGuides: guides.length > 0,
      hasComparisons: products.some(({ releases }) => releases.length > 1),
    };
    const [frameKey, textKeys] = [cacheKey(frame), [...texts.keys()]];
    const bugPages = new Map<string, BugPage>();
    for (const [position, entry] of entries.entries()) {
      const body = bodies[position] as RenderedBody;
      const view = bugViewOf(entry, neighbours[position] as Neighbours, productsByName);
      const isKept = keepPage?.(
        entry.bug.id,
        cacheKey(frameKey, view, textKeys[position], body.bugLinks),
        files,
      );
      if (!isKept) bugPages.set(entry.bug.id, { view, body });
    }
    writeSnapshot(snapshotFile, {
      frame,
      sources,
      bugPages,
      notes,
      guides,
    });
  } catch (error) {
    // The folder is cleared after a failure, so nothing may still be writing to it.
    await finish().catch(() => {});
    throw error;
  }
  return { snapshotFile, finish, catalog };
}
