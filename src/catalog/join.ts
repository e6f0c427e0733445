import { advisoryKey } from '../versions/advisory.ts';
import { type Bug, recordedChanges } from '../bug/bug.ts';
import type { ProductNames } from '../bug/product.ts';
import { distinct } from '../text/distinct.ts';
import { type Fix, type History, isTestBuild, shippedFixes } from '../versions/history.ts';
import type { TaggedLine } from '../versions/tagged.ts';
import type { Shipment } from '../bug/shipment.ts';
import {
  compareVersions,
  versionKey,
  parseVersion,
  sortVersions,
  streamKey,
} from '../versions/version.ts';
import type { Directory } from './directory.ts';
import type { Entry } from './entry.ts';
import { type Advised, buildHistories } from './histories.ts';
import { KnownReleases, NO_PRODUCT } from './known-releases.ts';

interface Releases {
  shipments: Shipment[];
  tagged: TaggedLine[];
  names: ProductNames[];
}

/** Gives each bug its histories, from its own facts, the release notes and git. */
export function joinReleases(
  entries: Map<string, Entry>,
  { shipments, tagged, names }: Releases,
  directory: Directory,
): KnownReleases {
  const byAdvisory = new Map<string, Shipment[]>();
  for (const shipment of shipments) {
    for (const key of shipment.advisories.map(advisoryKey))
      byAdvisory.getOrInsert(key, []).push(shipment);
    for (const listing of shipment.listings) {
      for (const bug of listing.bugs)
        entries.get(directory.byLink(bug) ?? '')?.listings.push({ shipment, listing });
    }
  }
  const advisedBugs = [...entries.values()].map((entry): [Entry, Advised[]] => {
    const { bug, listings } = entry;
    const advised = (bug.advisories ?? []).flatMap((advisory) =>
      inOwnStream(bug, byAdvisory.get(advisoryKey(advisory)) ?? []).map((shipment) => ({
        shipment,
        advisory,
      })),
    );
    const isShipped =
      advised.length > 0 || listings.some(({ listing }) => listing.kind !== 'known');
    const product = bug.product ?? (listings[0] ?? advised[0])?.shipment.product;
    entry.bug = {
      ...bug,
      product,
      state: bug.state === 'unknown' && isShipped ? 'fixed' : bug.state,
    };
    return [entry, advised];
  });

  const known = new KnownReleases([...entries.values()], shipments, tagged, names);
  for (const [entry, advised] of advisedBugs) {
    entry.histories = buildHistories(entry, advised, known);
    entry.bug = withJoinedFacts(entry, known);
  }
  return known;
}

const streamsOf = (labels: (string[] | undefined)[]): string[] =>
  labels
    .flatMap((list) => list ?? [])
    .map((label) => label.replace(/^\D*/, ''))
    .filter(parseVersion)
    .map(streamKey);

/** One advisory can ship several streams, and fixes a bug only in the stream that it was filed for. */
function inOwnStream(bug: Bug, all: Shipment[]): Shipment[] {
  const shipments = all.filter(({ product }) => !bug.product || product === bug.product);
  const among = (streams: string[]): Shipment[] =>
    shipments.filter(({ stream }) => streams.includes(streamKey(stream)));
  const fixedFor = [[bug.fixedIn], [bug.targets], [bug.verifiedIn, bug.mergedIn]]
    .map(streamsOf)
    .find((streams) => streams.length > 0);
  if (fixedFor) return among(fixedFor);

  const found = streamsOf([bug.foundIn]);
  if (among(found).length > 0) return among(found);
  // Otherwise it was found in one stream and fixed in the next, if that is the only one possible.
  const later = shipments.filter(({ stream }) =>
    found.every((each) => compareVersions(stream, each) > 0),
  );
  return distinct(later.map(({ stream }) => stream)).length === 1 ? later : [];
}

/** The bug's facts as the site gives them: its versions are those of its main line, from every source. */
function withJoinedFacts(
  { bug, histories, listings, corrected, pageId = '' }: Entry,
  known: KnownReleases,
): Bug {
  const history = histories.get(bug.product ?? NO_PRODUCT) as History;
  const { sightings, fixes } = history;
  const versionsOf = (points: { version?: string }[]): string[] =>
    sortVersions(points.flatMap(({ version }) => version ?? []));
  // A pre-release whose number sorts late can break one stream's range of tags in two.
  const { releases } = known.line(bug.product ?? NO_PRODUCT);
  const broken = new Set<string>();
  const firstFixes = shippedFixes(history).filter(({ stream, until = '' }) => {
    if (broken.has(stream)) return false;
    if (releases.get(versionKey(until))?.isUnfit) broken.add(stream);
    return true;
  });
  const isFinal = ({ version = '' }: Fix): boolean => !releases.get(versionKey(version))?.isUnfit;
  const inGit = known.linesInGit.flatMap(
    ({ name, fixesInGit }) =>
      (histories.get(name)?.change && fixesInGit.get(pageId)?.changes) || [],
  );
  const advisories = [
    ...(bug.advisories ?? []),
    ...fixes.flatMap(({ advisory }) => advisory ?? []),
  ];
  const { listing } = listings.find((each) => each.listing.kind !== 'known') ?? listings[0] ?? {};
  return {
    ...bug,
    state: bug.state === 'unknown' && history.isTraced ? 'fixed' : bug.state,
    components: bug.components ?? (listing?.component ? [listing.component] : undefined),
    introducedIn: versionsOf(sightings.filter(({ kind }) => kind === 'introduced')),
    foundIn: versionsOf(sightings.filter(({ kind }) => !kind || kind === 'listed')),
    mergedIn: bug.mergedIn?.filter((version) =>
      fixes.some((fix) => isTestBuild(fix) && fix.version === version),
    ),
    verifiedIn: bug.verifiedIn?.filter((version) =>
      fixes.some((fix) => isTestBuild(fix) && fix.version === version),
    ),
    fixedIn: versionsOf(firstFixes.some(isFinal) ? firstFixes.filter(isFinal) : firstFixes),
    // Git knows which of the thread's pull requests were merged.
    changes:
      inGit.length > 0 && !corrected.includes('changes')
        ? distinct([...recordedChanges(bug), ...inGit])
        : (bug.changes ?? []),
    advisories: [...Map.groupBy(advisories, advisoryKey).values()].flatMap(
      ([first]) => first ?? [],
    ),
    releaseNote: bug.releaseNote ?? listing?.note,
  };
}
