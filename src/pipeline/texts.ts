import fs from 'node:fs';
import path from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import type { Entry } from '../catalog/entry.ts';
import { bugAt } from '../catalog/links.ts';
import { digestOf } from './digest.ts';
import type { PageStore } from './page-store.ts';
import type { RenderedText, TextJob } from './render-text.ts';
import type { Workspace } from './workspace.ts';

function jobOf({ bug, record, article, pageId }: Entry, store: PageStore): TextJob {
  const { id, title, error, workaround, releaseNote, evidence } = bug;
  return {
    bug: { id, title, error, workaround, releaseNote, evidence },
    record,
    article,
    page: pageId ? store.stored(pageId) : undefined,
  };
}

/** Each bug's text as HTML and as search terms, in the order of the catalog, by its key in the cache. */
export async function renderTexts(
  { site, store, cache, threads, progress }: Workspace,
  { entries, addresses, directory }: Catalog,
): Promise<Map<string, RenderedText>> {
  const setting = digestOf(JSON.stringify([site.base, [...directory.projects].toSorted()]));
  const jobs = new Map(
    entries.map((entry) => {
      const job = jobOf(entry, store);
      const page = entry.pageId && store.digestOf(entry.pageId);
      return [digestOf(JSON.stringify({ ...job, page, setting })), job];
    }),
  );

  const texts = cache.read<RenderedText>('texts');
  // A link leads here instead of to the tracker as soon as its bug has a page, and no longer.
  const isCurrent = ([key, { bug, record }]: [string, TextJob]): boolean =>
    texts
      .get(key)
      ?.body.bugLinks.every(
        ({ url, id }) => bugAt(url, { id: bug.id, reference: record }, directory) === id,
      ) ?? false;
  const pending = [...jobs].filter((job) => !isCurrent(job));

  const addressesFile = path.join(site.work, `addresses-${crypto.randomUUID()}.json`);
  fs.writeFileSync(addressesFile, JSON.stringify(addresses));
  const rendered = await threads.map(
    'renderText',
    pending.map(([, job]) => job),
    { base: site.base, addressesFile },
    progress('Reading pages', pending.length),
  );
  for (const [index, [key]] of pending.entries()) texts.set(key, rendered[index] as RenderedText);
  return new Map(jobs.keys().map((key) => [key, texts.get(key) as RenderedText]));
}
