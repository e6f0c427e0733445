import type { Source, Verdict } from '../answer.ts';
import {
  firstBranchedAfter,
  firstReleasedAfter,
  releaseName,
  releasesAfter,
} from './distribution.ts';
import type { PackageFacts } from './facts.ts';
import { firstHeir, fixesElsewhere, fixesFor, isShipped, nearestFixes } from './fixes.ts';
import { advise, describeFix, describeSighting, describeState, say } from './reasons.ts';
import { distributionTag } from '../rpm.ts';

/** Judges a distribution's release with all its updates installed. */
/** Whether the resolution of a bug that names no update puts its fix in a release. */
function isFixedByResolution(facts: PackageFacts, release: string): boolean {
  const { resolution, closed, reportedIn, fixes } = facts;
  if (!closed || fixes.some((fix) => fix.release)) return false;
  // `NEXTRELEASE` is also used for the next update, and for the next release upstream.
  if (resolution !== 'CURRENTRELEASE' && resolution !== 'ERRATA') return false;
  const wasCurrent = releasesAfter(firstReleasedAfter(closed), release) <= 1;
  return reportedIn.some(
    (reported) =>
      releasesAfter(release, reported) >= 0 &&
      (wasCurrent || releasesAfter(firstHeir(facts), reported) <= 2),
  );
}

/**
 * The comment by which the fix went only to Rawhide, well after a release had branched. A bug that was
 * reported before the release branched may have been fixed in time for it, and closed late.
 */
function leftToRawhide(facts: PackageFacts, release: string): Source | undefined {
  const { resolution, reported, closed, claims } = facts;
  if (resolution !== 'RAWHIDE' || !reported || !closed) return undefined;
  const isLeft =
    releasesAfter(firstBranchedAfter(reported), release) >= 1 &&
    releasesAfter(firstReleasedAfter(closed), release) >= 1;
  return isLeft ? claims?.find((claim) => claim.release === 'rawhide')?.source : undefined;
}

export function judgeRelease(facts: PackageFacts, release: string): Verdict {
  const name = releaseName(release);
  const own = fixesFor(facts, release);
  const advice = advise(facts, release);
  const state = describeState(facts);
  const sighting = facts.sightings.find(({ build }) => distributionTag(build) === release);
  const seen = facts.reportedIn.includes(release)
    ? say(`It was reported in ${name}.`)
    : sighting && describeSighting(sighting);

  if (facts.state !== 'fixed') {
    const reasons = [seen ?? say(`No record finds it in ${name}.`), ...own.map(describeFix), state];
    const isAffected = seen && !own.some(isShipped);
    return { answer: isAffected ? 'affected' : 'unknown', reasons, advice };
  }
  if (own.length > 0) {
    const isOut = own.every((fix) => isShipped(fix) || fix.status === 'claimed');
    const reasons = [...own.map(describeFix), say(`Older builds for ${name} lack the fix.`)];
    return { answer: isOut ? 'fixed' : 'unknown', reasons, advice };
  }
  if (releasesAfter(release, firstHeir(facts)) >= 0)
    return { answer: 'fixed', reasons: [state, say(`${name} branched after that.`)] };
  const source = facts.claims?.findLast((claim) => claim.release === release)?.source;
  if (source ?? isFixedByResolution(facts, release)) {
    const text = source
      ? `A comment says that ${name} has the fix.`
      : `By its resolution, ${facts.resolution}, ${name} has the fix, but no update is named.`;
    return {
      answer: 'fixed',
      reasons: [state, { text, source }],
      advice: say(`Install the latest updates for ${name}.`),
    };
  }
  const others = fixesElsewhere(facts).map(describeFix);
  const inRawhide = leftToRawhide(facts, release);
  if (seen && inRawhide) {
    const onlyRawhide = {
      text: `The fix went to Rawhide after ${name} had branched.`,
      source: inRawhide,
    };
    return { answer: 'affected', reasons: [seen, state, ...others, onlyRawhide], advice };
  }
  const isLeftBehind = seen && nearestFixes(facts, release)[0]?.release;
  return {
    answer: isLeftBehind ? 'affected' : 'unknown',
    reasons: [seen ?? [], state, others, say(`No update for ${name} is recorded.`)].flat(),
    advice,
  };
}
