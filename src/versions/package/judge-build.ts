import type { Answer, Reason, Verdict } from '../answer.ts';
import { releaseName, releasesAfter } from './distribution.ts';
import type { PackageFacts, Sighting } from './facts.ts';
import {
  type BuiltFix,
  finalFixes,
  firstHeir,
  fixesElsewhere,
  fixesFor,
  hasBuild,
  isShipped,
} from './fixes.ts';
import {
  advise,
  adviseFixes,
  describeFix,
  describeSighting,
  describeState,
  say,
} from './reasons.ts';
import {
  type Build,
  compareBuilds,
  compareLabels,
  distributionTag,
  formatBuild,
  withoutTag,
} from '../rpm.ts';

type Judgement = [Answer, ...Reason[]];

/** Orders builds whatever release each was made for. */
const compare = (a: Build, b: Build): number => compareBuilds(withoutTag(a), withoutTag(b));

/** RHEL patches each minor release (`el7_3`) and each stream of a module on a branch of its own. */
function sideBranch({ version, release = '' }: Build): string | undefined {
  if (release.includes('.module')) return `module ${parseInt(version)}`;
  return /\.el\d+_\d+/.exec(release)?.[0];
}

/** Whether nothing was built between two builds, as far as their numbers show. */
function isJustBefore(build: Build, next: Build): boolean {
  const raised = withoutTag(build).release?.replace(
    /\d+(?=(?:\.20\d{6}\w*|\.git\w+)?$)/,
    (number) => `${Number(number) + 1}`,
  );
  return build.version === next.version && raised === withoutTag(next).release;
}

/** Whether a build for a later Fedora release has a fix that was made for an earlier one. */
function inheritsFix(facts: PackageFacts, asked: Build, fixes: BuiltFix[]): Reason[] | undefined {
  const release = distributionTag(asked) ?? '';
  // RHEL's major releases are patched apart, so a higher version in the next one proves nothing.
  if (!release.startsWith('fc')) return undefined;
  if (facts.sightings.some(({ build }) => compare(build, asked) >= 0)) return undefined;
  const inFedora = fixes.filter((fix) => fix.release?.startsWith('fc'));
  const passes = ({ build }: BuiltFix): boolean => {
    // A release number such as `191.20` counts on its own branch, which `208` need not include.
    const isLocal = /^[1-9]\d*\.\d+$/.test(withoutTag(build).release ?? '');
    const order = compare(asked, build);
    return order === 0 || (isLocal ? compareLabels(asked.version, build.version) > 0 : order > 0);
  };
  const earlier = inFedora.find((fix) => releasesAfter(release, fix.release) > 0);
  if (earlier && inFedora.every(passes))
    return [describeFix(earlier), say(`${formatBuild(asked)} is no older, in a later release.`)];
  // Rawhide's builds carry a release's tag from the day that the one before it branches.
  const isOlder = fixes.some(({ build }) => compareLabels(asked.version, build.version) < 0);
  return !isOlder && releasesAfter(release, firstHeir(facts)) > 0
    ? [describeState(facts), say(`Work on ${releaseName(release)} began after that.`)]
    : undefined;
}

/** A build's place before or after a fix. Tags count only when both are for one release. */
function compareWithFix(asked: Build, fix: BuiltFix): number {
  return (fix.release === distributionTag(asked) ? compareBuilds : compare)(asked, fix.build);
}

function judgeFromFix(
  facts: PackageFacts,
  asked: Build,
  fix: BuiltFix,
  sightings: Sighting[],
): Judgement {
  const [label, fixed] = [formatBuild(asked), describeFix(fix)];
  const release = distributionTag(asked);
  const order = compareWithFix(asked, fix);
  const isOnBranch = sideBranch(asked) === sideBranch(fix.build);
  const dispute = sightings.findLast(
    ({ build }) =>
      build.release &&
      (distributionTag(build) ?? release) === release &&
      compare(build, fix.build) >= 0,
  );
  const isDisputed = dispute && compare(dispute.build, asked) >= 0;
  const disputed = dispute ? [describeSighting(dispute)] : [];
  if (facts.state !== 'fixed')
    return [isDisputed ? 'affected' : 'unknown', ...disputed, fixed, describeState(facts)];
  // What shipped outranks a comment, unless the fix was to go back to an older version.
  if (
    isDisputed &&
    (!isShipped(fix) || (dispute.comment === 0 && order > 0 && distributionTag(dispute.build)))
  )
    return ['unknown', fixed, ...disputed];
  if (sideBranch(fix.build) && !isOnBranch)
    return ['unknown', fixed, say(`${label} is from another branch, which may lack it.`)];
  if (!asked.release && fix.build.release && compareLabels(asked.version, fix.build.version) === 0)
    return ['unknown', fixed, say('The answer depends on the release number after the version.')];
  const state = isShipped(fix) ? [] : [describeState(facts)];
  const newer = order > 0 ? [say(`${label} is newer.`)] : [];
  return ['fixed', fixed, ...state, ...newer, ...disputed];
}

function judgeBeforeFix(
  facts: PackageFacts,
  asked: Build,
  fix: BuiltFix,
  sightings: Sighting[],
): Judgement {
  const [label, fixed] = [formatBuild(asked), describeFix(fix)];
  const same = sightings.find(({ build }) => compare(build, asked) === 0);
  if (same) return ['affected', describeSighting(same), fixed];
  if (sideBranch(asked) && sideBranch(asked) !== sideBranch(fix.build))
    return ['unknown', fixed, say(`${label} is from another branch, which may have a backport.`)];
  const attempt = facts.fixes
    .filter(hasBuild)
    .findLast(
      (other) =>
        other.build.name === fix.build.name &&
        other.release === fix.release &&
        compare(other.build, asked) <= 0,
    );
  if (attempt && !sightings.some(({ build }) => compare(build, attempt.build) >= 0)) {
    // The tracker names the first build with the fix, which a newer one then carried to users.
    return attempt.status === 'recorded' && facts.state === 'fixed'
      ? ['fixed', describeFix(attempt), fixed]
      : ['unknown', describeFix(attempt), say('A later update replaced it.'), fixed];
  }
  const older = say(`${label} is older than the fix.`);
  const below = sightings.findLast(({ build }) => compare(build, asked) <= 0);
  if (below) return ['affected', describeSighting(below), fixed, older];
  if (fix.build.name === facts.name && fix.release && isJustBefore(asked, fix.build))
    return ['affected', fixed, say(`${label} is the build just before it.`)];
  return ['unknown', fixed, older, say('No record shows whether it already had the bug.')];
}

/** Judges a build whose release has no fix in this package. */
function judgeWithoutFix(
  facts: PackageFacts,
  asked: Build,
  fixes: BuiltFix[],
  sightings: Sighting[],
): Judgement {
  const release = distributionTag(asked);
  const elsewhere = fixesFor(facts, release);
  const same = sightings.find(({ build }) => compare(build, asked) === 0);
  if (elsewhere.length > 0 && facts.state === 'fixed') {
    const doubt = say(`The answer depends on that update, and not on ${formatBuild(asked)}.`);
    return ['unknown', ...elsewhere.map(describeFix), doubt];
  }
  const inherited = facts.state === 'fixed' && inheritsFix(facts, asked, fixes);
  if (inherited) return ['fixed', ...inherited];
  const known = fixesElsewhere(facts).map(describeFix);
  const below = sightings.findLast(({ build }) => compare(build, asked) <= 0);
  // A sighting of a version alone does not tell the builds before its fix from those after.
  const witness = facts.state === 'open' ? below : same?.build.release && same;
  if (witness) return ['affected', describeSighting(witness), describeState(facts), ...known];
  const gap = say(`No record shows whether ${formatBuild(asked)} has the bug.`);
  return [
    'unknown',
    ...sightings.slice(0, 1).map(describeSighting),
    describeState(facts),
    ...known,
    gap,
  ];
}

export function judgeBuild(facts: PackageFacts, asked: Build, name: string): Verdict {
  const release = distributionTag(asked);
  const sightings = name === facts.name ? facts.sightings : [];
  const fixes = finalFixes(facts.fixes)
    .filter(hasBuild)
    .filter(({ build }) => build.name === name);
  const fitting = fixes.filter((fix) => fix.release === release);
  // A build without a tag may be for any release, so every release's fix must give one answer.
  const untagged = fixes.filter((fix) => !fix.release);
  const deciding = release ? (fitting.length > 0 ? fitting : untagged) : fixes;
  const [first = judgeWithoutFix(facts, asked, fixes, sightings), ...rest] = deciding.map((fix) =>
    (compareWithFix(asked, fix) >= 0 ? judgeFromFix : judgeBeforeFix)(facts, asked, fix, sightings),
  );
  const [answer, ...reasons] = first;
  if (rest.some(([other]) => other !== answer)) {
    const doubt = say('The answer depends on the release that the build was made for.');
    return { answer: 'unknown', reasons: [...deciding.map(describeFix), doubt] };
  }
  if (answer === 'fixed') return { answer, reasons };
  return {
    answer,
    reasons,
    advice: release ? advise(facts, release) : adviseFixes(deciding.slice(0, 1)),
  };
}
