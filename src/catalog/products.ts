import { advisoryKey } from '../versions/advisory.ts';
import { isDefect } from '../bug/bug.ts';
import type { History } from '../versions/history.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';
import { paths } from '../addresses/paths.ts';
import type { Shipment } from '../bug/shipment.ts';
import { type Dated, Timeline } from '../versions/timeline.ts';
import { verdictOf } from '../versions/verdict.ts';
import { compareVersions, streamKey, streamOf, versionKey } from '../versions/version.ts';
import type { Entry } from './entry.ts';
import { canonicalOf } from './relations.ts';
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

export interface Product {
  name: string;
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

export function productsOf(entries: Entry[], shipments: Shipment[]): Product[] {
  const members = entries.flatMap((entry) =>
    [...entry.histories.keys()].map((name) => ({ name, entry })),
  );
  const byName = Map.groupBy(members, ({ name }) => name);
  const slugs = slugsFor(distinct([...byName.keys(), ...shipments.map(({ product }) => product)]));
  return [...slugs]
    .map(([name, slug]) => {
      const own = byName.get(name)?.map(({ entry }) => entry) ?? [];
      return productOf(
        name,
        slug,
        own,
        shipments.filter(({ product }) => product === name),
      );
    })
    .toSorted((a, b) => b.entries.length - a.entries.length || compareNames(a.name, b.name));
}

/** On a site with one product, every list is about it. */
export function soleProductOf(products: Product[]): Product | undefined {
  return products.length === 1 ? products[0] : undefined;
}

export function historyIn(entry: Entry, product: Pick<Product, 'name'>): History {
  return (
    entry.histories.get(product.name) ?? {
      standing: 'settled',
      sightings: [],
      fixes: [],
      testBuilds: [],
    }
  );
}

export function isKnownIssue(entry: Entry, product: Product, version: string): boolean {
  const history = historyIn(entry, product);
  // A bug that the tracker calls fixed is no known issue merely because no release is named for it.
  const isUnresolved =
    history.standing !== 'settled' ||
    history.fixes.length > 0 ||
    history.sightings.some(({ isListed }) => isListed);
  return isUnresolved && verdictOf(history, version, product.timeline).answer === 'affected';
}

/** The defects that are known to affect a version or, without one, that are open. */
export function knownIssues(product: Product, version?: string): Entry[] {
  return product.entries.filter((entry) =>
    version
      ? !canonicalOf(entry) && isKnownIssue(entry, product, version)
      : entry.bug.state === 'open' && isDefect(entry.bug),
  );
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

export function exampleVersionOf({ releases, streams }: Product): string {
  return releases.at(-1)?.version ?? streams.at(-1)?.name ?? '1.0';
}

function productOf(name: string, slug: string, entries: Entry[], shipments: Shipment[]): Product {
  const all = releasesOf(name, entries, shipments);
  const timeline = new Timeline(all);
  const releases = all.toSorted((a, b) => timeline.compare(a.version, b.version));
  for (const fix of entries.flatMap((entry) => historyIn(entry, { name }).fixes)) {
    fix.date ??= fix.version && timeline.release(fix.version)?.date;
  }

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

/** A version is a release if the notes announce it, a fix shipped in it, or the tracker dates it. */
function releasesOf(name: string, entries: Entry[], shipments: Shipment[]): Release[] {
  const releases = new Map<string, Release>();
  const releaseOf = (version: string, date: string | undefined): Release => {
    const release = releases.get(versionKey(version)) ?? {
      version,
      advisories: [],
      fixes: [],
      knownIssues: [],
      shipments: [],
    };
    releases.set(versionKey(version), release);
    release.date ??= date;
    return release;
  };
  for (const shipment of shipments) {
    if (!shipment.version) continue;
    const release = releaseOf(shipment.version, shipment.date);
    release.advisories = distinct([...release.advisories, ...shipment.advisories]);
    release.shipments.push(shipment);
  }
  for (const entry of entries) {
    const { fixes, sightings } = historyIn(entry, { name });
    const dates = entry.bug.product === name ? entry.bug.releaseDates : undefined;
    for (const { version, date } of dates ?? []) releaseOf(version, date);
    for (const { version, via } of fixes)
      if (version && !via) releaseOf(version, undefined).fixes.push(entry);
    for (const { version, isListed, via } of sightings) {
      if (isListed && !via) releases.get(versionKey(version))?.knownIssues.push(entry);
    }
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
  for (const shipment of shipments)
    if (!shipment.version) streamFor(shipment.stream).updates.push({ shipment, fixes: [] });
  for (const entry of entries) {
    const { sightings, fixes } = historyIn(entry, { name });
    for (const stream of distinct(
      sightings.filter(({ via }) => !via).map(({ version }) => streamFor(version)),
    ))
      stream.seen.push(entry);
    for (const { stream, version, advisory, via } of fixes) {
      if (version || via) continue;
      const key = advisoryKey(advisory ?? '');
      streamFor(stream)
        .updates.find(({ shipment }) =>
          shipment.advisories.some((each) => advisoryKey(each) === key),
        )
        ?.fixes.push(entry);
    }
  }
  return [...streams.values()].toSorted((a, b) => compareVersions(a.name, b.name));
}
