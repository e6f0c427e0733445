import type { Settings } from '../settings/settings.ts';
import type { Report } from '../problems/diagnostic.ts';
import { compareNames } from '../text/order.ts';
import type { Header } from '../bug/page.ts';
import { productNamed } from '../bug/product.ts';
import { mergeTrackerReleases } from './tracker-releases.ts';
import type { Shipment } from '../bug/shipment.ts';
import type { TaggedLine } from '../versions/tagged.ts';
import { type Advisory, advisoriesOf } from './advisories.ts';
import { applyArticles, type Article } from './articles.ts';
import { type Address, Directory } from './directory.ts';
import { type Entry, entryOf, lastActivity, newestFirst } from './entry.ts';
import { inheritHistories } from './inherit.ts';
import { adoptProducts } from './guessed-products.ts';
import { ofWantedTypes } from './issue-types.ts';
import { joinReleases } from './join.ts';
import { retireMovedIssues } from './moves.ts';
import { type Product, productsOf } from './products.ts';
import { formFamilies, resolveRelations } from './relations.ts';
import { findTwins } from './twins.ts';

/** Plain data, so that the same catalog can be built again from a file. */
export interface CatalogSources {
  pages: Header[];
  articles: Article[];
  shipments: Shipment[];
  tagged: TaggedLine[];
  settings: Settings;
  restrictedIds: Set<string>;
}

/** Everything that needs all the bugs at once. It is never changed after it is built. */
export interface Catalog {
  /** Newest first. */
  entries: Entry[];
  byId: Map<string, Entry>;
  addresses: Address[];
  directory: Directory;
  products: Product[];
  /** The products, and their other lines of versions. */
  lines: Product[];
  productsByName: Map<string, Product>;
  advisories: Advisory[];
  isRestricted: (id: string) => boolean;
  /** The day of the newest data, if any of it is dated. */
  asOf?: string;
}

/** Notes spell a heading `Web Console` one year and `Web console` the next. The tracker's spelling wins. */
function unifyComponents(entries: Entry[]): void {
  const spellings = new Map<string, string>();
  for (const { bug, record } of entries.toSorted(
    (a, b) => Number(a.record.isFromNotes ?? 0) - Number(b.record.isFromNotes ?? 0),
  )) {
    bug.components = bug.components?.map((name) => {
      const key = `${bug.product} ${name.toLowerCase()}`;
      if (!spellings.has(key)) spellings.set(key, name);
      return record.isFromNotes ? (spellings.get(key) ?? name) : name;
    });
  }
}

export function buildCatalog(sources: CatalogSources, report: Report): Catalog {
  const { settings, restrictedIds } = sources;
  const isRestricted = (id: string): boolean => restrictedIds.has(id);
  const productName = (name: string): string => productNamed(name, settings.products).name;
  const open = sources.pages.filter(({ bug }) => !isRestricted(bug.id));
  const pages = ofWantedTypes(open, settings.types, report).toSorted((a, b) =>
    compareNames(b.bug.id, a.bug.id),
  );
  const byId = new Map(pages.map((page) => [page.bug.id, entryOf(page, page.bug.id)]));
  retireMovedIssues(byId);
  applyArticles(sources.articles, { entries: byId, isRestricted, report });
  for (const entry of byId.values())
    entry.bug = { ...entry.bug, product: entry.bug.product && productName(entry.bug.product) };

  const addresses = [...byId.values()].map(({ bug, record, formerIds }) => ({
    id: bug.id,
    reference: record,
    otherNames: [...formerIds, ...(bug.aliases ?? [])],
  }));
  const directory = new Directory(addresses);
  const named = sources.shipments.map((shipment) => ({
    ...shipment,
    product: productName(shipment.product),
  }));
  const shipments = mergeTrackerReleases(
    adoptProducts(named, byId, directory),
    new Set(byId.values().map(({ bug }) => bug.product)),
  );
  for (const [entry, relations] of resolveRelations(byId, directory)) entry.relations = relations;
  const tagged = sources.tagged.map((line) => ({ ...line, product: productName(line.product) }));
  const known = joinReleases(byId, { shipments, tagged, names: settings.products }, directory);

  const entries = newestFirst([...byId.values()]);
  unifyComponents(entries);
  formFamilies(entries);
  findTwins(entries);
  inheritHistories(entries);
  const dates = [entries[0] && lastActivity(entries[0]), ...shipments.map(({ date }) => date)];
  const lines = productsOf(entries, shipments, known);
  for (const entry of entries) Object.freeze(Object.freeze(entry).bug);
  return Object.freeze({
    entries,
    byId,
    addresses,
    directory,
    products: lines.filter(({ parent }) => !parent),
    lines,
    productsByName: new Map(lines.map((product) => [product.name, product])),
    advisories: advisoriesOf(entries, shipments),
    isRestricted,
    asOf: dates.filter(Boolean).toSorted().at(-1)?.slice(0, 10),
  });
}
