import type { Answer, Reason } from './answer.ts';
import {
  type History,
  isTestBuild,
  positionOf,
  shippedFixes,
  type Sighting,
  STRENGTH,
} from './history.ts';
import type { Viewpoint } from './reach.ts';
import { RECORD, sayBackported, sayFixed, sayGood, saySeen } from './sentences.ts';
import {
  compareVersions,
  isPrerelease,
  isWildcard,
  numberCount,
  opensStream,
  streamKey,
} from './version.ts';

/** An answer, and the step from the facts to it. The facts themselves are listed by `citedFacts`. */
export type Judgement = [Answer, because?: string | Reason];

/** Gives nothing if it does not apply. */
type Rule = (view: Viewpoint) => Judgement | false | undefined;

const fromRecord = (text: string): Reason => ({ text, source: RECORD });

const closedAsFixed = ({ closedOn }: History, detail = ''): Reason =>
  fromRecord(`It was closed as fixed on ${closedOn}${detail}.`);

const doubt = (question: string): Judgement => ['unknown', `Whether ${question} is not known.`];

const hasFix: Rule = (view) => {
  const { fix, version, history } = view;
  if (!fix)
    return (
      view.isFixedByDate && ['fixed', closedAsFixed(history, `, before ${version} was branched`)]
    );
  if (fix.kind === 'tagged' && view.timeline.release(version)?.isTagged)
    return ['fixed', `The tag of ${version} contains the fix.`];
  if (view.streamOrder(fix.stream) < 0)
    return ['fixed', `The stream of ${version} was released after that.`];
  return [
    'fixed',
    isTestBuild(fix) && fix.version !== version ? `${version} came after that build.` : undefined,
  ];
};

const predatesBug: Rule = (view) => {
  const { seen, history, version } = view;
  const introductions = history.sightings.filter(({ kind }) => kind === 'introduced');
  // Each stream may have got the bug at a point of its own.
  const own = introductions.filter((each) => view.streamOrder(each.version) === 0);
  const relevant = own.length > 0 ? own : introductions;
  if (relevant.length === 0 || relevant.some((each) => view.isAtOrAfter(each.version)))
    return undefined;
  const strength = Math.min(...relevant.map((each) => each.strength));
  const isSeenEarlier = seen && seen.kind !== 'introduced' && seen.strength <= strength;
  const isFixedEarlier = shippedFixes(history).some(
    (fix) => fix.strength <= strength && view.streamOrder(fix.stream) === 0 && own.length === 0,
  );
  if (isSeenEarlier || isFixedEarlier) return undefined;
  // A build that leads to the first release with the bug may have it already.
  return isPrerelease(version) && own.length > 0
    ? doubt(`the build ${version} had it already`)
    : ['unaffected', `${version} is older than that.`];
};

/** A regression came in after the version that is said to work. */
const precedesRegression: Rule = (view) => {
  const { seen, version, history, timeline } = view;
  const { lastGood } = history;
  return (
    lastGood &&
    !seen &&
    timeline.compare(version, lastGood.version) <= 0 &&
    shippedFixes(history).every(
      (fix) => timeline.compare(positionOf(fix), lastGood.version) > 0,
    ) && ['unaffected', sayGood(lastGood)]
  );
};

/** A fix, or an entry in the release notes or an article, outweighs the tracker's doubt. */
const isRejected: Rule = ({ history }) =>
  history.rejectedAs !== undefined &&
  shippedFixes(history).length === 0 &&
  history.sightings.every(({ strength }) => strength > STRENGTH.shipped) && [
    'unknown',
    fromRecord(`The report was closed as ${history.rejectedAs}.`),
  ];

const isSeenThere: Rule = (view) => {
  const { seen, version, history } = view;
  if (!seen || compareVersions(seen.version, version) !== 0) return undefined;
  const isPlanned = history.planned !== undefined && !view.isAtOrAfter(history.planned);
  if (history.standing !== 'fixed' || view.nextFix || view.isTraced || isPlanned || seen.kind)
    return ['affected'];
  // People name a development build by the release that it leads to.
  if (
    history.fixes.some((fix) => isTestBuild(fix) && view.isAtOrAfter(positionOf(fix))) &&
    !view.cameBefore(history.reportedOn) &&
    opensStream(version)
  )
    return ['unknown', `Builds from before the release of ${version} may be meant.`];
  const { closedOn } = history;
  if (!closedOn) return ['affected'];
  return view.isReleasedAfter(closedOn)
    ? ['unknown', closedAsFixed(history, `, before ${version} was released`)]
    : ['affected', closedAsFixed(history)];
};

/** A fix that could not be counted still leaves a doubt, unless the version is known to lack it. */
const mayHaveFix: Rule = (view) => {
  const { seen, nextFix, version, history, timeline } = view;
  const doubtful = view.passedFixes.findLast(
    (fix) => !seen || timeline.compare(seen.version, positionOf(fix)) <= 0,
  );
  const lacksFix =
    view.isTraced ||
    (nextFix &&
      timeline.release(version) &&
      (view.streamOrder(nextFix.stream) === 0 || view.cameBefore(history.closedOn)));
  return doubtful && !lacksFix && doubt(`${version} has that fix`);
};

/** A fix for `2.1.x` is in some update of that stream, which is not named. */
const mayBePatched: Rule = (view) => {
  const { nextFix, version, history } = view;
  const { standing, planned = '', closedOn } = history;
  return (
    standing === 'fixed' &&
    isWildcard(planned) &&
    version.startsWith(planned.slice(0, -1)) &&
    nextFix !== undefined &&
    view.streamOrder(nextFix.stream) > 0 &&
    !view.isTraced &&
    !view.cameBefore(closedOn) && ['unknown', fromRecord(`Some update of ${planned} has the fix.`)]
  );
};

/** A fix version is often left out for a backport, which the later releases of its stream may have. */
const mayHaveBackport: Rule = (view) => {
  const { nextFix, seenLater, version, history, timeline } = view;
  const isOwn = (other = ''): boolean => view.streamOrder(other) === 0;
  const backport = history.backports?.find(({ stream }) => isOwn(stream));
  const lacksFix =
    isOwn(nextFix?.stream) ||
    isOwn(seenLater?.version) ||
    view.cameBefore(history.reportedOn) ||
    (nextFix?.kind === 'tagged' && timeline.release(version)?.isTagged);
  return backport && !lacksFix && ['unknown', sayBackported(backport)];
};

/** A report that names no version still shows that the code had the bug on that day. */
const shippedWhileOpen: Rule = (view) => {
  const { seen, nextFix, version, history } = view;
  const { standing, reportedOn, closedOn } = history;
  // A bug that is seen only in a later version may be in code that this one's branch never had.
  const hasCode =
    view.branchedAfter(reportedOn) ||
    view.openedWellAfter(reportedOn) ||
    (standing === 'open' && !view.seenLater && view.isReleasedAfter(reportedOn));
  if (seen || !hasCode) return undefined;
  const released = `${version} was released after the report, of ${reportedOn},`;
  if (standing === 'open')
    return ['affected', fromRecord(`${released} and the bug is still open.`)];
  const isUnfixed = standing === 'abandoned' || view.cameBefore(nextFix?.date);
  const tagLacksFix = nextFix?.kind === 'tagged' && view.timeline.release(version)?.isTagged;
  return (
    (tagLacksFix || (isUnfixed && view.cameBefore(closedOn))) && [
      'affected',
      fromRecord(`${released} and without a fix.`),
    ]
  );
};

const precedesSightings: Rule = ({ seen, seenLater, version }) =>
  !seen &&
  seenLater && [
    'unknown',
    `That is later than ${version}, and when the bug came in is not recorded.`,
  ];

const precedesOwnFix: Rule = (view) => {
  const { nextFix, seen, version, timeline } = view;
  if (!nextFix || view.streamOrder(nextFix.stream) !== 0) return undefined;
  const isBefore = nextFix.version
    ? !opensStream(nextFix.version) || isPrerelease(version)
    : timeline.release(version);
  return isBefore && (seen || !isPrerelease(version))
    ? ['affected', `That came after ${version}.`]
    : doubt(`${version} came before that`);
};

const isNeverSeen: Rule = ({ seen, nextFix, version, history }) => {
  if (seen) return undefined;
  if (nextFix) return ['unknown', `Whether ${version} had the bug is not recorded.`];
  const { standing, closedOn } = history;
  if (standing === 'open') return ['unknown', fromRecord('The bug is open, and names no version.')];
  return standing === 'fixed' && closedOn && history.fixes.length === 0
    ? ['unknown', closedAsFixed(history, ', without naming a release')]
    : ['unknown', `Nothing is known about ${version}.`];
};

const isBetweenSightings: Rule = (view) => {
  const { seenLater, nextFix, version, history, timeline } = view;
  if (!seenLater || seenLater.kind === 'reverted' || history.standing === 'open' || view.isTraced)
    return undefined;
  // A higher number did not always ship later: it may be another stream's, or a package's.
  const isSameStream = view.streamOrder(seenLater.version) === 0;
  if (isSameStream && timeline.release(seenLater.version))
    return ['affected', saySeen(seenLater, history)];
  const day = nextFix?.date ?? (history.standing === 'fixed' ? history.closedOn : undefined);
  if (view.cameAfter(day))
    return ['unknown', `${version} came after the fix of ${day}, and may have it.`];
  const isOtherNumbering =
    isSameStream &&
    !view.cameBefore(day) &&
    numberCount(seenLater.version) !== numberCount(version);
  return history.standing === 'fixed' && isOtherNumbering
    ? undefined
    : ['affected', saySeen(seenLater, history)];
};

/** For a version after a sighting: whether the bug still stood when the version shipped. */
const stillStood: Rule = (view) => {
  const { seen, nextFix, version, history } = view;
  const { standing, closedOn, planned } = history;
  const isSameStream = seen !== undefined && view.streamOrder(seen.version) === 0;
  if (standing === 'open') return ['affected', fromRecord('The bug is still open.')];
  if (view.isTraced)
    return [
      'affected',
      { text: `The tag of ${version} lacks the fix.`, source: { url: history.change } },
    ];
  const wasOutBefore = view.cameBefore(closedOn) || view.cameBefore(closedOn, streamKey(version));
  if (standing === 'abandoned' && (isSameStream || wasOutBefore))
    return ['affected', fromRecord('The bug was closed without a fix.')];
  const isPastFix = history.fixes.some((fix) => view.hasEnded(fix));
  if (isPastFix && !nextFix)
    return ['unknown', `The tag of ${version} lacks that commit, but may have another like it.`];
  if (view.cameAfter(nextFix?.date))
    return ['unknown', `${version} came after that, and may have a backport.`];
  if (nextFix || (isSameStream && seen.kind === 'listed'))
    return ['affected', `No fix is known for the stream of ${version}.`];
  if (standing !== 'fixed') return undefined;
  if (planned && !view.isAtOrAfter(planned) && !view.cameAfter(closedOn))
    return ['affected', fromRecord(`The fix is meant for ${planned}.`)];
  return (
    isSameStream &&
    view.cameBefore(history.reportedOn) && [
      'affected',
      fromRecord(`${version} was released before the bug was reported.`),
    ]
  );
};

/** The first rule that applies gives the answer. */
const RULES: Rule[] = [
  hasFix,
  predatesBug,
  isRejected,
  precedesRegression,
  isSeenThere,
  mayHaveFix,
  mayBePatched,
  mayHaveBackport,
  shippedWhileOpen,
  precedesSightings,
  precedesOwnFix,
  isNeverSeen,
  isBetweenSightings,
  stillStood,
];

export function judge(view: Viewpoint): Judgement {
  for (const rule of RULES) {
    const judgement = rule(view);
    if (!judgement) continue;
    return judgement[0] === 'affected' && view.history.isNoDefect
      ? ['unknown', fromRecord('This is not a defect, so no version is affected.')]
      : judgement;
  }
  return doubt(`${view.version} has a fix`);
}

/** The facts that an answer rests on, the one nearest to the version first. */
export function citedFacts(view: Viewpoint, answer: Answer): Reason[] {
  const { fix, seen, seenLater, nextFix, history } = view;
  if (answer === 'fixed') return fix ? [sayFixed(fix, history)] : [];
  const cite = (sighting: Sighting | undefined): Reason[] =>
    sighting ? [saySeen(sighting, history)] : [];
  if (answer === 'unaffected')
    return cite(
      history.sightings.find(
        ({ kind, version }) => kind === 'introduced' && !view.isAtOrAfter(version),
      ) ?? seenLater,
    );
  const near = [view.passedFixes.at(-1), nextFix].flatMap((each) => each ?? []);
  const fixes = near.length > 0 || answer === 'affected' ? near : shippedFixes(history).slice(-3);
  const outcome = fixes.map((each) => sayFixed(each, history));
  if (history.lapsedOn)
    outcome.push(fromRecord(`By ${history.lapsedOn} it could no longer be reproduced.`));
  return seen ? [...cite(seen), ...outcome] : [...outcome, ...cite(seenLater)];
}

/** A weaker sighting does not undo a fix, but a reader who sees the bug will want to know of it. */
export function dissent({ fix, seen, history, timeline }: Viewpoint): Reason[] {
  const isLater =
    fix?.version && seen && !seen.via && timeline.compare(seen.version, fix.version) > 0;
  if (
    !isLater ||
    !((timeline.release(seen.version)?.date ?? '9') < (history.closedOn ?? '9') || seen.comment)
  )
    return [];
  return [{ ...saySeen(seen, history), text: `It was also reported in ${seen.version}.` }];
}
