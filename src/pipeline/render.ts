import fs from 'node:fs';
import path from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { relate } from '../catalog/relations.ts';
import { parseDocument } from '../markup/parse.ts';
import { readBody } from '../mdx/read.ts';
import { evidenceFor } from '../model/bug.ts';
import { InputError, type Report } from '../model/diagnostic.ts';
import type { Body } from '../model/draft.ts';
import { apiFiles } from '../writers/api.ts';
import { renderBody, type RenderedBody, resolverFor } from '../writers/body.ts';
import { feedFiles } from '../writers/feeds.ts';
import { htmlOf } from '../writers/html.ts';
import { runAstro } from './astro.ts';
import { assertDistIsOurs, publish } from './dist.ts';
import { displayPath } from './files.ts';
import { loadCatalog } from './load-catalog.ts';
import type { PageStore } from './page-store.ts';
import type { SiteFolder } from './site-folder.ts';

export interface RenderSummary {
  bugs: number;
  products: number;
}

export interface Rendering {
  summary: RenderSummary;
  /** Replaces the old site with the new one. */
  publish: () => void;
}

function renderEntry(entry: Entry, catalog: Catalog, store: PageStore, base: string): RenderedBody {
  const { bug, record, pageId, article } = entry;
  const body: Body = pageId
    ? readBody(store.get(pageId) ?? '', entry, store.fileOf(pageId))
    : { report: article, attachments: [], discussion: { posts: [], isWhole: true } };
  const isWorkaroundLifted = evidenceFor(bug, 'workaround')?.comment === 0;
  // A workaround that is the end of the note stands once, on its own.
  const releaseNote =
    bug.workaround && bug.releaseNote?.endsWith(bug.workaround)
      ? bug.releaseNote.slice(0, -bug.workaround.length)
      : bug.releaseNote;
  return renderBody(
    {
      ...bug,
      releaseNote,
      reference: record,
      body,
      article: pageId ? article : [],
      isWorkaroundLifted,
    },
    catalog.directory,
    base,
  );
}

/** Builds the site in the work folder, from the pages and the articles alone. */
export async function render(
  site: SiteFolder,
  store: PageStore,
  report: Report,
): Promise<Rendering> {
  assertDistIsOurs(site);
  const catalog = await loadCatalog(site, store, report);
  if (
    catalog.entries.length === 0 &&
    store.restrictions.size === 0 &&
    catalog.products.length === 0
  ) {
    throw new InputError({
      file: displayPath(site.pages),
      message: 'holds no pages to render',
      hint: 'Run `bugbook import` first.',
    });
  }

  const bodies = new Map(
    catalog.entries.map((entry) => [entry, renderEntry(entry, catalog, store, site.base)]),
  );
  for (const [entry, { mentions }] of bodies)
    entry.bug.links = [...(entry.bug.links ?? []), ...mentions];
  relate(catalog.byId, catalog.directory);

  const built = await runAstro(site, {
    ...site,
    catalog,
    products: new Map(catalog.products.map((product) => [product.name, product])),
    bodyOf: (entry) => bodies.get(entry) as RenderedBody,
    noteHtml: (markdown, { bug, record }) =>
      htmlOf(
        parseDocument(markdown),
        resolverFor({ id: bug.id, reference: record }, catalog.directory, site.base),
      ),
  });
  const siteUrl = (site.origin ?? '') + site.base;
  for (const [file, content] of [...apiFiles(catalog, siteUrl), ...feedFiles(catalog, siteUrl)]) {
    fs.mkdirSync(path.dirname(path.join(built, file)), { recursive: true });
    fs.writeFileSync(path.join(built, file), content);
  }
  return {
    summary: { bugs: catalog.entries.length, products: catalog.products.length },
    publish: () => publish(site, built),
  };
}
