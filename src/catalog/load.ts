import fs from 'node:fs';
import { frontmatterOf, readHeaderTask } from '../store/read.ts';
import { InputError, type Report } from '../problems/diagnostic.ts';
import type { Header } from '../bug/page.ts';
import { displayPath } from '../files/paths.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import type { Restrictions } from '../privacy/restrictions.ts';
import { withWorkspace, type Workspace } from '../run/workspace.ts';
import { buildCatalog, type Catalog, type CatalogSources } from './catalog.ts';
import { readArticles } from './read-articles.ts';

export async function readHeaders({ store, threads }: Workspace): Promise<Header[]> {
  const ids = store.ids();
  const unread = ids.filter((id) => !store.knownHeader(id));
  const starts = unread.map((id) => {
    const { text, file } = store.stored(id);
    // A slice of a string would keep the whole page in memory.
    return { text: structuredClone(frontmatterOf(text)), file };
  });
  for (const [index, header] of (await threads.map(readHeaderTask, starts, undefined)).entries())
    store.learnHeader(unread[index] as string, header);
  return ids.map((id) => {
    const header = store.knownHeader(id);
    if (header?.bug.id === id) return header;
    throw new InputError({
      file: store.fileOf(id),
      place: 'id',
      message: "is not the file's name",
    });
  });
}

/** Reads the stored pages' frontmatter, the articles and the releases. It needs no export. */
export async function readCatalogSources(workspace: Workspace): Promise<CatalogSources> {
  const { site, store, report } = workspace;
  return {
    pages: await readHeaders(workspace),
    articles: readArticles(site, report),
    shipments: store.shipments,
    tagged: store.histories.flatMap(({ lines }) => lines),
    settings: site.settings,
    restrictedIds: new Set(store.restrictions.ids()),
  };
}

export async function loadCatalog(workspace: Workspace): Promise<Catalog> {
  return buildCatalog(await readCatalogSources(workspace), workspace.report);
}

export function assertImported(site: SiteFolder): void {
  if ([site.pages, site.articles].some((folder) => fs.existsSync(folder))) return;
  throw new InputError({
    file: displayPath(site.root),
    message: 'has not been imported into',
    hint: 'Run `bugbook import` there first.',
  });
}

/** The catalog of a site folder, for a caller that only asks questions of it. */
export async function openCatalog(
  site: SiteFolder,
  report: Report,
): Promise<{ catalog: Catalog; restrictions: Restrictions }> {
  assertImported(site);
  return withWorkspace({ site, report }, async (workspace) => ({
    catalog: await loadCatalog(workspace),
    restrictions: workspace.store.restrictions,
  }));
}
