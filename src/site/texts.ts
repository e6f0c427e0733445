import fs from 'node:fs';
import path from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { bugAt } from '../catalog/links.ts';
import { cacheKey } from '../run/cache.ts';
import { type RenderedText, renderTextTask, type TextJob } from './render-text.ts';
import type { Workspace } from '../run/workspace.ts';

function toJob({ bug, record, article }: Entry): TextJob {
  const { id, title, components, error, workaround, cause, releaseNote } = bug;
  return {
    bug: { id, title, components, error, workaround, cause, releaseNote },
    record,
    article,
  };
}

/** Each bug's text as HTML and as search terms, in the order of the catalog, by its key in the cache. */
export function renderTexts(
  { site, store, cache, threads, progress }: Workspace,
  { entries, addresses, directory }: Catalog,
): Promise<Map<string, RenderedText>> {
  const hasThreads = site.settings.publish.discussion;
  const context = cacheKey(site.base, hasThreads, [...directory.projects].toSorted());
  return cache.reuse<Entry, RenderedText>('text/bodies', {
    items: entries,
    keyOf: (entry) => cacheKey(toJob(entry), entry.pageId && store.digestOf(entry.pageId), context),
    // A link leads here instead of to the tracker only while its bug has a page.
    isCurrent: ({ body }, { bug, record }) =>
      body.bugLinks.every(
        ({ url, id }) => bugAt(url, { id: bug.id, reference: record }, directory) === id,
      ),
    compute(missing) {
      const addressesFile = path.join(site.work, `addresses-${crypto.randomUUID()}.json`);
      fs.writeFileSync(addressesFile, JSON.stringify(addresses));
      const jobs = missing.map((entry) => ({
        ...toJob(entry),
        page: entry.pageId ? store.stored(entry.pageId) : undefined,
      }));
      const onDone = progress('Reading pages', jobs.length);
      return threads.map(
        renderTextTask,
        jobs,
        { base: site.base, hasThreads, addressesFile },
        onDone,
      );
    },
  });
}
