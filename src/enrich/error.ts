import { textOf } from '../markup/nodes.ts';
import { isErrorDenied, locateError } from '../prose/error-line.ts';
import type { SectionKind } from '../prose/template.ts';
import type { ProseFact, Passage } from './passage.ts';
import { sectionsOf } from './sections.ts';

const MAX_LENGTH = 400;

/** A message under `Expected results` or in a workaround is not the symptom. */
const WEIGHTS: Partial<Record<SectionKind, number>> = {
  actual: 1.5,
  problem: 1,
  steps: 0.5,
  other: 0,
};

interface Candidate extends ProseFact {
  score: number;
}

/** The one error message that best identifies the bug: the reporter's, if there is a description. */
export function findError(passages: Passage[]): ProseFact[] {
  const [first] = passages;
  const hasDescription = first?.comment === 0 && first.blocks.length > 0;
  let best: Candidate | undefined;
  for (const passage of hasDescription ? [first] : passages.filter(({ isNotice }) => !isNotice)) {
    for (const { kind, blocks } of sectionsOf(passage.blocks)) {
      const weight = WEIGHTS[kind];
      if (weight === undefined) continue;
      const lines = textOf(blocks).split('\n');
      for (const [index, line] of lines.entries()) {
        const [previous = '', next = ''] = [lines[index - 1], lines[index + 1]];
        const error = locateError(line);
        if (
          error &&
          error.strength + weight > (best?.score ?? 0) &&
          !isErrorDenied(`${previous}\n${line.slice(0, error.start)}`)
        ) {
          best = {
            fact: 'error',
            value: shorten(
              error.message.endsWith(':') ? `${error.message} ${next}` : error.message,
            ),
            comment: passage.comment,
            score: error.strength + weight,
          };
        }
      }
    }
  }
  return best ? [{ fact: 'error', value: best.value, comment: best.comment }] : [];
}

export function shorten(text: string, length = MAX_LENGTH): string {
  const line = text.replaceAll(/\s+/g, ' ').trim();
  if (line.length <= length) return line;
  const cut = line.lastIndexOf(' ', length - 1);
  return `${line.slice(0, cut > length / 2 ? cut : length - 1).toWellFormed()}…`;
}
