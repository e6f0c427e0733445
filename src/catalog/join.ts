import { advisoryKey } from '../versions/advisory.ts';
import { type Bug, isDefect } from '../bug/bug.ts';
import type { Fix, History, Standing } from '../versions/history.ts';
import { distinct } from '../text/distinct.ts';
import type { Shipment } from '../bug/shipment.ts';
import {
  compareVersions,
  parseVersion,
  sortVersions,
  streamKey,
  streamOf,
  versionKey,
} from '../versions/version.ts';
import type { Directory } from './directory.ts';
import type { Entry } from './entry.ts';

/** Stands for the product of bugs whose records name none. */
const NO_PRODUCT = 'Other';

/** Gives each bug what the release notes say of it, directly or through its advisories. */
export function joinReleases(
  entries: Map<string, Entry>,
  shipments: Shipment[],
  directory: Directory,
): void {
  const byAdvisory = new Map<string, Shipment[]>();
  for (const shipment of shipments) {
    for (const key of shipment.advisories.map(advisoryKey))
      byAdvisory.set(key, [...(byAdvisory.get(key) ?? []), shipment]);
    for (const listing of shipment.listings) {
      for (const bug of listing.bugs)
        entries.get(directory.byLink(bug) ?? '')?.listings.push({ shipment, listing });
    }
  }
  for (const entry of entries.values()) {
    const advised = (entry.bug.advisories ?? []).flatMap((advisory) =>
      inOwnStream(entry.bug, byAdvisory.get(advisoryKey(advisory)) ?? []).map((shipment) => ({
        shipment,
        advisory,
      })),
    );
    joinEntry(entry, advised);
  }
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

const ABANDONED = /won.?t|will.?not|can.?t.?fix|eol|deferred|later|not.?planned/i;

const REJECTED =
  /invalid|incomplete|insufficient|not.?(?:a|our).?(?:bug|problem|issue)|reproduc|works.?(?:for|as)|(?:as|by).?design|rejected/i;

const rejectionOf = ({ state, resolution, status }: Bug): string | undefined =>
  state === 'closed' ? [resolution, status].find((name) => REJECTED.test(name ?? '')) : undefined;

function standingOf({ state, resolution }: Bug): Standing {
  if (state === 'open') return 'open';
  return state === 'closed' && ABANDONED.test(resolution ?? '') ? 'abandoned' : 'settled';
}

const fixBy = ({ stream, version, date, advisories }: Shipment, advisory = advisories[0]): Fix => ({
  stream,
  version,
  date,
  advisory,
});

function joinEntry(entry: Entry, advised: { shipment: Shipment; advisory: string }[]): void {
  const { bug, listings } = entry;
  const product = bug.product ?? (listings[0] ?? advised[0])?.shipment.product;
  const shipped = listings.filter(({ listing }) => listing.kind !== 'known');
  // What an article says of a version outranks what is worked out from the notes.
  const isJoined = (fact: string): boolean => !entry.corrected.includes(fact);

  for (const name of distinct([
    product ?? NO_PRODUCT,
    ...listings.map(({ shipment }) => shipment.product),
  ])) {
    const own: Partial<Bug> = name === (product ?? NO_PRODUCT) ? bug : {};
    const isHere = ({ shipment }: { shipment: Shipment }): boolean => shipment.product === name;
    const known = listings.filter(
      (each) => isHere(each) && each.listing.kind === 'known' && isJoined('foundIn'),
    );
    const fromNotes = [
      ...advised.filter(isHere).map(({ shipment, advisory }) => fixBy(shipment, advisory)),
      ...shipped.filter(isHere).map(({ shipment }) => fixBy(shipment)),
    ];
    const stated = (own.fixedIn ?? []).map((version): Fix => ({
      stream: streamOf(version),
      version,
    }));
    const fixes = [...(isJoined('fixedIn') ? fromNotes : []), ...stated];
    entry.histories.set(name, {
      standing: standingOf(bug),
      isNoDefect: !isDefect(bug) || undefined,
      fixedOn: bug.state === 'fixed' ? bug.closed?.slice(0, 10) : undefined,
      rejectedAs: rejectionOf(bug),
      sightings: firstOfEach(
        [
          ...known.map(({ shipment }) => ({
            version: shipment.version ?? shipment.stream,
            isListed: true,
          })),
          ...(own.foundIn ?? []).map((version) => ({ version })),
        ],
        ({ version }) => version,
      ),
      fixes: firstOfEach(fixes, ({ version, advisory }) =>
        version ? versionKey(version) : advisory && advisoryKey(advisory),
      ),
      testBuilds: [...(own.mergedIn ?? []), ...(own.verifiedIn ?? [])],
    });
  }

  const { sightings, fixes } = entry.histories.get(product ?? NO_PRODUCT) as History;
  const { listing } = shipped[0] ?? listings[0] ?? {};
  entry.bug = {
    ...bug,
    product,
    state: bug.state === 'unknown' && shipped.length + advised.length > 0 ? 'fixed' : bug.state,
    components: bug.components ?? (listing?.component ? [listing.component] : undefined),
    foundIn: sortVersions(sightings.map(({ version }) => version)),
    fixedIn: sortVersions(fixes.flatMap(({ version }) => version ?? [])),
    advisories: firstOfEach(
      [...(bug.advisories ?? []), ...fixes.flatMap(({ advisory }) => advisory ?? [])],
      advisoryKey,
    ),
    releaseNote: bug.releaseNote ?? listing?.note,
  };
}

function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  return items.length < 2
    ? items
    : [...Map.groupBy(items, keyOf).values()].flatMap(([first]) => first ?? []);
}
