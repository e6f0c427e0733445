// Building the catalog takes seconds on a large site, so a build leaves what a question about one bug needs.
import type { Cache } from '../run/cache.ts';
import { Timeline } from '../versions/timeline.ts';
import type { Catalog } from './catalog.ts';
import { Directory } from './directory.ts';
import type { BugEntry, BugLookup, ProductLine } from './look-up.ts';
import { datedOf } from './products.ts';

const TABLE = 'text/lookup';

/** The key of all but the bugs, which are under their ids. */
const SITE = '';

export function cacheLookup(cache: Cache, { entries, addresses, lines }: Catalog): void {
  const site = {
    addresses,
    lines: lines.map(({ name, slug, parent, words, releases }) => ({
      name,
      slug,
      parent,
      words,
      releases: releases.map(datedOf),
    })),
  };
  cache.write(TABLE, [
    [SITE, JSON.stringify(site)],
    ...entries.map(({ bug, histories, pageId, record, article }): [string, string] => [
      bug.id,
      JSON.stringify({ bug, histories: [...histories], pageId, record, article }),
    ]),
  ]);
}

export function readLookup(cache: Cache): BugLookup | undefined {
  const table = cache.read<string>(TABLE);
  if (!table.has(SITE)) return undefined;
  const site = JSON.parse(table.get(SITE) as string);
  const lines: ProductLine[] = [];
  for (const line of site.lines)
    lines.push({ ...line, timeline: new Timeline(line.releases, line) });
  function get(id: string): BugEntry | undefined {
    const entry = id !== SITE && table.has(id) ? JSON.parse(table.get(id) as string) : undefined;
    return entry && { ...entry, histories: new Map(entry.histories) };
  }
  const products = lines.filter(({ parent }) => !parent);
  return { byId: { get }, directory: new Directory(site.addresses), products, lines };
}
