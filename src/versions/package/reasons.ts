// The sentences of a verdict on a package.
import type { Reason } from '../answer.ts';
import { releaseName, releasesAfter } from './distribution.ts';
import type { Fix, PackageFacts, Sighting } from './facts.ts';
import { firstHeir, nearestFixes } from './fixes.ts';
import { formatBuild } from '../rpm.ts';

export const say = (text: string): Reason => ({ text });

const ofRelative = ({ via }: Fix | Sighting): string => (via ? ` of ${via.label}` : '');

function nameFix({ build, advisory }: Fix): string {
  if (!build) return advisory ?? 'An update';
  return advisory ? `${formatBuild(build)} (${advisory})` : formatBuild(build);
}

export function describeFix(fix: Fix): Reason {
  const place = fix.release ? ` for ${releaseName(fix.release)}` : '';
  const day = fix.date ? ` on ${fix.date}` : '';
  const name = nameFix(fix);
  const text = {
    stable: `${name} was released as the fix${place}${day}.`,
    testing: `${name} went into testing${place}${day}, and no release of it is recorded.`,
    submitted: `${name} was submitted as an update${place}${day}, and no release of it is recorded.`,
    withdrawn: `${name} was withdrawn as an update${place}${day}.`,
    recorded: `The tracker records the fix${ofRelative(fix)} in ${name}.`,
    claimed: `Comment ${fix.source?.comment}${ofRelative(fix)} says that it is fixed in ${name}.`,
  }[fix.status];
  return { text, source: fix.source };
}

export function describeSighting(sighting: Sighting): Reason {
  const { build, comment, via } = sighting;
  const witness = comment === 0 ? 'The report' : `Comment ${comment}`;
  return {
    text: `${witness}${ofRelative(sighting)} finds the bug in ${formatBuild(build)}.`,
    source: { comment, bug: via?.id },
  };
}

export function describeState({ state, closed }: PackageFacts): Reason {
  if (state === 'open') return { text: 'The bug is open.' };
  if (state === 'ended') return { text: 'The bug was not closed as fixed.' };
  return { text: closed ? `The bug was closed as fixed by ${closed}.` : 'The fix was verified.' };
}

export function adviseFixes(fixes: Fix[], release?: string): Reason | undefined {
  const [first] = fixes;
  if (!first) return undefined;
  const names = fixes.map(nameFix).join(' and ');
  const what = first.build ? `${names} or later` : names;
  const isPending = first.status === 'testing' || first.status === 'submitted';
  let text = isPending ? `Try ${what}, which may still be in testing.` : `Update to ${what}.`;
  if (release && first.release && first.release !== release)
    text = `Upgrade to ${releaseName(first.release)}, with ${what}.`;
  return { text, source: first.source };
}

/** Names the update for the reader's release or, failing that, the nearest release with the fix. */
export function advise(facts: PackageFacts, release: string | undefined): Reason | undefined {
  const update = adviseFixes(nearestFixes(facts, release), release);
  const heir = firstHeir(facts);
  if (update || !heir || !(releasesAfter(heir, release) >= 0)) return update;
  return say(`Install the latest updates. ${releaseName(heir)} and later have the fix.`);
}
