// Turns all that is known of one bug into points on lines of versions, each with its strength.
import { type Bug, evidenceFor, isDefect, recordedChanges } from '../bug/bug.ts';
import type { Shipment } from '../bug/shipment.ts';
import { advisoryKey } from '../versions/advisory.ts';
import {
  type Fix,
  type History,
  isTestBuild,
  type Point,
  positionOf,
  shippedFixes,
  STRENGTH,
  type Strength,
} from '../versions/history.ts';
import { isBundle } from './lines.ts';
import { packageFacts } from './package-facts.ts';
import type { ReleaseRange, TaggedFix } from '../versions/tagged.ts';
import {
  compareVersions,
  isPrerelease,
  isWildcard,
  sortVersions,
  streamKey,
  streamOf,
  versionKey,
} from '../versions/version.ts';
import type { Entry } from './entry.ts';
import { fitsLine, type KnownReleases, type Line, NO_PRODUCT } from './known-releases.ts';

const ABANDONED = /won.?t|will.?not|can.?t.?fix|eol|deferred|later|hold|not.?planned/i;

const REJECTED =
  /invalid|incomplete|insufficient|not.?(?:a|our).?(?:bug|problem|issue)|reproduc|works.?(?:for|as)|(?:as|by).?design|rejected/i;

/** A failure to reproduce a bug this long after its report speaks only of later versions. */
const LAPSE = 180 * 86_400_000;

function outcomeOf(bug: Bug): Pick<History, 'standing' | 'closedOn' | 'rejectedAs' | 'lapsedOn'> {
  const { state, status, resolution = '', closedAs, created = '', closed } = bug;
  const closedOn = closed?.slice(0, 10);
  if (state === 'fixed') return { standing: state, closedOn };
  if (state !== 'closed') return { standing: state === 'open' ? state : 'settled' };
  const rejectedAs = [resolution, status].find((name) => REJECTED.test(name ?? ''));
  const isLate = Date.parse(closed ?? '') - Date.parse(created) > LAPSE;
  if (isLate && /reproduc|works.?for/i.test(rejectedAs ?? ''))
    return { standing: 'settled', lapsedOn: closedOn };
  if (isLate && closedAs === 'outdated' && /invalid/i.test(resolution))
    return { standing: 'abandoned', closedOn };
  if (rejectedAs || !ABANDONED.test(resolution)) return { standing: 'settled', rejectedAs };
  return closedAs === 'intended'
    ? { standing: 'settled', rejectedAs: `${resolution}, with a comment that it is no defect` }
    : { standing: 'abandoned', closedOn };
}

function emptyHistory(bug: Bug): History {
  return {
    ...outcomeOf(bug),
    isNoDefect: !isDefect(bug) || undefined,
    hasWorkaround: Boolean(bug.workaround) || undefined,
    reportedOn: bug.created?.slice(0, 10),
    change: recordedChanges(bug)[0],
    sightings: [],
    fixes: [],
  };
}

const fixIn = (line: Line, version: string, point: Point): Fix => ({
  ...point,
  stream: streamOf(version),
  version,
  date: line.releases.get(versionKey(version))?.date,
});

/** People name a release some months before it is out. Years before, the number is something else's. */
const FAR_AHEAD = 2 * 365 * 86_400_000;

const isFarAhead = (version: string, line: Line, writtenOn = ''): boolean =>
  Date.parse(line.releases.get(streamKey(version))?.date ?? '') - Date.parse(writtenOn) > FAR_AHEAD;

type HistoryIn = (line: Line) => History;

function addOwnFacts(entry: Entry, known: KnownReleases, historyIn: HistoryIn): void {
  const { bug, corrected, pageId } = entry;
  function* pointsOf(
    fact:
      | 'introducedIn'
      | 'foundIn'
      | 'absentIn'
      | 'backportedTo'
      | 'fixedIn'
      | 'mergedIn'
      | 'verifiedIn',
    asField: Strength,
  ): Generator<[Line, string, Point]> {
    for (const label of bug[fact] ?? []) {
      const [line, version] = known.place(entry, fact, label);
      const comment = evidenceFor(bug, fact, label)?.comment;
      const isWritten = !pageId || corrected.includes(fact);
      if (comment === undefined)
        yield [line, version, { strength: isWritten ? STRENGTH.article : asField }];
      else if (
        fitsLine(version, line) &&
        !isFarAhead(version, line, comment ? bug.updated : bug.created)
      )
        yield [line, version, { strength: STRENGTH.prose, comment }];
    }
  }
  for (const [line, version, point] of pointsOf('introducedIn', STRENGTH.field))
    historyIn(line).sightings.push({ ...point, version, kind: 'introduced' });
  for (const [line, version, point] of pointsOf('foundIn', STRENGTH.field))
    historyIn(line).sightings.push({ ...point, version });
  for (const [line, version, point] of pointsOf('fixedIn', STRENGTH.shipped))
    historyIn(line).fixes.push(fixIn(line, version, point));
  for (const kind of ['verified', 'merged'] as const)
    for (const [line, version, point] of pointsOf(`${kind}In`, STRENGTH.field))
      historyIn(line).fixes.push({ ...point, stream: streamOf(version), version, kind });
  for (const [line, stream, point] of pointsOf('backportedTo', STRENGTH.prose))
    (historyIn(line).backports ??= []).push({ ...point, stream });
  for (const [line, version, point] of pointsOf('absentIn', STRENGTH.prose)) {
    const history = historyIn(line);
    if (point.comment === 0) history.lastGood = { ...point, version };
    else if (history.lapsedOn ?? bug.state === 'fixed')
      history.fixes.push({ ...fixIn(line, version, point), kind: 'gone' });
  }
}

const isInRange = (version: string, { from, until }: ReleaseRange): boolean =>
  compareVersions(from, version) <= 0 && (!until || compareVersions(version, until) < 0);

function addTaggedFix(
  { bug, listings }: Entry,
  line: Line,
  { changes, landedOn = '', ranges, reverted = [], isOnlyMentioned }: TaggedFix,
  history: History,
): void {
  const finals = sortVersions(
    [...line.releases.values()].flatMap(({ version, isUnfit }) =>
      isUnfit || isPrerelease(version) ? [] : version,
    ),
  );
  const firstRelease = (range: ReleaseRange): Fix =>
    fixIn(line, finals.find((version) => isInRange(version, range)) ?? range.from, {
      strength: STRENGTH.shipped,
    });
  // A fix version is often set in advance, and then left although the fix missed that release.
  const isMissed = ({ version = '', date = '9', strength }: Fix): boolean =>
    strength === STRENGTH.shipped &&
    date < landedOn &&
    date < (history.closedOn ?? '') &&
    !ranges.some((range) => isInRange(version, range)) &&
    !listings.some(({ shipment }) => shipment.version === version);
  history.fixes = history.fixes.filter((fix) => !isMissed(fix));
  // A mention says where a fix is only if the tracker says that there is one. Where it also names
  // releases, the commits must be in one of them, and in no tag from before the bug was closed.
  const recorded = shippedFixes(history).filter(({ strength }) => strength <= STRENGTH.shipped);
  const isBorneOut =
    ranges.some((range) => recorded.some((fix) => isInRange(positionOf(fix), range))) &&
    ranges.every((range) => (firstRelease(range).date ?? '') >= (history.closedOn ?? '9'));
  if (isOnlyMentioned && (bug.state !== 'fixed' || (recorded.length > 0 && !isBorneOut))) return;
  history.change = changes[0] ?? history.change;
  for (const { from } of reverted)
    history.sightings.push({ strength: STRENGTH.shipped, version: from, kind: 'reverted' });
  if (bug.state === 'open' && /reopen/i.test(bug.status ?? '')) {
    for (const { from } of ranges)
      history.fixes.push({
        strength: STRENGTH.shipped,
        stream: streamOf(from),
        version: from,
        kind: 'merged',
      });
    return;
  }
  history.isTraced = !isOnlyMentioned || undefined;
  for (const range of ranges)
    history.fixes.push({ ...firstRelease(range), kind: 'tagged', ...range });
}

/** A fixed bug's milestone is where it was fixed, once that is a known release. Until then it is a plan. */
function addTargets(entry: Entry, known: KnownReleases, historyIn: HistoryIn): void {
  const { state, created = '', targets = [] } = entry.bug;
  for (const label of targets) {
    const [line, version] = known.placeTarget(entry, label) ?? [];
    if (!line || !version) continue;
    const history = historyIn(line);
    const release = isWildcard(version) ? undefined : line.releases.get(versionKey(version));
    if (
      shippedFixes(history).some(
        ({ stream, strength }) =>
          streamKey(stream) === streamKey(version) && strength < STRENGTH.prose,
      )
    )
      continue;
    if (
      state === 'fixed' &&
      release &&
      !history.isTraced &&
      (release.date ?? created) >= created.slice(0, 10)
    )
      history.fixes.push(fixIn(line, release.version, { strength: STRENGTH.field }));
    else if (!release && (!history.planned || compareVersions(version, history.planned) < 0))
      history.planned = version;
  }
}

/** Of several points that say the same, keeps the strongest. */
function strongestOfEach<Fact extends Point>(
  points: Fact[],
  keyOf: (point: Fact) => string,
): Fact[] {
  if (points.length < 2) return points;
  return [...Map.groupBy(points, keyOf).values()].flatMap(
    (same) => same.toSorted((a, b) => a.strength - b.strength)[0] ?? [],
  );
}

export interface Advised {
  shipment: Shipment;
  advisory: string;
}

/** A bug's own history in each line that it has facts in, by the line's name. Its main line comes first. */
export function buildHistories(
  entry: Entry,
  advised: Advised[],
  known: KnownReleases,
): Map<string, History> {
  const { bug, listings, corrected, pageId = '' } = entry;
  const histories = new Map<string, History>();
  const historyIn: HistoryIn = ({ name }) => {
    if (!histories.has(name)) histories.set(name, emptyHistory(bug));
    return histories.get(name) as History;
  };
  const main = historyIn(known.line(bug.product ?? NO_PRODUCT));
  main.packages = packageFacts(bug);

  // What an article says of a fact replaces what would be worked out.
  const [findsFixes, findsSightings] = [
    !corrected.includes('fixedIn'),
    !corrected.includes('foundIn'),
  ];
  const shipped = [
    ...advised,
    ...listings
      .filter(({ listing }) => listing.kind !== 'known')
      .map(({ shipment }) => ({ shipment, advisory: shipment.advisories[0] })),
  ];
  for (const {
    shipment: { product, stream, version, date },
    advisory,
  } of findsFixes ? shipped : []) {
    const line = known.line(product);
    historyIn(line).fixes.push({
      strength: STRENGTH.shipped,
      stream,
      version,
      advisory,
      date: date ?? line.releases.get(versionKey(version ?? ''))?.date,
    });
  }
  for (const { shipment, listing } of listings) {
    const { sightings } = historyIn(known.line(shipment.product));
    if (listing.kind === 'known' && findsSightings)
      sightings.push({
        strength: STRENGTH.shipped,
        version: shipment.version ?? shipment.stream,
        kind: 'listed',
      });
  }
  addOwnFacts(entry, known, historyIn);
  for (const line of findsFixes ? known.linesInGit : []) {
    const fix = line.fixesInGit.get(pageId);
    if (fix) addTaggedFix(entry, line, fix, historyIn(line));
  }
  if (findsFixes) addTargets(entry, known, historyIn);

  const fixedLines = [...histories].flatMap(([name, { fixes, planned }]) =>
    fixes.length > 0 || planned ? name : [],
  );
  for (const history of histories.values()) {
    history.sightings = strongestOfEach(
      history.sightings,
      ({ version, kind }) => `${version} ${kind === 'listed' ? undefined : kind}`,
    );
    history.fixes = strongestOfEach(history.fixes, (fix) =>
      fix.version
        ? `${versionKey(fix.version)} ${isTestBuild(fix) || fix.kind}`
        : advisoryKey(fix.advisory ?? ''),
    );
    // The day of its closing says nothing about a line that the fix was not made in. A fix in the
    // release that bundles the product was made in the product, though.
    const isFixedElsewhere =
      history.fixes.length === 0 &&
      !history.planned &&
      fixedLines.some((name) => history !== main || !isBundle(name));
    if (isFixedElsewhere && history.standing === 'fixed') history.closedOn = undefined;
  }
  return histories;
}
