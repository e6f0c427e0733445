import path from 'node:path';
import type { Entry } from '../../catalog/entry.ts';
import { ascending } from '../../text/order.ts';
import { paths } from '../../addresses/paths.ts';
import { writeFiles } from '../../files/write.ts';
import { cacheKey } from '../../run/cache.ts';
import type { Workspace } from '../../run/workspace.ts';
import { fullTextId, type FullTextList, searchPaths } from '../index-format.ts';
import { type PagefindRecord, pagefindTask } from './pagefind.ts';

/** Pagefind's memory and time grow faster than its input, so a large site gets several indexes. */
const BUGS_PER_PART = 8000;

/**
 * Divides the bugs among Pagefind's indexes by age. Pagefind cannot update an index, but new bugs
 * all go into the last, so the others are usually cached.
 */
function divide(entries: Entry[], texts: string[]): (PagefindRecord & { position: number })[][] {
  const oldestFirst = entries
    .map(({ bug: { id, created = 'undated' } }, position) => ({
      age: `${created} ${id}`,
      record: { position, url: `/${paths.bug(id)}`, text: texts[position] ?? '' },
    }))
    .toSorted((a, b) => ascending(a.age, b.age))
    .map(({ record }) => record);
  return Array.from({ length: Math.ceil(entries.length / BUGS_PER_PART) }, (_, part) =>
    oldestFirst.slice(part * BUGS_PER_PART, (part + 1) * BUGS_PER_PART),
  );
}

/** Writes Pagefind's indexes, and the list that tells which bug each of their results is. */
export async function writeFullTextIndex(
  { site, cache, threads }: Workspace,
  entries: Entry[],
  texts: string[],
  folder: string,
): Promise<void> {
  const parts = divide(entries, texts);
  const places = parts.map((records) => records.map(({ position, url }) => ({ position, url })));
  const indexes = await cache.reuse('text/pagefind', {
    items: parts,
    keyOf: (records) => cacheKey(records.map(({ url, text }) => [url, text])),
    compute: (missing) => threads.beside(pagefindTask, missing, path.join(site.work, 'pagefind')),
  });

  const list: FullTextList = { parts: parts.length, bugs: [] };
  for (const [part, { files, ids }] of [...indexes.values()].entries()) {
    writeFiles(path.join(folder, searchPaths.fullText(part)), files);
    for (const { position, url } of places[part] ?? [])
      list.bugs[position] = fullTextId(part, ids.get(url) ?? '');
  }
  writeFiles(folder, [[searchPaths.fullTextList, JSON.stringify(list)]]);
}
