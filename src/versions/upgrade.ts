import { type History, shippedFixes } from './history.ts';
import type { Timeline } from './timeline.ts';
import { answerOf } from './verdict.ts';
import { compareVersions, streamKey } from './version.ts';

/** `unproven`: the old version has the bug, and nothing shows whether the new one does. */
export type UpgradeEffect = 'fixed' | 'remains' | 'new' | 'unproven';

/** What going from one version to a later one does to a bug, as far as that is known. */
export function effectOfUpgrade(
  history: History,
  from: string,
  to: string,
  timeline: Timeline,
): UpgradeEffect | undefined {
  const after = answerOf(history, to, timeline);
  const before = answerOf(history, from, timeline);
  if (after === 'unknown') return before === 'affected' ? 'unproven' : undefined;
  if (after === 'unaffected') return undefined;
  if (after === 'affected') return before === 'affected' ? 'remains' : 'new';
  // A fix from an older stream may well be in `from` already, even where no date proves it.
  const isOnTheWay = shippedFixes(history).some(
    ({ stream }) => compareVersions(stream, streamKey(from)) >= 0,
  );
  return before === 'affected' || (before === 'unknown' && isOnTheWay) ? 'fixed' : undefined;
}
