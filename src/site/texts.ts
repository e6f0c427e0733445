import fs from 'node:fs';
import path from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { bugAt } from '../catalog/links.ts';
import { cacheKey } from '../run/cache.ts';
import { digestOf } from '../files/digest.ts';
import { hashOf } from '../search/hash.ts';
import { ascending } from '../text/order.ts';
import { type PartJob, renderPartTask, type TextJob } from './render-text.ts';
import type { StoredTexts } from './search-tasks.ts';
import { BUGS_PER_PART, readPart, type TextSummary } from './text-part.ts';
import type { Workspace } from '../run/workspace.ts';

export interface Texts extends StoredTexts {
  /** In the order of the catalog. */
  summaries: TextSummary[];
  /** By the bug's id. With the summary's `bugLinks`, a key stands for all that a text is made from. */
  keys: Map<string, string>;
}

interface PlannedPart {
  key: string;
  entries: Entry[];
}

function toJob({ bug, record, article }: Entry): TextJob {
  const { id, title, components, error, workaround, cause, releaseNote } = bug;
  return {
    bug: { id, title, components, error, workaround, cause, releaseNote },
    record,
    article,
  };
}

/** The ids alone decide where a part ends, so a bug that comes or goes changes no other part. */
function divide(entries: Entry[]): Entry[][] {
  const parts: Entry[][] = [];
  for (const entry of entries.toSorted((a, b) => ascending(a.bug.id, b.bug.id))) {
    if (parts.length === 0 || (hashOf(entry.bug.id) >>> 8) % BUGS_PER_PART === 0) parts.push([]);
    parts.at(-1)?.push(entry);
  }
  return parts;
}

async function renderParts(
  { site, store, cache, threads, progress }: Workspace,
  { addresses }: Catalog,
  parts: PlannedPart[],
): Promise<void> {
  if (parts.length === 0) return;
  const addressesFile = path.join(site.work, `addresses-${crypto.randomUUID()}.json`);
  fs.writeFileSync(addressesFile, JSON.stringify(addresses));
  const toPartJob = ({ key, entries }: PlannedPart): PartJob => ({
    folder: cache.folderForPart(key),
    jobs: entries.map((entry) => ({
      ...toJob(entry),
      page: entry.pageId ? store.stored(entry.pageId) : undefined,
    })),
  });
  const sizes = parts.map(({ entries }) => entries.length);
  const onDone = progress(
    'Reading pages',
    sizes.reduce((sum, size) => sum + size),
  );
  await threads.map(
    renderPartTask,
    // The pages are read as they are needed, so that they are never all in memory.
    { length: parts.length, slice: (start, end) => parts.slice(start, end).map(toPartJob) },
    { base: site.base, hasThreads: site.settings.publish.discussion, addressesFile },
    () => onDone(sizes.shift() ?? 0),
  );
}

/** Turns each bug's text into HTML and search terms, unless the cache has them. */
export async function renderTexts(workspace: Workspace, catalog: Catalog): Promise<Texts> {
  const { site, store, cache } = workspace;
  const { entries, directory } = catalog;
  const context = cacheKey(site.base, [...directory.projects].toSorted());
  const pageDigest = ({ pageId }: Entry): string => (pageId && store.digestOf(pageId)) ?? '';
  const keyOf = (entry: Entry): string =>
    context + pageDigest(entry) + JSON.stringify(toJob(entry));
  const keys = new Map(entries.map((entry) => [entry.bug.id, keyOf(entry)]));
  const planned = divide(entries).map((own) => ({
    key: digestOf(own.map(({ bug }) => keys.get(bug.id)).join()),
    entries: own,
  }));

  const [folders, summaries] = [new Map<PlannedPart, string>(), new Map<Entry, TextSummary>()];
  function load(part: PlannedPart, folder: string | undefined): boolean {
    if (!folder) return false;
    folders.set(part, folder);
    for (const [index, summary] of readPart(folder, 'summaries').entries())
      summaries.set(part.entries[index] as Entry, summary);
    return true;
  }
  // A link leads here instead of to the tracker only while its bug has a page.
  const hasCurrentLinks = (entry: Entry): boolean | undefined =>
    summaries
      .get(entry)
      ?.bugLinks.every(
        ({ url, id }) =>
          bugAt(url, { id: entry.bug.id, reference: entry.record }, directory) === id,
      );
  const missing = planned.filter(
    (part) => !load(part, cache.findPart(part.key)) || !part.entries.every(hasCurrentLinks),
  );
  await renderParts(workspace, catalog, missing);
  for (const part of missing) load(part, cache.folderForPart(part.key));
  cache.keepParts(
    planned.map(({ key, entries: own }) => ({ key, pages: own.map(pageDigest).filter(Boolean) })),
  );
  return {
    parts: planned.map((part) => ({
      folder: folders.get(part) as string,
      ids: part.entries.map(({ bug }) => bug.id),
    })),
    ids: entries.map(({ bug }) => bug.id),
    summaries: entries.map((entry) => summaries.get(entry) as TextSummary),
    keys,
  };
}
