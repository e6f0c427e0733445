import type { Answer } from '../../versions/answer.ts';
import { element } from './dom.ts';

const ANSWERS: Record<Answer, (version: string) => string> = {
  affected: (version) => `${version} is affected`,
  fixed: (version) => `${version} has the fix`,
  unaffected: (version) => `${version} is older than the bug`,
  unknown: (version) => `Unknown for ${version}`,
};

export function verdictBadge(answer: Answer, version: string): HTMLElement {
  const badge = element('span', { className: `badge ${answer}` }, ANSWERS[answer](version));
  badge.dataset.answer = answer;
  return badge;
}
