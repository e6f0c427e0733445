// Verdicts for a package build, and for a distribution's release as a whole.
import type { Verdict } from './answer.ts';
import { parseRelease } from './package/distribution.ts';
import { judgeBuild } from './package/judge-build.ts';
import { judgeRelease } from './package/judge-release.ts';
import type { PackageFacts } from './package/facts.ts';
import { hasBuild } from './package/fixes.ts';
import { advise, say } from './package/reasons.ts';
import { type Build, distributionTag, formatBuild, parseBuild } from './rpm.ts';
import { isBuiltFrom } from './package/subpackage.ts';

export type { PackageFacts };

/** The source package that a build belongs to, of those that the facts speak of. */
function findPackage(facts: PackageFacts, asked: Build): string | undefined {
  const built = facts.fixes.filter(hasBuild).map(({ build }) => build);
  const seen = facts.sightings.map(({ build }) => build);
  const names = [...new Set(built.map(({ name }) => name))];
  if (!asked.name) {
    const isOwn = names.length !== 1 || facts.family !== undefined;
    return isOwn ? facts.name : names[0];
  }
  if (names.includes(asked.name)) return asked.name;
  if (seen.some(({ name }) => name === asked.name)) return facts.name;
  return [facts.name, ...names].find((source) => {
    const known = [
      ...built.filter(({ name }) => name === source),
      ...(source === facts.name ? seen : []),
    ];
    const isKnown = (version: string): boolean => known.some((build) => build.version === version);
    return source && isBuiltFrom(asked, source, isKnown);
  });
}

/** Gives nothing when the text is neither a build nor a distribution's release that the facts speak of. */
export function judgePackages(facts: PackageFacts, typed: string): Verdict | undefined {
  const verdict = judgeByRecord(facts, typed);
  const source = facts.dispute;
  if (verdict?.answer !== 'fixed' || !source) return verdict;
  return {
    answer: 'unknown',
    reasons: [...verdict.reasons, { text: 'A later comment says that it is not fixed.', source }],
    advice: {
      text: 'Install the latest updates, and read that comment if you still see it.',
      source,
    },
  };
}

function judgeByRecord(facts: PackageFacts, typed: string): Verdict | undefined {
  const release = parseRelease(typed, facts.family);
  if (release) {
    const families = [facts.family, ...facts.fixes.map((fix) => fix.release)];
    const isKnown = families.some((each) => each?.startsWith(release.slice(0, 2)));
    return isKnown ? judgeRelease(facts, release) : undefined;
  }
  const asked = parseBuild(typed);
  // Outside a distribution, `2.1.0-1` and `lantern 2.1` are versions of the product.
  if (!asked || !(facts.family ?? distributionTag(asked))) return undefined;
  const name = findPackage(facts, asked);
  if (name) return judgeBuild(facts, { name, ...asked }, name);
  if (!facts.family || !asked.release) return undefined;
  return {
    answer: 'unknown',
    reasons: [
      say(
        `The bug is filed under ${facts.name ?? 'no package'}, and no record ties it to ${formatBuild(asked)}.`,
      ),
    ],
    advice: advise(facts, distributionTag(asked)),
  };
}
