import type { Verdict } from '../answer.ts';
import { releaseName, releasesAfter } from './distribution.ts';
import type { PackageFacts } from './facts.ts';
import {
  firstHeir,
  fixesElsewhere,
  fixesFor,
  isFixedInPlace,
  isShipped,
  nearestFixes,
} from './fixes.ts';
import { advise, describeFix, describeSighting, describeState, say } from './reasons.ts';
import { distributionTag } from '../rpm.ts';

/** Judges a distribution's release with all its updates installed. */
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
  if (isFixedInPlace(facts, release))
    return {
      answer: 'fixed',
      reasons: [state, say('Its resolution says that an update has the fix, but not which.')],
      advice: say(`Install the latest updates for ${name}.`),
    };
  const others = fixesElsewhere(facts).map(describeFix);
  const isLeftBehind = seen && nearestFixes(facts, release)[0]?.release;
  return {
    answer: isLeftBehind ? 'affected' : 'unknown',
    reasons: [seen ?? [], state, others, say(`No update for ${name} is recorded.`)].flat(),
    advice,
  };
}
