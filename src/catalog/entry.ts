import type { Block } from '../markup/nodes.ts';
import type { Bug } from '../bug/bug.ts';
import type { History } from '../versions/history.ts';
import type { Link } from '../bug/link.ts';
import { ascending } from '../text/order.ts';
import type { Header, Provenance } from '../bug/page.ts';
import { labelOf } from '../trackers/reference.ts';
import type { Listing, Shipment } from '../bug/shipment.ts';
import type { BugRow } from '../addresses/row.ts';
import { STATE_NAMES } from '../bug/state.ts';

export interface Relation extends Link {
  label: string;
  /** The other bug, when it has a page here. */
  entry?: Entry;
}

/** A bug as the site shows it: its own page, with what other pages and the release notes add. */
export interface Entry {
  bug: Bug;
  label: string;
  record: Provenance;
  /** The id of its generated page. An article has none, and a corrected thread keeps its old one. */
  pageId?: string;
  /** Former ids, which redirect here. */
  formerIds: string[];
  /** What the site's maintainers wrote about it. */
  article: Block[];
  articleFiles: string[];
  isFeatured?: boolean;
  /** Set only while the catalog is built, since no hidden bug is in it. */
  isHidden?: boolean;
  /** The facts that an article set or removed. */
  corrected: string[];
  /** The links that its record or article states, and those of other bugs to it. */
  relations: Relation[];
  /** The bug that a duplicate stands for, at the end of any chain of duplicates that is here. */
  original?: Entry;
  /** Its clones and backports, itself included, or nothing if it has none or too many. */
  family: Entry[];
  /** The bugs of other streams that have nearly the same release note. */
  twins: Entry[];
  listings: { shipment: Shipment; listing: Listing }[];
  /** By the name of the line of versions, with its product's main line first. */
  histories: Map<string, History>;
}

export function entryOf({ bug, record }: Header, pageId?: string): Entry {
  return {
    bug,
    label: record.tracker === 'thread' || record.tracker === 'article' ? bug.id : labelOf(record),
    record,
    pageId,
    formerIds: [],
    article: [],
    articleFiles: [],
    corrected: [],
    relations: [],
    family: [],
    twins: [],
    listings: [],
    histories: new Map(),
  };
}

export function stateNameOf({ bug, listings }: Entry): string {
  const isKnownIssue =
    bug.state === 'unknown' && listings.some(({ listing }) => listing.kind === 'known');
  return isKnownIssue ? 'Known issue' : STATE_NAMES[bug.state];
}

/** The last day on which anything is known to have happened to a bug. */
export function lastActivity({ bug, listings }: Entry): string {
  return (
    bug.updated ??
    bug.closed ??
    bug.created ??
    listings.findLast(({ shipment }) => shipment.date)?.shipment.date ??
    ''
  );
}

export function rowOf(entry: Entry): BugRow {
  const { id, title, state, product, components = [], fixedIn } = entry.bug;
  return {
    id,
    label: entry.label,
    title,
    state,
    stateName: stateNameOf(entry),
    product,
    components,
    fixedIn: fixedIn?.length ? fixedIn : undefined,
    date: lastActivity(entry).slice(0, 10) || undefined,
  };
}

export function newestFirst(entries: Entry[]): Entry[] {
  const dates = new Map(entries.map((entry) => [entry, lastActivity(entry)]));
  return entries.toSorted((a, b) => ascending(dates.get(b) ?? '', dates.get(a) ?? ''));
}
