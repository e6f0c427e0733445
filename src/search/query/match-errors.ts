import { locateError, mayBeError } from '../../prose/error-line.ts';
import { type Hit, type IndexReader, ranked } from './reader.ts';
import { type Signature, signatureOf } from '../signature.ts';

/** Every line of a paste is looked up whole, but only its most telling ones run by run. */
const MAX_LINES = 40;
const MAX_RUNS = 60;

/** The share of a line's runs, by rarity, that a bug must have. */
const MIN_COVERAGE = 0.3;

/** A bug's other matching lines count for less than its best one. */
const FURTHER_LINE = 0.3;

interface PastedLine extends Signature {
  text: string;
  number: number;
}

function errorLinesIn(query: string): PastedLine[] {
  const lines = query.split('\n').flatMap((text, index) => {
    const signature = mayBeError(text) && signatureOf(text);
    return signature
      ? {
          ...signature,
          text: text.trim(),
          number: index + 1,
          strength: locateError(text)?.strength ?? 0,
        }
      : [];
  });
  const distinct = [...Map.groupBy(lines, ({ whole }) => whole).values()].flatMap(
    ([first]) => first ?? [],
  );
  let budget = MAX_RUNS;
  return distinct
    .toSorted((a, b) => b.strength - a.strength)
    .slice(0, MAX_LINES)
    .map((line) => {
      const runs = budget > 0 ? line.runs.slice(0, MAX_RUNS) : [];
      budget -= runs.length;
      return { ...line, runs };
    });
}

async function matchLine(line: PastedLine, index: IndexReader): Promise<Hit[]> {
  const whole = await index.postings(line.whole);
  // A line that few bugs have word for word needs no closer look, which saves most of the download.
  const isSettled = whole.weights.size > 0 && whole.weights.size <= 2 && line.runs.length > 8;
  const runs = await Promise.all(
    (isSettled ? line.runs.slice(-4) : line.runs).map((run) => index.postings(run)),
  );
  const total = runs.reduce((sum, { rarity }) => sum + rarity, 0);

  const coverage = new Map<number, number>();
  for (const { weights, rarity } of runs) {
    for (const [bug, weight] of weights)
      coverage.set(bug, (coverage.get(bug) ?? 0) + (rarity / total) * (1 + weight / 50));
  }
  for (const [bug, weight] of whole.weights) coverage.set(bug, 1.5 + weight / 50);
  const closer = whole.weights.size > 1 && line.runs.length > 0 ? line.closer : [];
  for (const { weights } of await Promise.all(closer.map((term) => index.postings(term)))) {
    for (const bug of weights.keys()) coverage.set(bug, (coverage.get(bug) ?? 0) + 0.25);
  }

  const hits = [...coverage].filter(([, share]) => share >= MIN_COVERAGE);
  // A line that many bugs have, such as `Build failed`, says little about any of them.
  const telling = 1 / Math.log2(2 + hits.filter(([, share]) => share >= 1).length / 2);
  return hits.map(([bug, share]) => ({
    bug,
    score: share * telling,
    line: { text: line.text, number: line.number },
    isPartial: share < 0.6,
  }));
}

/** Finds the bugs that hold the pasted errors, whatever machine they were printed on. */
export async function matchErrors(query: string, index: IndexReader): Promise<Hit[]> {
  const perLine = await Promise.all(errorLinesIn(query).map((line) => matchLine(line, index)));
  const best = new Map<number, Hit>();
  for (const hit of ranked(perLine.flat())) {
    const known = best.get(hit.bug);
    if (known) known.score += hit.score * FURTHER_LINE;
    else best.set(hit.bug, hit);
  }
  return ranked(best.values());
}
