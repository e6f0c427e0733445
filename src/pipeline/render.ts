import fs from 'node:fs';
import path from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { relate } from '../catalog/relations.ts';
import { parseDocument } from '../markup/parse.ts';
import { InputError } from '../model/diagnostic.ts';
import { paths } from '../model/paths.ts';
import { searchFiles } from '../search/build-index.ts';
import { similarBugs } from '../search/similar.ts';
import { type Corpus, corpusOf } from '../search/corpus.ts';
import { apiFiles, type OutputFile } from '../writers/api.ts';
import { type RenderedBody, resolverFor } from '../writers/body.ts';
import { feedFiles } from '../writers/feeds.ts';
import { htmlOf } from '../writers/html.ts';
import { runAstro } from './astro.ts';
import { displayPath } from './files.ts';
import type { FullTextRecord } from './full-text.ts';
import { loadCatalog } from './load-catalog.ts';
import type { RenderSummary } from './memory.ts';
import type { Workspace } from './workspace.ts';

interface Texts {
  bodies: Map<Entry, RenderedBody>;
  corpus: Corpus;
  fullText: FullTextRecord[];
}

async function renderTexts(
  { site, store, threads, progress }: Workspace,
  catalog: Catalog,
): Promise<Texts> {
  const addressesFile = path.join(site.work, `addresses-${crypto.randomUUID()}.json`);
  fs.writeFileSync(addressesFile, JSON.stringify(catalog.addresses));
  const jobs = catalog.entries.map(
    ({
      bug: { id, title, error, workaround, releaseNote, evidence },
      record,
      article,
      pageId,
    }) => ({
      bug: { id, title, error, workaround, releaseNote, evidence },
      record,
      article,
      page: pageId ? store.stored(pageId) : undefined,
    }),
  );
  const texts = await threads.map(
    'renderText',
    jobs,
    { base: site.base, addressesFile },
    progress('Reading pages', jobs.length),
  );
  return {
    bodies: new Map(texts.map(({ html }, index) => [catalog.entries[index] as Entry, html])),
    corpus: corpusOf(texts.map(({ document }) => document)),
    fullText: texts.map(({ document }, index) => ({
      url: `/${paths.bug(jobs[index]?.bug.id ?? '')}`,
      text: document.text,
    })),
  };
}

/** Adds to the catalog what only the bugs' text can tell. */
function connect(catalog: Catalog, { bodies, corpus }: Texts): void {
  const { entries } = catalog;
  for (const [entry, { mentions }] of bodies)
    entry.bug.links = [...(entry.bug.links ?? []), ...mentions];
  relate(catalog.byId, catalog.directory);
  for (const [index, similar] of similarBugs(
    corpus,
    entries.map(({ bug }) => bug),
  ).entries()) {
    (entries[index] as Entry).similar = similar.map((other) => entries[other] as Entry);
  }
}

function writeFiles(folder: string, files: Iterable<OutputFile>): void {
  for (const [file, content] of files) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), content);
  }
}

/** Builds the site in the work folder, from the pages and the articles alone. */
export async function render(
  workspace: Workspace,
): Promise<{ folder: string; summary: RenderSummary }> {
  const { site, store, threads, progress } = workspace;
  const catalog = await loadCatalog(workspace);
  if (catalog.entries.length === 0 && catalog.products.length === 0 && !store.hasHeldPages) {
    throw new InputError({
      file: displayPath(site.pages),
      message: 'holds no pages to render',
      hint: 'Run `bugbook import` first.',
    });
  }
  const texts = await renderTexts(workspace, catalog);

  // Pagefind is a process of its own, and takes about as long as Astro.
  const pagefindFolder = path.join(site.work, 'pagefind');
  const indexing = threads.beside('writeFullTextIndex', texts.fullText.splice(0), pagefindFolder);
  const writing = (async (): Promise<string> => {
    connect(catalog, texts);
    const count = progress('Rendering the site', catalog.entries.length);
    const folder = await runAstro(site, {
      ...site,
      catalog,
      products: new Map(catalog.products.map((product) => [product.name, product])),
      bodyOf(entry) {
        count(1);
        return texts.bodies.get(entry) as RenderedBody;
      },
      noteHtml: (markdown, { bug, record }) =>
        htmlOf(
          parseDocument(markdown),
          resolverFor({ id: bug.id, reference: record }, catalog.directory, site.base),
        ),
    });
    texts.bodies.clear();
    const siteUrl = (site.origin ?? '') + site.base;
    for (const files of [
      apiFiles(catalog, siteUrl),
      feedFiles(catalog, siteUrl),
      searchFiles(catalog, texts.corpus),
    ])
      writeFiles(folder, files);
    return folder;
  })();

  // If one fails, the other must still end before the work folder is cleared.
  await Promise.allSettled([writing, indexing]);
  const [folder] = await Promise.all([writing, indexing]);
  fs.renameSync(pagefindFolder, path.join(folder, 'pagefind'));
  return { folder, summary: { bugs: catalog.entries.length, products: catalog.products.length } };
}
