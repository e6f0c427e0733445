// How a verdict words each fact, and where it says that the fact can be seen.
import type { Reason, Source } from './answer.ts';
import { type Fix, type History, type Point, type Sighting, STRENGTH } from './history.ts';

/** The bug's own record, in its tracker. */
export const RECORD: Source = { isRecord: true };

const asRelative = ({ via }: Point): string => (via ? `, as ${via.label}` : '');

function sourceOf({ via, comment, strength }: Point, shipped: Source): Source | undefined {
  if (via) return via.id ? { bug: via.id } : undefined;
  if (comment !== undefined) return { comment };
  if (strength === STRENGTH.article) return { isArticle: true };
  return strength === STRENGTH.shipped ? shipped : RECORD;
}

export function saySeen(sighting: Sighting, { change }: History): Reason {
  const { version, kind = 'seen' } = sighting;
  const words = {
    seen: `Seen in ${version}`,
    listed: `Listed as a known issue of ${version}`,
    introduced: `Introduced in ${version}`,
    reverted: `The fix was reverted in ${version}`,
  }[kind];
  const shipped =
    { listed: { release: version }, reverted: { url: change } }[kind as string] ?? RECORD;
  return { text: `${words}${asRelative(sighting)}.`, source: sourceOf(sighting, shipped) };
}

export const sayGood = (good: Point & { version: string }): Reason => ({
  text: `It is said not to occur in ${good.version}${asRelative(good)}.`,
  source: sourceOf(good, RECORD),
});

export const sayBackported = (backport: Point & { stream: string }): Reason => ({
  text: `A comment takes the fix to the branch of ${backport.stream}${asRelative(backport)}, and names no release.`,
  source: sourceOf(backport, RECORD),
});

export function sayFixed(fix: Fix, { change }: History): Reason {
  const { version, stream, advisory, date, kind } = fix;
  const details = [advisory, date].filter(Boolean).join(', ');
  const verb = {
    merged: 'The fix was merged in',
    verified: 'The fix was verified in',
    gone: 'It was no longer found in',
    tagged: 'Fixed in',
  }[kind ?? 'tagged'];
  const shipped =
    kind === 'tagged' && change ? { url: change } : version ? { release: version } : { advisory };
  return {
    text: `${verb} ${version ?? `an update to ${stream}`}${details && ` (${details})`}${asRelative(fix)}.`,
    source: sourceOf(fix, shipped),
  };
}
