import type { RecordFields } from '../../../bug/record.ts';
import type { State } from '../../../bug/state.ts';
import { type FieldBag, joinStated } from '../../../readers/field-bag.ts';
import { readIntroducedIn } from '../../../readers/field-rules.ts';
import { divideLabels, versionInLabel } from '../../../readers/version-labels.ts';
import {
  compareVersions,
  isPrerelease,
  isWildcard,
  sortVersions,
} from '../../../versions/version.ts';
import { readReleaseFlags, releaseInMilestone } from './release-flags.ts';

export const VERSION_NAMES = {
  version: ['version', 'vers'],
  targetRelease: ['target_release'],
  targetMilestone: ['target_milestone'],
};

type VersionFields = Pick<
  RecordFields,
  'introducedIn' | 'foundIn' | 'reportedAgainst' | 'fixedIn' | 'targets'
>;

const joinVersions = (...lists: (string[] | null | undefined)[]): string[] | null | undefined => {
  const versions = joinStated(...lists);
  return versions && sortVersions(versions);
};

/** Reads where a bug began, was found and was fixed, from its version, milestone and status flags. */
export function readVersions(bag: FieldBag, product: string, state?: State): VersionFields {
  const labels = bag.split(/, /, ...VERSION_NAMES.version);
  const found = divideLabels(labels, [product]);
  const releases = bag.list(...VERSION_NAMES.targetRelease);
  const milestones = bag.list(...VERSION_NAMES.targetMilestone);
  const [milestone = ''] = milestones ?? [];
  // A library such as NSS carries Firefox's flags, but numbers its own releases.
  const hasOwnNumbers = [milestone, ...(labels ?? [])].some((label) => /^\d+\.[\d.]+$/.test(label));
  const flags = hasOwnNumbers ? undefined : readReleaseFlags(bag, product, milestone);

  // Where there is a target release, as at Red Hat, the milestone is only a phase of it.
  const statesFixes =
    state !== undefined &&
    releases === undefined &&
    (milestones !== undefined || flags !== undefined);
  const isFixed = statesFixes && state === 'fixed';
  const reached = isFixed ? versionReached(milestone, product, found.versions ?? []) : undefined;
  const byMilestone = reached && !flags?.flagged.includes(reached) ? [reached] : null;
  return {
    introducedIn: joinVersions(readIntroducedIn(bag, [product]), flags?.introducedIn),
    foundIn: joinVersions(found.versions, flags?.foundIn),
    reportedAgainst: found.others,
    fixedIn: statesFixes ? joinVersions(byMilestone, isFixed ? flags?.fixedIn : null) : undefined,
    targets: joinStated(
      releases,
      reached ? null : milestones,
      isFixed ? flags?.patchedStreams : undefined,
    ),
  };
}

/** The version that a fixed bug's milestone names. `4.4` for a bug found in 4.4.2 is only a branch. */
function versionReached(milestone: string, product: string, foundIn: string[]): string | undefined {
  const release = releaseInMilestone(milestone);
  const version = release ?? versionInLabel(milestone, [product]);
  if (!version || isWildcard(version) || /^mozilla\d\./.test(milestone)) return undefined;
  const isExact = release !== undefined || isPrerelease(version);
  return isExact || foundIn.every((each) => compareVersions(each, version) < 0)
    ? version
    : undefined;
}
