import { escapeUTF8 } from 'entities';
import type { Element } from 'xast';
import { toXml } from 'xast-util-to-xml';
import { x } from 'xastscript';
import type { Catalog } from '../catalog/catalog.ts';
import { type Entry, lastActivity } from '../catalog/entry.ts';
import type { Product, Release } from '../catalog/products.ts';
import { cleanText } from '../markup/clean.ts';
import { distinct } from '../text/distinct.ts';
import { ascending } from '../text/order.ts';
import { plural } from '../text/plural.ts';
import { paths } from '../addresses/paths.ts';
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

/** The serialiser leaves `>` as it is, and XML forbids `]]>` and control characters in text. */
const textElement = (name: string, value: string): Element =>
  x(name, [{ type: 'raw', value: escapeUTF8(cleanText(value)) }]);

interface FeedContext {
  url: string;
  /** Atom requires a date even of a feed that has no entries. */
  date: string;
}

function feed(page: string, title: string, items: Item[], site: FeedContext): OutputFile {
  // Atom wants absolute ids, and the site's address may not be known.
  const id = (path: string): Element =>
    textElement('id', URL.parse(site.url + path)?.href ?? `urn:bugbook:${encodeURI(path)}`);
  const tree = x(null, [
    { type: 'instruction', name: 'xml', value: 'version="1.0" encoding="utf-8"' },
    x('feed', { xmlns: 'http://www.w3.org/2005/Atom' }, [
      id(page),
      textElement('title', title),
      textElement('updated', momentOf(items[0]?.date ?? site.date)),
      x('author', [textElement('name', title)]),
      x('link', { href: site.url + page }),
      x('link', { rel: 'self', href: site.url + paths.feed(page) }),
      ...items.map((item) =>
        x('entry', [
          id(item.path),
          textElement('title', item.title),
          textElement('updated', momentOf(item.date)),
          x('link', { href: site.url + item.path }),
          textElement('summary', item.summary),
        ]),
      ),
    ]),
  ]);
  return [paths.feed(page), toXml(tree, { closeEmptyElements: true, allowDangerousXml: true })];
}

export function* feedFiles({ lines, asOf }: Catalog, siteUrl: string): Generator<OutputFile> {
  const site = { url: siteUrl, date: asOf ?? new Date().toISOString().slice(0, 10) };
  for (const product of lines) {
    yield feed(
      paths.product(product.slug),
      product.name,
      itemsOf(product, product.releases, product.entries),
      site,
    );
    for (const { name, releases, seen } of product.streams) {
      const entries = distinct([...seen, ...releases.flatMap(({ fixes }) => fixes)]);
      yield feed(
        paths.stream(product.slug, name),
        `${product.name} ${name}`,
        itemsOf(product, releases, entries),
        site,
      );
    }
  }
}
