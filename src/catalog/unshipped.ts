// A release that is still being made: what is meant for it, by the tracker's targets and by git.
import { type History, isTestBuild, shippedFixes, STRENGTH } from '../versions/history.ts';
import { isWildcard, streamKey, streamOf, versionKey } from '../versions/version.ts';
import type { Entry } from './entry.ts';
import { historyIn, type Product, type Release } from './products.ts';

export interface ReleaseInHand extends Release {
  /** Set if it has not shipped: the bugs that are meant for it, and still open. */
  pending?: Entry[];
}

function isMeantFor(entry: Entry, product: Product, version: string): boolean {
  const { timeline, releases } = product;
  const history = historyIn(entry, product);
  const { planned, fixes, isTraced, sightings } = history;
  const isIt = (other = ''): boolean => versionKey(other) === versionKey(version);
  const isNext = (among: Release[]): boolean =>
    among.length > 0 && among.every((each) => timeline.compare(each.version, version) < 0);

  if (fixes.some((fix) => isTestBuild(fix) && !fix.via && isIt(fix.version)))
    return !shippedFixes(history).some(({ stream }) => streamKey(stream) === streamKey(version));
  if (planned && isWildcard(planned)) {
    // `2.1.z` stays on a bug after its fix ships, so only a fix since the stream's last release counts.
    const last = product.streamsByKey.get(streamKey(planned))?.releases.at(-1);
    const isSince = history.standing === 'open' || (history.closedOn ?? '') > (last?.date ?? '9');
    if (last && isSince && streamKey(planned) === streamKey(version)) return isNext([last]);
  } else if (planned) {
    if (isIt(planned) || entry.bug.targets?.some((label) => isIt(timeline.read(label))))
      return true;
    if (timeline.compare(planned, version) > 0) return false;
  }
  const isUntagged =
    isTraced === true &&
    !shippedFixes(history).some(({ via }) => !via) &&
    !sightings.some(({ kind }) => kind === 'reverted');
  return isUntagged && isNext(releases.filter(({ isTagged, isUnfit }) => isTagged && !isUnfit));
}

/** A known release, or the one that a version would be if it shipped now, if anything is meant for it. */
export function findReleaseInHand(product: Product, version: string): ReleaseInHand | undefined {
  const known = product.releases.find((each) => versionKey(each.version) === versionKey(version));
  // Some exports name a fix version without saying whether it is out.
  const hasShipped = known && (known.date || known.isTagged || known.shipments.length > 0);
  const meant = hasShipped
    ? []
    : product.entries.filter((entry) => isMeantFor(entry, product, version));
  if (meant.length === 0) return known;
  return {
    version,
    advisories: [],
    shipments: [],
    knownIssues: [],
    fixes: [...(known?.fixes ?? []), ...meant.filter(({ bug }) => bug.state === 'fixed')],
    pending: meant.filter(({ bug }) => bug.state === 'open'),
  };
}

/** A bug's history as it will be once its fix has shipped in a version. */
export function onceShipped(history: History, version: string): History {
  const fix = { strength: STRENGTH.shipped, stream: streamOf(version), version };
  return { ...history, planned: undefined, fixes: [...history.fixes, fix] };
}
