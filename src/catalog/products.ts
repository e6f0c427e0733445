import { advisoryKey } from '../versions/advisory.ts';
import { isDefect, isFeature } from '../bug/bug.ts';
import { type History, shippedFixes, STRENGTH } from '../versions/history.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';
import { plural } from '../text/plural.ts';
import { paths } from '../addresses/paths.ts';
import type { Shipment } from '../bug/shipment.ts';
import { type Dated, Timeline } from '../versions/timeline.ts';
import { answerOf } from '../versions/verdict.ts';
import { compareVersions, streamKey, streamOf, versionKey } from '../versions/version.ts';
import type { Entry } from './entry.ts';
import type { KnownReleases, Line } from './known-releases.ts';
import { slugsFor } from './slugs.ts';

export interface Release extends Dated {
  advisories: string[];
  fixes: Entry[];
  knownIssues: Entry[];
  /** The sections of the release notes that announce it. */
  shipments: Shipment[];
}

export interface Stream {
  /** The same for every spelling of its name. */
  key: string;
  name: string;
  /** Oldest first. */
  releases: Release[];
  /** Advisories that shipped between releases. */
  updates: { shipment: Shipment; fixes: Entry[] }[];
  /** Bugs that were seen in it. */
  seen: Entry[];
}

/** A product, or one of its other lines of versions. */
export interface Product {
  name: string;
  /** For such a line, the name of its product. */
  parent?: string;
  /** The lower-case words of its names. */
  words: string[];
  slug: string;
  /** Newest first. */
  entries: Entry[];
  components: { name: string; slug: string; entries: Entry[] }[];
  /** By the component's name. */
  componentSlugs: Map<string, string>;
  /** Oldest first. */
  streams: Stream[];
  streamsByKey: Map<string, Stream>;
  releases: Release[];
  timeline: Timeline;
}

export function productsOf(
  entries: Entry[],
  shipments: Shipment[],
  known: KnownReleases,
): Product[] {
  const members = entries.flatMap((entry) =>
    [...entry.histories.keys()].map((name) => ({ name, entry })),
  );
  const byName = Map.groupBy(members, ({ name }) => name);
  const slugs = slugsFor(
    distinct([
      ...byName.keys(),
      ...known.lines.filter(({ releases }) => releases.size > 0).map(({ name }) => name),
      ...shipments.map(({ product }) => product),
    ]),
  );
  return [...slugs]
    .map(([name, slug]) => {
      const own = byName.get(name)?.map(({ entry }) => entry) ?? [];
      return productOf(
        known.line(name),
        slug,
        own,
        shipments.filter(({ product }) => product === name),
      );
    })
    .toSorted((a, b) => b.entries.length - a.entries.length || compareNames(a.name, b.name));
}

/** On a site with one product, every list is about it. */
export function soleProductOf<Each>(products: Each[]): Each | undefined {
  return products.length === 1 ? products[0] : undefined;
}

export function historyIn(
  entry: Pick<Entry, 'histories'>,
  product: Pick<Product, 'name'>,
): History {
  return (
    entry.histories.get(product.name) ?? {
      standing: 'settled',
      sightings: [],
      fixes: [],
    }
  );
}

export function isKnownIssue(entry: Entry, product: Product, version: string): boolean {
  const history = historyIn(entry, product);
  // A bug that the tracker calls fixed is no known issue merely because no release is named for it.
  const isUnresolved =
    history.standing === 'open' ||
    history.standing === 'abandoned' ||
    history.planned !== undefined ||
    history.isTraced === true ||
    shippedFixes(history).length > 0 ||
    history.sightings.some(({ strength }) => strength <= STRENGTH.shipped);
  return isUnresolved && answerOf(history, version, product.timeline) === 'affected';
}

/** The defects that are known to affect a version or, without one, that are open. */
export function knownIssues(product: Product, version?: string): Entry[] {
  return product.entries.filter((entry) =>
    version
      ? !entry.original && isKnownIssue(entry, product, version)
      : entry.bug.state === 'open' && isDefect(entry.bug),
  );
}

/** What a release or an advisory ships, with the features apart from the fixes. */
export function divideChanges({
  fixes,
}: Pick<Release, 'fixes'>): Record<'fixes' | 'features', Entry[]> {
  return {
    fixes: fixes.filter(({ bug }) => !isFeature(bug)),
    features: fixes.filter(({ bug }) => isFeature(bug)),
  };
}

/** Such as `3 fixes, 1 feature`. Empty if nothing is listed. */
export function countChanges(release: Pick<Release, 'fixes'>): string {
  const { fixes, features } = divideChanges(release);
  return [
    fixes.length > 0 && plural(fixes.length, 'fix', 'fixes'),
    features.length > 0 && plural(features.length, 'feature'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** The page of a release, however its version is spelled. */
export function releasePathOf({ slug, timeline }: Product, version: string): string {
  return paths.release(slug, timeline.release(version)?.version ?? version);
}

/** When a release came out, and then each later day on which advisories added to it. */
export function announcementsOf({
  date,
  shipments,
}: Release): Pick<Release, 'date' | 'advisories'>[] {
  const byDay = Map.groupBy(shipments, (shipment) => shipment.date ?? date);
  return distinct([date, ...byDay.keys()])
    .map((day) => ({
      date: day,
      advisories: distinct(byDay.get(day)?.flatMap((each) => each.advisories) ?? []),
    }))
    .filter((each) => each.date || each.advisories.length > 0);
}

/** A release without its bugs. */
export function datedOf(release: Dated): Dated {
  const { version, date, workedOn, branchedOn, isTagged, isUnfit, isYanked } = release;
  return { version, date, workedOn, branchedOn, isTagged, isUnfit, isYanked };
}

export function exampleVersionOf({ releases, streams }: Product): string {
  return releases.at(-1)?.version ?? streams.at(-1)?.name ?? '1.0';
}

function productOf(line: Line, slug: string, entries: Entry[], shipments: Shipment[]): Product {
  const { name, parent, words } = line;
  const all = releasesOf(line, entries, shipments);
  const order = new Timeline(all).compare;
  const releases = all.toSorted((a, b) => order(a.version, b.version));
  const timeline = new Timeline(releases, { name, words });

  const uses = entries.flatMap((entry) =>
    (entry.bug.components ?? []).map((component) => ({ component, entry })),
  );
  const byComponent = Map.groupBy(uses, ({ component }) => component);
  const componentSlugs = slugsFor([...byComponent.keys()]);
  const components = [...componentSlugs]
    .map(([component, folder]) => ({
      name: component,
      slug: folder,
      entries: byComponent.get(component)?.map(({ entry }) => entry) ?? [],
    }))
    .toSorted((a, b) => compareNames(a.name, b.name));
  const streams = streamsOf(name, entries, releases, shipments);
  return {
    name,
    parent,
    words,
    slug,
    entries,
    components,
    componentSlugs,
    releases,
    timeline,
    streams,
    streamsByKey: new Map(streams.map((stream) => [stream.key, stream])),
  };
}

/** The line's known releases, and any other in which a fix is said to have shipped. */
function releasesOf(line: Line, entries: Entry[], shipments: Shipment[]): Release[] {
  const releases = new Map<string, Release>();
  const releaseOf = (version: string): Release => {
    const key = versionKey(version);
    const release = releases.get(key) ?? {
      version,
      ...line.releases.get(key),
      advisories: [],
      fixes: [],
      knownIssues: [],
      shipments: [],
    };
    releases.set(key, release);
    return release;
  };
  for (const { version } of line.releases.values()) releaseOf(version);
  for (const shipment of shipments) {
    if (!shipment.version) continue;
    const release = releaseOf(shipment.version);
    release.advisories = distinct([...release.advisories, ...shipment.advisories]);
    release.shipments.push(shipment);
  }
  for (const entry of entries) {
    const history = historyIn(entry, line);
    const own =
      line.name === entry.bug.product
        ? entry.bug.fixedIn
        : shippedFixes(history).flatMap(({ version, via }) => (!via && version) || []);
    for (const release of distinct(own?.map(releaseOf) ?? [])) release.fixes.push(entry);
    for (const { version, kind, via } of history.sightings)
      if (kind === 'listed' && !via) releases.get(versionKey(version))?.knownIssues.push(entry);
  }
  return [...releases.values()];
}

function streamsOf(
  name: string,
  entries: Entry[],
  releases: Release[],
  shipments: Shipment[],
): Stream[] {
  const streams = new Map<string, Stream>();
  const streamFor = (version: string): Stream => {
    const stream = streams.get(streamKey(version)) ?? {
      key: streamKey(version),
      name: streamOf(version),
      releases: [],
      updates: [],
      seen: [],
    };
    streams.set(streamKey(version), stream);
    return stream;
  };
  for (const release of releases) streamFor(release.version).releases.push(release);
  const updates = new Map<string, Entry[]>();
  const updateKey = (stream: string, advisory = ''): string =>
    `${streamKey(stream)} ${advisoryKey(advisory)}`;
  for (const shipment of shipments) {
    if (shipment.version) continue;
    const fixes: Entry[] = [];
    streamFor(shipment.stream).updates.push({ shipment, fixes });
    for (const advisory of shipment.advisories)
      updates.getOrInsert(updateKey(shipment.stream, advisory), fixes);
  }
  for (const entry of entries) {
    const { sightings, fixes } = historyIn(entry, { name });
    for (const stream of distinct(
      sightings
        .filter(({ via, kind }) => !via && kind !== 'reverted')
        .map(({ version }) => streamFor(version)),
    ))
      stream.seen.push(entry);
    for (const { stream, version, advisory, via } of fixes) {
      if (version || via) continue;
      // A stream may be known only by a fix.
      streamFor(stream);
      updates.get(updateKey(stream, advisory))?.push(entry);
    }
  }
  return [...streams.values()].toSorted((a, b) => compareVersions(a.name, b.name));
}
