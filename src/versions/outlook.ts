import type { Answer } from './answer.ts';
import type { History } from './history.ts';
import { nearestFix } from './line-verdict.ts';
import type { Timeline } from './timeline.ts';

/** Says in a few words which release will fix a bug for a version, if there is anything to say. */
export function sayOutlook(
  history: History,
  answer: Answer,
  typed: string,
  timeline: Timeline,
): string {
  const [version, { planned }] = [timeline.read(typed), history];
  if (answer === 'fixed' || !version) return '';
  const fixed = nearestFix(history, version, timeline);
  if (fixed) return `Fixed later, in ${fixed}.`;
  if (planned && timeline.compare(planned, version) > 0) return `A fix is meant for ${planned}.`;
  return answer === 'affected' ? 'No later release is known to fix it.' : '';
}
