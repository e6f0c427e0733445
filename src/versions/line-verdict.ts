// The verdict for a version of a product. It is apart from that for packages, which most pages never load.
import type { Answer, Reason, Verdict } from './answer.ts';
import { type History, shippedFixes } from './history.ts';
import { citedFacts, dissent, judge } from './judge.ts';
import { Viewpoint } from './reach.ts';
import { parseBuild } from './rpm.ts';
import { RECORD } from './sentences.ts';
import type { Timeline } from './timeline.ts';
import { isPrerelease, isWildcard, splitTyped } from './version.ts';

export const NOTHING_TO_DO: Reason = {
  text: 'No upgrade is needed. If you still see it, report it as a new bug.',
};

/** Why typed text cannot be asked about in a line of versions, if it cannot. */
export function objectionTo(typed: string, timeline: Timeline): string | undefined {
  if (timeline.read(typed) || parseBuild(typed)?.release) return undefined;
  const { name, version = '' } = splitTyped(typed) ?? {};
  if (isWildcard(version))
    return `“${typed}” is a whole stream. Name one version, such as ${timeline.example(version)}.`;
  return name
    ? `“${typed}” is not a version of ${timeline.name}.`
    : `“${typed}” is not understood as a version, such as ${timeline.example()}.`;
}

export function answerInLine(history: History, typed: string, timeline: Timeline): Answer {
  const version = timeline.read(typed);
  return version ? judge(new Viewpoint(history, version, timeline))[0] : 'unknown';
}

/** The nearest later release that has the fix. */
export function nearestFix(
  history: History,
  version: string,
  timeline: Timeline,
): string | undefined {
  if (history.fixes.length === 0 && history.standing !== 'fixed') return undefined;
  const isFixed = (each: string): boolean =>
    timeline.compare(each, version) > 0 &&
    judge(new Viewpoint(history, each, timeline))[0] === 'fixed';
  // A recorded fix is a release too, though the site may know it only from a relative of this bug.
  const candidates = [...timeline.releases, ...shippedFixes(history)]
    .flatMap((each) => each.version ?? [])
    .filter((each) => !timeline.release(each)?.isUnfit)
    .toSorted(timeline.compare);
  return (
    candidates.find((each) => !isPrerelease(each) && isFixed(each)) ?? candidates.find(isFixed)
  );
}

function advise({ history, version, timeline }: Viewpoint, answer: Answer): Reason {
  if (answer === 'fixed') return NOTHING_TO_DO;
  const fixed = nearestFix(history, version, timeline);
  const source = fixed ? { release: fixed } : undefined;
  if (answer === 'unaffected')
    return {
      text: fixed
        ? `When you upgrade, go to ${fixed} or later.`
        : 'No later release is known to have a fix, so weigh that before you upgrade.',
      source,
    };
  if (fixed)
    return {
      text: `${answer === 'affected' ? 'Upgrade' : 'To be sure, upgrade'} to ${fixed}, the nearest release with the fix.`,
      source,
    };
  const update = shippedFixes(history).find(
    (fix) =>
      !fix.version && fix.advisory && !(fix.date && (timeline.notBefore(version) ?? '') > fix.date),
  );
  if (update)
    return {
      text: `Apply ${update.advisory}, an update to ${update.stream}.`,
      source: { advisory: update.advisory },
    };
  const { hasWorkaround, lapsedOn, rejectedAs, isNoDefect, standing, planned } = history;
  const plan =
    planned && timeline.compare(planned, version) > 0 ? `; it is meant for ${planned}` : '';
  const outlook =
    history.isTraced &&
    history.fixes.length === 0 &&
    history.sightings.every(({ kind }) => kind !== 'reverted')
      ? `The fix is committed, but no release is known to have it yet${plan}.`
      : `No later release is known to have a fix${plan}.`;
  if (hasWorkaround)
    return { text: `${outlook} Try the workaround.`, source: { isWorkaround: true } };
  if (lapsedOn) return { text: 'Try the latest release.', source: RECORD };
  const isDeclined =
    rejectedAs || standing === 'abandoned' || (isNoDefect && standing === 'settled');
  return {
    text: isDeclined
      ? 'No fix is planned. The tracker says why.'
      : `${outlook} Check the tracker for news.`,
    source: RECORD,
  };
}

export function verdictInLine(history: History, typed: string, timeline: Timeline): Verdict {
  const version = timeline.read(typed);
  if (!version) {
    const text =
      objectionTo(typed, timeline) ?? `Nothing is known about the package build ${typed}.`;
    return { answer: 'unknown', reasons: [{ text }] };
  }
  const view = new Viewpoint(history, version, timeline);
  const [answer, because] = judge(view);
  const step = typeof because === 'string' ? { text: because } : because;
  const reasons = [
    ...citedFacts(view, answer),
    step ?? [],
    answer === 'fixed' ? dissent(view) : [],
  ].flat();
  return { answer, reasons, advice: advise(view, answer) };
}
