import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Neighbours } from '../catalog/bug-view.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { writeFiles } from '../files/write.ts';
import type { Workspace } from '../run/workspace.ts';
import { contentsOf } from '../search/build/contents.ts';
import { siteUrlOf } from '../settings/site-folder.ts';
import { apiFiles, bugsFile } from './api.ts';
import { feedFiles } from './feeds.ts';
import { knownIssueFiles } from './note-html.ts';
import { writeIndexTask } from './search-tasks.ts';
import type { Texts } from './texts.ts';

export interface DataSources {
  catalog: Catalog;
  texts: Texts;
  notes: Map<string, string>;
  neighbours: Promise<Neighbours[]>;
}

/** Writes the search index, the JSON and the feeds. It ends only when nothing is writing any more. */
export async function writeDataFiles(
  { site, threads }: Workspace,
  { catalog, texts: { parts, ids, summaries }, notes, neighbours }: DataSources,
  folder: string,
): Promise<void> {
  const contents = contentsOf(catalog);
  const indexing = Promise.allSettled([
    threads.beside(writeIndexTask, [{ parts, ids }, contents], folder),
  ]);
  try {
    const found = await neighbours;
    // Astro is waiting for the snapshot, which needs the neighbours too, so that is written first.
    await nextTurn();
    writeFiles(folder, apiFiles(catalog, siteUrlOf(site)));
    writeFiles(folder, knownIssueFiles(catalog, summaries, notes));
    writeFiles(folder, feedFiles(catalog, siteUrlOf(site)));
    writeFiles(folder, [bugsFile(catalog, found)]);
  } finally {
    await indexing;
  }
  for (const outcome of await indexing) if (outcome.status === 'rejected') throw outcome.reason;
}
