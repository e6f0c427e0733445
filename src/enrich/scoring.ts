/** What speaks for or against a candidate, and how much. A pattern is tried on its words. */
export type Feature<Candidate> = [
  weight: number,
  test: RegExp | ((candidate: Candidate) => boolean),
];

/**
 * The first of the candidates with the highest score, if that is at least `least`. What speaks
 * against a candidate must be listed last, and is not looked at if the candidate has lost already.
 */
export function pickBest<Candidate extends { words: string }>(
  candidates: Candidate[],
  features: Feature<Candidate>[],
  least: number,
): Candidate | undefined {
  let best: Candidate | undefined;
  let needed = least;
  for (const candidate of candidates) {
    let score = 0;
    for (const [weight, test] of features) {
      if (weight < 0 && score < needed) break;
      if (test instanceof RegExp ? test.test(candidate.words) : test(candidate)) score += weight;
    }
    if (score >= needed) [best, needed] = [candidate, score + 1];
  }
  return best;
}
