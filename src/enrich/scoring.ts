import type { Facts } from '../bug/bug.ts';
import type { Passage, ProseFact } from './passage.ts';

/**
 * What speaks for or against a candidate. A pattern is tried on its words. The weights are ten
 * times the log odds that `scripts/fit-answers.ts` prints, in falling order.
 */
export type Features<Candidate> = Record<
  string,
  [weight: number, test: RegExp | ((candidate: Candidate) => boolean)]
>;

/** The weight of what rules a candidate out. It is not fitted. */
export const NEVER = -Infinity;

/** How one kind of answer is found. */
export interface Finder<Candidate extends { words: string }> {
  candidates: (passages: Passage[], facts: Facts) => Candidate[];
  features: Features<Candidate>;
  leastScore: number;
  /** What the page shows of a candidate. */
  show: (candidate: Candidate) => string;
}

/** The first of the candidates with the highest score, if that is enough. */
export function findBest<Candidate extends { words: string; passage: Passage }>(
  fact: ProseFact['fact'],
  { candidates, features, leastScore, show }: Finder<Candidate>,
  passages: Passage[],
  facts: Facts,
): ProseFact[] {
  const weighted = Object.values(features);
  let best: Candidate | undefined;
  let needed = leastScore;
  for (const candidate of candidates(passages, facts)) {
    let score = 0;
    for (const [weight, test] of weighted) {
      if (weight < 0 && score < needed) break;
      if (test instanceof RegExp ? test.test(candidate.words) : test(candidate)) score += weight;
    }
    if (score >= needed) [best, needed] = [candidate, score + 1];
  }
  const value = best && show(best);
  return best && value ? [{ fact, value, comment: best.passage.comment }] : [];
}
