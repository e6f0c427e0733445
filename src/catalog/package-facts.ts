import { paths } from '../addresses/paths.ts';
import type { Bug } from '../bug/bug.ts';
import { distributionFamily, parseRelease } from '../versions/package/distribution.ts';
import type { Fix, PackageFacts } from '../versions/package/facts.ts';
import { type Build, compareBuilds, distributionTag, parseBuild } from '../versions/rpm.ts';

type Update = NonNullable<Bug['updates']>[number];

function fixesFromUpdate({ builds = [], comment, ...update }: Update): Fix[] {
  const fix = { ...update, source: { comment } };
  return builds.length > 0 ? builds.map((build) => ({ ...fix, build: parseBuild(build) })) : [fix];
}

/** In a distribution's tracker, the field may hold a version alone. Elsewhere a build needs its tag. */
function recordedBuilds({ fixedInBuilds = [], components, product }: Bug): Build[] {
  return fixedInBuilds.flatMap((text) => {
    const build = /^\d+(?:\.\d+)+$/.test(text) ? { version: text } : parseBuild(text);
    if (!build || !(distributionFamily(product) ?? distributionTag(build))) return [];
    return { name: components?.[0], ...build };
  });
}

const isSameBuild = (a: Build | undefined, b: Build): boolean =>
  a !== undefined && a.name === b.name && compareBuilds(a, b) === 0;

/** Updates come first, as they tell the most. The field and the comments add what they lack. */
function collectFixes(bug: Bug): Fix[] {
  const fixes = (bug.updates ?? []).flatMap(fixesFromUpdate);
  const recorded = recordedBuilds(bug);
  // An erratum's notice names no build. When there is only one, it shipped the recorded builds.
  const [only, ...others] = bug.advisories ?? [];
  const isCertain = others.length === 0 && (recorded.length === 1 || !only?.startsWith('FEDORA'));
  const advisory = isCertain && fixes.length === 0 ? only : undefined;
  for (const build of recorded) {
    const release = distributionTag(build);
    const unnamed = fixes.findLast((fix) => !fix.build && fix.release === release);
    if (fixes.some((fix) => isSameBuild(fix.build, build))) continue;
    if (unnamed?.status === 'stable') unnamed.build = build;
    else {
      const source = advisory ? { path: paths.advisory(advisory) } : undefined;
      fixes.push({ build, release, status: 'recorded', advisory, source });
    }
  }
  for (const { build: text, comment, date } of bug.claimedInBuilds ?? []) {
    const build = parseBuild(text);
    if (!build) continue;
    const release = distributionTag(build);
    const isKnown = fixes.some(
      (fix) => fix.status !== 'claimed' && (!release || (fix.release ?? release) === release),
    );
    if (!isKnown) fixes.push({ build, release, status: 'claimed', date, source: { comment } });
  }
  return fixes;
}

function stateOfFix({ state, status = '' }: Bug, fixes: Fix[]): PackageFacts['state'] {
  if (state === 'open') return /^(?:verified|release.?pending)$/i.test(status) ? 'fixed' : 'open';
  const hasShipped = fixes.some((fix) => fix.status === 'stable');
  return state === 'fixed' || (state === 'unknown' && hasShipped) ? 'fixed' : 'ended';
}

/** Gives nothing for a bug that is not about a distribution's packages. */
export function packageFacts(bug: Bug): PackageFacts | undefined {
  const family = distributionFamily(bug.product);
  const fixes = collectFixes(bug);
  const sightings = (bug.seenInBuilds ?? []).flatMap(({ build: text, comment }) => {
    const build = parseBuild(text);
    return build ? { build, comment } : [];
  });
  if (!family && fixes.length + sightings.length === 0) return undefined;
  const reported = family ? [...(bug.foundIn ?? []), ...(bug.reportedAgainst ?? [])] : [];
  return {
    name: bug.components?.[0],
    family,
    state: stateOfFix(bug, fixes),
    closed: bug.state === 'fixed' ? (bug.closed ?? bug.updated)?.slice(0, 10) : undefined,
    reported: bug.created?.slice(0, 10),
    resolution: bug.resolution?.toUpperCase(),
    claims: bug.claimedInReleases?.map(({ release, comment }) => ({
      release,
      source: { comment },
    })),
    dispute: bug.disputedIn ? { comment: bug.disputedIn } : undefined,
    reportedIn: reported.flatMap((version) => parseRelease(version, family) ?? []),
    sightings,
    fixes,
  };
}
