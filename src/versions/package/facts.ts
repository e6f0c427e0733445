import { paths } from '../../addresses/paths.ts';
import type { Bug } from '../../bug/bug.ts';
import type { Source } from '../answer.ts';
import { distributionFamily, parseRelease } from './distribution.ts';
import { type Build, compareBuilds, distributionTag, parseBuild } from '../rpm.ts';

type Update = NonNullable<Bug['updates']>[number];

export interface Fix {
  /** Absent when a notice names only the advisory. */
  build?: Build;
  /** Absent when the build has no tag, and so stands for every release. */
  release?: string;
  /** An update's status, or `recorded` in the tracker's field, or `claimed` in a comment. */
  status: Update['status'] | 'recorded' | 'claimed';
  advisory?: string;
  date?: string;
  source?: Source;
}

export interface Sighting {
  build: Build;
  comment: number;
}

/** What a verdict on a package build needs to know of a bug, as plain data. */
export interface PackageFacts {
  /** The bug's own source package. */
  name?: string;
  /** Set when the bug's product is a distribution. */
  family?: string;
  /** `ended` is closed without a fix. */
  state: 'open' | 'fixed' | 'ended';
  /** The day on which it was closed as fixed. */
  closed?: string;
  /** The releases that the tracker's version field names. */
  reportedIn: string[];
  sightings: Sighting[];
  fixes: Fix[];
}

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
    reportedIn: reported.flatMap((version) => parseRelease(version, family) ?? []),
    sightings,
    fixes,
  };
}
