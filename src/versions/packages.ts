import type { Bug } from '../bug/bug.ts';
import type { Verdict } from './answer.ts';
import { compareBuilds, distributionTag, formatBuild, parseBuild } from './rpm.ts';

/** What a verdict on a package build needs to know of a bug, as plain data. */
export interface PackageFacts {
  fixes: string[];
}

export function packageFacts(bug: Bug): PackageFacts | undefined {
  const fixes = bug.state === 'fixed' ? (bug.fixedInBuilds ?? []) : [];
  return fixes.length > 0 ? { fixes } : undefined;
}

/** Gives nothing when the text is neither a build nor a release of a distribution that the facts speak of. */
export function judgePackages(facts: PackageFacts, typed: string): Verdict | undefined {
  const asked = parseBuild(typed);
  if (!asked || !distributionTag(asked)) return undefined;
  const fix = facts.fixes
    .flatMap((text) => parseBuild(text) ?? [])
    .find((each) => each.name === asked.name && distributionTag(each) === distributionTag(asked));
  return fix && compareBuilds(asked, fix) >= 0
    ? { answer: 'fixed', reasons: [{ text: `${formatBuild(fix)} has the fix.` }] }
    : { answer: 'unknown', reasons: [{ text: 'No record speaks of this build.' }] };
}
