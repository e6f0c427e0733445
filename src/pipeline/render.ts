import path from 'node:path';
import { bugViewOf } from '../catalog/bug-view.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { relate } from '../catalog/relations.ts';
import type { BugPage, Frame } from '../layouts/site.ts';
import { parseDocument } from '../markup/parse.ts';
import { InputError } from '../model/diagnostic.ts';
import { contentsOf } from '../search/contents.ts';
import { type Corpus, corpusOf } from '../search/corpus.ts';
import { apiFiles } from '../writers/api.ts';
import { resolverFor } from '../writers/links.ts';
import { feedFiles } from '../writers/feeds.ts';
import { htmlOf } from '../writers/html.ts';
import { runAstro } from './astro.ts';
import { bugPageWriter } from './bug-pages.ts';
import { displayPath, filesIfAny, moveInto, writeFiles } from './files.ts';
import { planFullText } from './full-text-parts.ts';
import { copyFilesOf, readGuides } from './guides.ts';
import { loadCatalog } from './load-catalog.ts';
import type { RenderSummary } from './memory.ts';
import type { Outputs } from './outputs.ts';
import { siteUrlOf } from './site-folder.ts';
import { renderTexts } from './texts.ts';
import { themeOf, writeTheme } from './theme.ts';
import type { Workspace } from './workspace.ts';

function assertHasContent({ site, store }: Workspace, { entries, products }: Catalog): void {
  if (entries.length + products.length + filesIfAny(site.guides).length > 0 || store.hasHeldPages)
    return;
  throw new InputError({
    file: displayPath(site.pages),
    message: 'holds no pages to render',
    hint: 'Run `bugbook import` first.',
  });
}

/** Gives the catalog what only the texts can tell: the bugs that they mention, and similar ones. */
async function completeBugPages(
  { threads }: Workspace,
  { entries, byId, directory, productsByName }: Catalog,
  bodies: Omit<BugPage, 'view'>[],
  corpus: Corpus,
): Promise<Map<string, BugPage>> {
  const contexts = entries.map(({ bug: { components, created } }) => ({ components, created }));
  const similar = await threads.beside('similarBugs', corpus, contexts);
  for (const [index, entry] of entries.entries()) {
    entry.bug.links = [...(entry.bug.links ?? []), ...(bodies[index]?.body.mentions ?? [])];
    entry.similar = similar[index]?.map((other) => entries[other] as Entry) ?? [];
  }
  relate(byId, directory);
  return new Map(
    entries.map((entry, index) => [
      entry.bug.id,
      { view: bugViewOf(entry, productsByName), ...bodies[index] } as BugPage,
    ]),
  );
}

async function writeSite(
  { site, progress }: Workspace,
  catalog: Catalog,
  bugPages: Promise<Map<string, BugPage>>,
  outputs: Outputs,
): Promise<string> {
  const guides = await readGuides(site);
  const frame: Frame = {
    settings: site.settings,
    origin: site.origin,
    base: site.base,
    theme: themeOf(site),
    hasGuides: guides.length > 0,
    hasComparisons: catalog.products.some(({ releases }) => releases.length > 1),
  };
  const onPage = progress('Rendering the site', catalog.entries.length);
  const folder = await runAstro(
    site,
    {
      ...frame,
      asOf: catalog.asOf,
      catalog,
      guides,
      bugPages,
      noteHtml: (markdown, { bug, record }) =>
        htmlOf(
          parseDocument(markdown),
          resolverFor({ id: bug.id, reference: record }, catalog.directory, site.base),
        ),
    },
    bugPageWriter({ pages: bugPages, frame, outputs, onPage }),
  );
  (await bugPages).clear();
  writeTheme(site, folder);
  copyFilesOf(guides, folder);
  const siteUrl = siteUrlOf(site);
  writeFiles(folder, [...apiFiles(catalog, siteUrl), ...feedFiles(catalog, siteUrl)]);
  return folder;
}

/** Starts all that is made from the texts. Once it returns, only the steps that need them hold them. */
async function startSteps(
  workspace: Workspace,
  catalog: Catalog,
  outputs: Outputs,
  indexes: string,
): Promise<[site: Promise<string>, ...others: Promise<unknown>[]]> {
  const { threads, cache } = workspace;
  const texts = await renderTexts(workspace, catalog);
  const bodies = [...texts].map(([key, { body }]) => ({
    body,
    bodyKey: key + JSON.stringify(body.bugLinks),
  }));
  const documents = [...texts.values()].map(({ document }) => document);

  // Pagefind takes longest and cannot be shared out, so it starts first.
  const parts = planFullText(catalog.entries, documents, outputs);
  const fullText = threads.beside('writeFullTextIndex', parts, indexes);
  // Its failure is reported with the other steps', not while they are being started.
  fullText.catch(() => {});
  cache.write('texts', texts);

  const corpus = corpusOf(documents);
  const bugPages = completeBugPages(workspace, catalog, bodies, corpus);
  const site = writeSite(workspace, catalog, bugPages, outputs);
  const input = { contents: contentsOf(catalog), corpus };
  // Astro ends last in a first build and Pagefind in a later one, so this goes to whichever is done.
  const turn = threads.hasIdleHelper ? Promise.resolve() : Promise.race([site, fullText]);
  const searchIndex = turn.then(() => threads.beside('writeSearchIndex', input, indexes));
  return [site, bugPages, fullText, searchIndex];
}

/** Builds the site in the work folder, from the pages and the articles alone. */
export async function render(
  workspace: Workspace,
  outputs: Outputs,
): Promise<{ folder: string; summary: RenderSummary }> {
  const catalog = await loadCatalog(workspace, { savesHeaders: true });
  assertHasContent(workspace, catalog);

  const indexes = path.join(workspace.site.work, 'indexes');
  const steps = await startSteps(workspace, catalog, outputs, indexes);
  // If one fails, the others must still end before the work folder is cleared.
  await Promise.allSettled(steps);
  const [folder] = await Promise.all(steps);
  moveInto(indexes, folder);
  return { folder, summary: { bugs: catalog.entries.length, products: catalog.products.length } };
}
