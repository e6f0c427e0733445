// Which of a bug's fixes count for a release.
import { firstBranchedAfter, releasesAfter } from './distribution.ts';
import type { Fix, PackageFacts } from './facts.ts';
import { type Build, compareBuilds } from '../rpm.ts';

export type BuiltFix = Fix & { build: Build };

export const hasBuild = (fix: Fix): fix is BuiltFix => fix.build !== undefined;
export const isShipped = ({ status }: Fix): boolean => status === 'stable' || status === 'recorded';

/** An update that shipped outranks the tracker's field, and that outranks all else. */
const strength = ({ status }: Fix): number => ['recorded', 'stable'].indexOf(status);

/**
 * The fix that counts for each package and release. A later update for the same bug means that the
 * earlier one may not have worked, so this is the newest that shipped, or else the newest offered.
 */
export function finalFixes(fixes: Fix[]): Fix[] {
  const final = new Map<string, Fix>();
  for (const fix of fixes) {
    if (fix.status === 'withdrawn') continue;
    const key = `${fix.build?.name} ${fix.release}`;
    const rival = final.get(key) ?? fix;
    const order = fix.build && rival.build ? compareBuilds(fix.build, rival.build) : 0;
    if ((strength(fix) - strength(rival) || order) >= 0) final.set(key, fix);
  }
  return [...final.values()];
}

/** The fixes for one release, those of the bug's own package and those that shipped if there are any. */
export function fixesFor(facts: PackageFacts, release: string | undefined): Fix[] {
  const prefer = (fixes: Fix[], test: (fix: Fix) => boolean): Fix[] =>
    fixes.some(test) ? fixes.filter(test) : fixes;
  const all = finalFixes(facts.fixes).filter((fix) => fix.release === release);
  const fixes = prefer(prefer(all, isShipped), (fix) => fix.build?.name === facts.name);
  // An update of many other packages is better named than listed.
  const [first] = fixes;
  const isOneUpdate = first?.advisory && fixes.every(({ advisory }) => advisory === first.advisory);
  return isOneUpdate && fixes.length > 2 ? [{ ...first, build: undefined }] : fixes;
}

/** What a reader on a release should install: its own fix, or that of the nearest later release. */
export function nearestFixes(facts: PackageFacts, release: string | undefined): Fix[] {
  const later = facts.fixes
    .map((fix) => fix.release)
    .filter((other) => releasesAfter(other, release) > 0)
    .toSorted(releasesAfter);
  const choices = [release, undefined, ...later].map((each) => fixesFor(facts, each));
  // An update that shipped for a bug that is not fixed did not work.
  return (choices.find((fixes) => fixes.length > 0) ?? []).filter(
    (fix) => facts.state === 'fixed' || fix.status !== 'stable',
  );
}

/** The first Fedora release that needs no update, as it took the fix from Rawhide. */
export function firstHeir({ family, closed, fixes }: PackageFacts): string | undefined {
  const updated = fixes.flatMap(({ release }) => (release?.startsWith('fc') ? release : []));
  if (!closed || (family !== 'fc' && updated.length === 0)) return undefined;
  const following = updated.map((release) => `fc${releasesAfter(release, 'fc0') + 1}`);
  return [firstBranchedAfter(closed), ...following].toSorted(releasesAfter).at(-1);
}

/** A few fixes to tell a reader whose own release has none. */
export function fixesElsewhere(facts: PackageFacts): Fix[] {
  const releases = new Set(facts.fixes.map(({ release }) => release));
  return [...releases].flatMap((release) => fixesFor(facts, release)).slice(0, 3);
}
