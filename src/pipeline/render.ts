import fs from 'node:fs';
import path from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { relate } from '../catalog/relations.ts';
import { parseDocument } from '../markup/parse.ts';
import { InputError } from '../model/diagnostic.ts';
import { paths } from '../model/paths.ts';
import { contentsOf } from '../search/contents.ts';
import { type Corpus, corpusOf } from '../search/corpus.ts';
import { apiFiles } from '../writers/api.ts';
import { type RenderedBody, resolverFor } from '../writers/body.ts';
import { feedFiles } from '../writers/feeds.ts';
import { htmlOf } from '../writers/html.ts';
import { runAstro } from './astro.ts';
import { displayPath, filesIfAny, moveInto, writeFiles } from './files.ts';
import type { FullTextRecord } from './full-text.ts';
import { readGuides } from './guides.ts';
import { loadCatalog } from './load-catalog.ts';
import type { RenderSummary } from './memory.ts';
import { siteUrlOf } from './site-folder.ts';
import { themeOf, writeTheme } from './theme.ts';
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

async function findSimilar(
  { threads }: Workspace,
  { entries }: Catalog,
  corpus: Corpus,
): Promise<void> {
  const contexts = entries.map(({ bug: { components, created } }) => ({ components, created }));
  for (const [index, similar] of (
    await threads.beside('similarBugs', corpus, contexts)
  ).entries()) {
    (entries[index] as Entry).similar = similar.map((other) => entries[other] as Entry);
  }
}

async function writeSite(
  { site, progress }: Workspace,
  catalog: Catalog,
  bodies: Texts['bodies'],
  whenComplete: Promise<void>,
): Promise<string> {
  for (const [entry, { mentions }] of bodies)
    entry.bug.links = [...(entry.bug.links ?? []), ...mentions];
  relate(catalog.byId, catalog.directory);

  const count = progress('Rendering the site', catalog.entries.length);
  const folder = await runAstro(site, {
    ...site,
    catalog,
    guides: await readGuides(site),
    theme: themeOf(site),
    whenComplete,
    products: new Map(catalog.products.map((product) => [product.name, product])),
    bodyOf(entry) {
      count(1);
      return bodies.get(entry) as RenderedBody;
    },
    noteHtml: (markdown, { bug, record }) =>
      htmlOf(
        parseDocument(markdown),
        resolverFor({ id: bug.id, reference: record }, catalog.directory, site.base),
      ),
  });
  bodies.clear();
  writeTheme(site, folder);
  const siteUrl = siteUrlOf(site);
  writeFiles(folder, [...apiFiles(catalog, siteUrl), ...feedFiles(catalog, siteUrl)]);
  return folder;
}

/** Builds the site in the work folder, from the pages and the articles alone. */
export async function render(
  workspace: Workspace,
): Promise<{ folder: string; summary: RenderSummary }> {
  const { site, store, threads } = workspace;
  const catalog = await loadCatalog(workspace);
  if (
    catalog.entries.length === 0 &&
    catalog.products.length === 0 &&
    !store.hasHeldPages &&
    filesIfAny(site.guides).length === 0
  ) {
    throw new InputError({
      file: displayPath(site.pages),
      message: 'holds no pages to render',
      hint: 'Run `bugbook import` first.',
    });
  }
  const { bodies, corpus, fullText } = await renderTexts(workspace, catalog);

  // The indexes take about as long as Astro does, so they are made beside it.
  const indexes = path.join(site.work, 'indexes');
  const similar = findSimilar(workspace, catalog, corpus);
  const steps = [
    writeSite(workspace, catalog, bodies, similar),
    similar,
    threads.beside('writeFullTextIndex', fullText.splice(0), indexes),
    threads.beside('writeSearchIndex', { contents: contentsOf(catalog), corpus }, indexes),
  ] as const;
  // If one fails, the others must still end before the work folder is cleared.
  await Promise.allSettled(steps);
  const [folder] = await Promise.all(steps);
  moveInto(indexes, folder);
  return { folder, summary: { bugs: catalog.entries.length, products: catalog.products.length } };
}
