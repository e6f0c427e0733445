import type { Fix, History, Sighting } from './history.ts';
import type { Timeline } from './timeline.ts';
import {
  compareVersions,
  isPrerelease,
  isWildcard,
  opensStream,
  parseVersion,
  streamKey,
} from './version.ts';

export type Answer = 'affected' | 'fixed' | 'unknown';

export interface Verdict {
  answer: Answer;
  /** Whole sentences. */
  evidence: string[];
}

/** The facts about a bug, divided by where they stand in relation to one version. */
interface View {
  version: string;
  /** The latest sighting at or before the version. */
  seen?: Sighting;
  seenLater?: Sighting;
  /** The latest fix that the version has. */
  included?: Fix;
  /** The first fix in the version's own stream that it lacks. */
  upcoming?: Fix;
  inLaterStream?: Fix;
  /** A build at or before the version, in its stream, that already had the fix. */
  testBuild?: string;
}

const positionOf = (fix: Fix): string => fix.version ?? fix.stream;

function includes(version: string, fix: Fix, timeline: Timeline): boolean {
  if (streamKey(version) === streamKey(fix.stream)) {
    if (!fix.version)
      return fix.date !== undefined && (timeline.notBefore(version) ?? '') > fix.date;
    return timeline.compare(fix.version, version) <= 0 && !timeline.mayPrecedeOpening(version);
  }
  if (compareVersions(fix.stream, streamKey(version)) > 0) return false;
  // Streams open in order, so a later one always came after this one's first release.
  if (fix.version && (opensStream(fix.version) || isPrerelease(fix.version))) return true;
  return (
    fix.date !== undefined &&
    !isPrerelease(version) &&
    (timeline.streamNotBefore(version) ?? '') > fix.date
  );
}

function viewFrom(version: string, history: History, timeline: Timeline): View {
  const isInStream = (other: string): boolean => streamKey(other) === streamKey(version);
  // A build from before a stream's first release comes before everything that shipped in it.
  const isAtOrBefore = (other: string): boolean =>
    timeline.compare(other, version) <= 0 ||
    (isInStream(other) && opensStream(version) && timeline.mayPrecedeOpening(other));
  const sightings = history.sightings.toSorted((a, b) => timeline.compare(a.version, b.version));
  const fixes = history.fixes.toSorted((a, b) => timeline.compare(positionOf(a), positionOf(b)));
  const own = fixes.filter(({ stream }) => isInStream(stream));
  return {
    version,
    seen: sightings.findLast((sighting) => isAtOrBefore(sighting.version)),
    seenLater: sightings.find((sighting) => !isAtOrBefore(sighting.version)),
    // A stream that needed a fix of its own did not inherit one.
    included: (own.length > 0 ? own : fixes).findLast((fix) => includes(version, fix, timeline)),
    upcoming: own.find((fix) => !includes(version, fix, timeline)),
    inLaterStream: fixes.find(({ stream }) => compareVersions(stream, streamKey(version)) > 0),
    testBuild: history.testBuilds.find((build) => isInStream(build) && isAtOrBefore(build)),
  };
}

const from = ({ via }: Sighting | Fix): string => (via ? `, as ${via}` : '');

const saySeen = (sighting: Sighting): string =>
  `${sighting.isListed ? 'Listed as a known issue of' : 'Seen in'} ${sighting.version}${from(sighting)}.`;

function sayFixed(fix: Fix): string {
  const details = [fix.advisory, fix.date].filter(Boolean).join(', ');
  return `Fixed in ${fix.version ?? `an update to ${fix.stream}`}${details && ` (${details})`}${from(fix)}.`;
}

function isSeenAfter(fix: Fix, seen: Sighting, timeline: Timeline): boolean {
  const isSameStream = streamKey(seen.version) === streamKey(fix.stream);
  if (isSameStream && (!fix.version || timeline.mayPrecedeOpening(seen.version))) return false;
  return timeline.compare(seen.version, positionOf(fix)) > 0;
}

type Judgement = [Answer, ...evidence: string[]];

/** A fix, or an entry in the release notes, outweighs the tracker's doubt. */
const isRejected = ({ rejectedAs, fixes, sightings }: History): boolean =>
  rejectedAs !== undefined && fixes.length === 0 && !sightings.some(({ isListed }) => isListed);

/** For the very version in which the bug was seen. */
function judgeAtSighting(
  { version, seen, upcoming, inLaterStream }: View,
  { fixedOn }: History,
  timeline: Timeline,
): Judgement {
  if (!fixedOn || upcoming || inLaterStream || seen?.isListed) return ['affected'];
  // People name a development build by the release that it leads to.
  return (timeline.release(version)?.date ?? '') > fixedOn
    ? ['unknown', `It was closed as fixed on ${fixedOn}, before ${version} was released.`]
    : ['affected', `It was closed as fixed on ${fixedOn}.`];
}

/** For a version after a sighting, when its own stream has no fix still to come. */
function judgeAfterSighting(
  { version, seen, seenLater, included, inLaterStream }: View & { seen: Sighting },
  history: History,
  timeline: Timeline,
): Judgement {
  const cameAfter = (day: string | undefined): boolean =>
    day !== undefined && (timeline.notBefore(version) ?? '') >= day;
  if (seenLater) {
    // A higher number did not always ship later: it may be another stream's, or a package's.
    const isLaterRelease =
      streamKey(seenLater.version) === streamKey(version) && timeline.release(seenLater.version);
    const day = inLaterStream?.date ?? history.fixedOn;
    return !isLaterRelease && cameAfter(day)
      ? ['unknown', `${version} came after the fix of ${day}, and may have it.`]
      : ['affected', `Seen again in ${seenLater.version}.`];
  }
  if (history.standing === 'open') return ['affected', 'The bug is still open.'];
  const isSameStream = streamKey(seen.version) === streamKey(version);
  if (isSameStream && history.standing === 'abandoned')
    return ['affected', 'The bug was closed without a fix.'];
  if (cameAfter(inLaterStream?.date))
    return ['unknown', `${version} came after that, and may have a backport.`];
  if (inLaterStream || (isSameStream && seen.isListed))
    return ['affected', `No fix is known for the stream of ${version}.`];
  const earlier = included ? [] : history.fixes.slice(-3).map(sayFixed);
  return ['unknown', ...earlier, `Whether ${version} has a fix is not known.`];
}

function judge(view: View, history: History, timeline: Timeline): Judgement {
  const { version, seen, seenLater, included, upcoming, inLaterStream, testBuild } = view;
  const stream = streamKey(version);
  if (included && !(seen && isSeenAfter(included, seen, timeline))) {
    const isInherited = streamKey(included.stream) !== stream;
    return [
      'fixed',
      sayFixed(included),
      isInherited ? `The stream of ${version} was released after that.` : '',
    ];
  }

  const known = [
    seen && saySeen(seen),
    ...[included, upcoming ?? inLaterStream].map((fix) => fix && sayFixed(fix)),
  ].map((sentence) => sentence ?? '');
  const withKnown = ([answer, ...reasons]: Judgement): Judgement => [answer, ...known, ...reasons];
  if (seen && isRejected(history))
    return ['unknown', ...known, `The report was closed as ${history.rejectedAs}.`];
  if (seen && compareVersions(seen.version, version) === 0)
    return withKnown(judgeAtSighting(view, history, timeline));
  if (testBuild && !(upcoming && timeline.release(version))) {
    return [
      'unknown',
      ...known,
      `Test build ${testBuild} had the fix, but ${version} is not known to have shipped it.`,
    ];
  }
  if (!seen && seenLater)
    return [
      'unknown',
      `First seen in ${seenLater.version}${from(seenLater)}, which is later.`,
      ...known,
    ];
  if (upcoming) {
    const isBefore = upcoming.version
      ? !opensStream(upcoming.version) || isPrerelease(version)
      : timeline.release(version);
    return isBefore && (seen || !isPrerelease(version))
      ? ['affected', ...known, `That came after ${version}.`]
      : ['unknown', ...known, `Whether ${version} came before that is not known.`];
  }
  if (!seen) {
    const elsewhere = history.fixes.slice(0, 3).map(sayFixed);
    return [
      'unknown',
      ...elsewhere,
      `Nothing is known about ${elsewhere.length > 0 ? `the stream of ${version}` : version}.`,
    ];
  }
  return withKnown(judgeAfterSighting({ ...view, seen }, history, timeline));
}

/** Says whether a version has a bug. The pages, the browser and the command line all ask here. */
export function verdictOf(history: History, version: string, timeline: Timeline): Verdict {
  if (!parseVersion(version) || isWildcard(version)) {
    return { answer: 'unknown', evidence: ['That is not the number of one version.'] };
  }
  const [answer, ...evidence] = judge(viewFrom(version, history, timeline), history, timeline);
  if (answer === 'affected' && history.isNoDefect) {
    return {
      answer: 'unknown',
      evidence: [
        'This is not a defect, so no version is affected.',
        ...history.fixes.map(sayFixed),
      ],
    };
  }
  return { answer, evidence: evidence.filter(Boolean) };
}
