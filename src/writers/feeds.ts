import { toXml } from 'xast-util-to-xml';
import { x } from 'xastscript';
import type { Catalog } from '../catalog/catalog.ts';
import { type Entry, lastActivity } from '../catalog/entry.ts';
import type { Product, Release } from '../catalog/products.ts';
import { ascending, distinct, plural } from '../model/name.ts';
import { paths } from '../model/paths.ts';
import type { OutputFile } from './api.ts';

const MAX_ITEMS = 50;

interface Item {
  path: string;
  title: string;
  date: string;
  summary: string;
}

const momentOf = (date: string): string => (date.includes('T') ? date : `${date}T00:00:00Z`);

function itemsOf(product: Product, releases: Release[], entries: Entry[]): Item[] {
  const shipped = releases.map(({ version, date = '', fixes }) => ({
    path: paths.release(product.slug, version),
    title: `${product.name} ${version}`,
    date,
    summary: [
      `${plural(fixes.length, 'listed fix', 'listed fixes')}.`,
      ...fixes.slice(0, MAX_ITEMS).map(({ label, bug }) => `${label}: ${bug.title}`),
    ].join('\n'),
  }));
  const changed = entries.map((entry) => ({
    path: paths.bug(entry.bug.id),
    title: `${entry.label}: ${entry.bug.title}`,
    date: lastActivity(entry),
    summary: entry.bug.fixedIn?.length
      ? `Fixed in ${entry.bug.fixedIn.join(', ')}.`
      : `State: ${entry.bug.state}.`,
  }));
  const newest = (items: Item[]): Item[] =>
    items.filter(({ date }) => date).toSorted((a, b) => ascending(b.date, a.date));
  // Limited apart, so that a busy tracker does not crowd the releases out.
  return newest([shipped, changed].flatMap((items) => newest(items).slice(0, MAX_ITEMS)));
}

function feed(page: string, title: string, items: Item[], siteUrl: string): OutputFile {
  // Atom wants absolute ids, and the site's address may not be known.
  const idOf = (path: string): string =>
    URL.canParse(siteUrl) ? encodeURI(siteUrl + path) : `urn:bugbook:${encodeURI(path)}`;
  const tree = x(null, [
    { type: 'instruction', name: 'xml', value: 'version="1.0" encoding="utf-8"' },
    x('feed', { xmlns: 'http://www.w3.org/2005/Atom' }, [
      x('id', idOf(page)),
      x('title', title),
      x('updated', momentOf(items[0]?.date ?? '1970-01-01')),
      x('author', x('name', title)),
      x('link', { href: siteUrl + page }),
      x('link', { rel: 'self', href: siteUrl + paths.feed(page) }),
      ...items.map((item) =>
        x('entry', [
          x('id', idOf(item.path)),
          x('title', item.title),
          x('updated', momentOf(item.date)),
          x('link', { href: siteUrl + item.path }),
          x('summary', item.summary),
        ]),
      ),
    ]),
  ]);
  return [paths.feed(page), toXml(tree, { closeEmptyElements: true })];
}

export function* feedFiles({ products }: Catalog, siteUrl: string): Generator<OutputFile> {
  for (const product of products) {
    yield feed(
      paths.product(product.slug),
      product.name,
      itemsOf(product, product.releases, product.entries),
      siteUrl,
    );
    for (const { name, releases, seen } of product.streams) {
      const entries = distinct([...seen, ...releases.flatMap(({ fixes }) => fixes)]);
      yield feed(
        paths.stream(product.slug, name),
        `${product.name} ${name}`,
        itemsOf(product, releases, entries),
        siteUrl,
      );
    }
  }
}
