import type { Settings } from '../settings/settings.ts';
import type { Report } from '../problems/diagnostic.ts';
import { compareNames } from '../text/order.ts';
import type { Link } from '../bug/link.ts';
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
import { joinReleases } from './join.ts';
import { retireMovedIssues } from './moves.ts';
import { type Product, productsOf } from './products.ts';
import { findOriginals, formFamilies, resolveRelations } from './relations.ts';
import { findTwins } from './twins.ts';
import {
  chooseUnpublished,
  withLenders,
  forgetUnpublished,
  withoutMentions,
} from './unpublished.ts';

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
  /** Whether a link is to a bug that an article hides or the settings leave out. */
  isUnpublished: (link: Omit<Link, 'type'>) => boolean;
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
      const first = spellings.getOrInsert(`${bug.product} ${name.toLowerCase()}`, name);
      return record.isFromNotes ? first : name;
    });
  }
}

const addressOf = ({ bug, record, formerIds }: Entry): Address => ({
  id: bug.id,
  reference: record,
  otherNames: [...formerIds, ...(bug.aliases ?? [])],
});

const indexById = (entries: Entry[]): Map<string, Entry> =>
  new Map(entries.map((entry) => [entry.bug.id, entry]));

/** Every bug that is not withheld, as its page and its articles describe it. */
function gatherEntries(
  { pages, articles, settings, restrictedIds }: CatalogSources,
  report: Report,
): Map<string, Entry> {
  const isRestricted = (id: string): boolean => restrictedIds.has(id);
  const entries = indexById(
    pages
      .filter(({ bug }) => !isRestricted(bug.id))
      .toSorted((a, b) => compareNames(b.bug.id, a.bug.id))
      .map((page) =>
        entryOf(settings.publish.discussion ? page : withoutMentions(page), page.bug.id),
      ),
  );
  retireMovedIssues(entries);
  applyArticles(articles, { entries, isRestricted, report });
  for (const entry of entries.values()) {
    const { product } = entry.bug;
    entry.bug = { ...entry.bug, product: product && productNamed(product, settings.products).name };
  }
  return entries;
}

export function buildCatalog(sources: CatalogSources, report: Report): Catalog {
  const { settings } = sources;
  const withProductName = <Item extends { product: string }>(item: Item): Item => ({
    ...item,
    product: productNamed(item.product, settings.products).name,
  });
  const gathered = gatherEntries(sources, report);
  const all = [...gathered.values()];
  const everyBug = new Directory(all.map(addressOf));
  const announced = adoptProducts(sources.shipments.map(withProductName), gathered, everyBug);
  for (const [entry, relations] of resolveRelations(gathered, everyBug))
    entry.relations = relations;
  formFamilies(newestFirst(all));
  findOriginals(all);

  const criteria = { settings, shipments: announced, directory: everyBug };
  const unpublished = chooseUnpublished(all, criteria, report);
  const isUnpublished: Catalog['isUnpublished'] = (link) =>
    unpublished.size > 0 && unpublished.has(everyBug.byLink(link) ?? '');
  const published = all.filter(({ bug }) => !unpublished.has(bug.id));
  const joined = unpublished.size > 0 ? withLenders(published, all, criteria) : all;
  const shipments = mergeTrackerReleases(
    announced,
    new Set(published.map(({ bug }) => bug.product)),
  );
  const known = joinReleases(
    indexById(joined),
    { shipments, tagged: sources.tagged.map(withProductName), names: settings.products },
    everyBug,
  );
  const entries = newestFirst(published);
  unifyComponents(entries);
  findTwins(newestFirst(joined));
  inheritHistories(joined);
  if (unpublished.size > 0) {
    for (const entry of entries) forgetUnpublished(entry, isUnpublished);
    findOriginals(entries);
  }

  const addresses = published.map(addressOf);
  const dates = [entries[0] && lastActivity(entries[0]), ...shipments.map(({ date }) => date)];
  const lines = productsOf(entries, shipments, known);
  for (const entry of entries) Object.freeze(Object.freeze(entry).bug);
  return Object.freeze({
    entries,
    byId: indexById(published),
    addresses,
    directory: unpublished.size > 0 ? new Directory(addresses) : everyBug,
    products: lines.filter(({ parent }) => !parent),
    lines,
    productsByName: new Map(lines.map((product) => [product.name, product])),
    advisories: advisoriesOf(entries, shipments),
    isRestricted: (id: string) => sources.restrictedIds.has(id),
    isUnpublished,
    asOf: dates.filter(Boolean).toSorted().at(-1)?.slice(0, 10),
  });
}
