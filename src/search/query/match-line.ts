// The one matcher behind the search page, `search`, `scan` and the MCP server.
import { type KnownLine, MAX_LINES_PER_TERM, SURENESS } from '../known-lines.ts';
import { type Signature, signatureOf, withoutLogPrefix } from '../signature.ts';
import { isStackFrame, isStock } from '../stock-lines.ts';
import { compareLines, type Comparison } from './compare-lines.ts';

const MAX_CANDIDATES = 8;

/** The share of a line's terms that a known line must have to be compared with it, unless it has `ENOUGH_TERMS`. */
const MIN_TERMS = 0.2;
const ENOUGH_TERMS = 3;

const MIN_LIKENESS = 0.5;
const MIN_SHARED_WORDS = 3;

/** Lines as alike as this, and as long, are very likely the same error. */
export const CLOSE = { likeness: 0.85, words: 7 };
const NEARLY_ALL = 0.7;
const SAME_BUT_FOR_A_CODE = 0.95;

/** A line that more bugs have than this says little about any of them. */
const MANY_BUGS = 8;

/** The numbers of the known lines worth comparing, given those that have each of a line's `lookupTerms`. */
export function chooseCandidates([same = [], ...runs]: (number[] | undefined)[]): number[] {
  const tallies = new Map<number, { terms: number; rarity: number }>();
  for (const numbers of runs) {
    for (const number of numbers ?? []) {
      const tally = tallies.get(number) ?? { terms: 0, rarity: 0 };
      tally.terms++;
      tally.rarity += Math.log(1 + MAX_LINES_PER_TERM / (numbers as number[]).length);
      tallies.set(number, tally);
    }
  }
  const needed = Math.min(runs.length * MIN_TERMS, ENOUGH_TERMS);
  const alike = [...tallies]
    .filter(([number, { terms }]) => terms >= needed && !same.includes(number))
    .toSorted(([, a], [, b]) => b.rarity - a.rarity)
    .slice(0, MAX_CANDIDATES);
  return [...same, ...alike.map(([number]) => number)];
}

export interface LineMatch {
  bug: number;
  /** The line as the bug has it. */
  bugLine: string;
  /** `close` is not exact, but very likely the same error. `loose` is only worth a look. */
  fit: 'exact' | 'close' | 'loose';
  /** The line shows no trouble, and merely stands in a log that the bug quotes. */
  isContext: boolean;
  /** The line is a stack frame, which other faults pass through too. */
  isFrame: boolean;
  /** It is context, a frame or in many bugs, so it says little about this one. */
  isWeak: boolean;
  /** Comparable between the lines of a log. */
  score: number;
}

function fitOf({ isExact, likeness, shared }: Comparison): LineMatch['fit'] | undefined {
  if (isExact) return 'exact';
  if (shared < MIN_SHARED_WORDS || likeness < MIN_LIKENESS) return undefined;
  const isClose =
    likeness >= SAME_BUT_FOR_A_CODE || (likeness >= CLOSE.likeness && shared >= CLOSE.words);
  return isClose ? 'close' : 'loose';
}

/** A quick test that spares a scan most comparisons: one line has nearly all the words of the other. */
export function couldBeClose(words: Set<string>, [key]: KnownLine): boolean {
  const known = new Set(key.split(' '));
  return words.intersection(known).size >= NEARLY_ALL * Math.min(words.size, known.size);
}

const FIT_WEIGHTS = { exact: 1, close: 0.85, loose: 0.1 };
const CONTEXT_WEIGHT = 0.2;
const FRAME_WEIGHT = 0.9;
const COMMON_WEIGHT = 0.5;

/** Every part of a message, varying or not, with and without its longer numbers. Versions stay. */
function detailsIn(line: string): Set<string> {
  const parts = withoutLogPrefix(line).split(/[\s/\\]+/);
  return new Set([
    ...parts,
    ...parts.map((part) => `~${part.replaceAll(/[\da-f]*\d[\da-f]+/gi, '#')}`),
  ]);
}

/** Between bugs with the same words, the one with the same folders, names and numbers is likelier. */
function overlap(own: Set<string>, other: Set<string>): number {
  const { size } = own.intersection(other);
  return size / (own.size + other.size - size);
}

/** The bugs that have a line, or one like it, best first and each once. */
export function matchLine(line: Signature, candidates: KnownLine[]): LineMatch[] {
  let details: Set<string> | undefined;
  const compared = candidates.map(([, holders]) => ({
    holders,
    comparison: compareLines(line, signatureOf(holders[0]?.[1] ?? '')),
  }));
  // A bug's message may be the line's, while more of the bug's line shows that they differ before it.
  const isContradicted = (bug: number, { shared }: Comparison): boolean =>
    compared.some(
      ({ holders, comparison: other }) =>
        !other.isExact && other.shared > shared && holders.some(([each]) => each === bug),
    );
  const namesNothing = compared.length > 0 && isStock(line.words);
  const found = compared.flatMap(({ holders, comparison }) => {
    const ownFit = fitOf(comparison);
    if (!ownFit) return [];
    // Two words, such as `Build failed`, tell less than a sentence does.
    const worth = comparison.likeness * Math.min(1, 0.6 + comparison.shared / 10);
    return holders.map(([bug, bugLine, sureness]) => {
      const isContext = namesNothing || sureness === SURENESS.context;
      const fit = ownFit === 'exact' && isContradicted(bug, comparison) ? 'close' : ownFit;
      const score = worth * FIT_WEIGHTS[fit] * (isContext ? CONTEXT_WEIGHT : 1 + sureness / 200);
      const sameness = overlap((details ??= detailsIn(line.text)), detailsIn(bugLine));
      return { bug, bugLine, fit, isContext, score, sameness };
    });
  });
  const rank = ({ fit, score, sameness }: (typeof found)[number]): number =>
    2 * Number(fit === 'exact') + score * (1 + sameness);
  const sorted = found.toSorted((a, b) => rank(b) - rank(a) || a.bug - b.bug);
  const best = [...Map.groupBy(sorted, ({ bug }) => bug).values()].flatMap(
    ([first]) => first ?? [],
  );

  // A line tells less the more bugs have it, and most of all those that have it in the same detail.
  const sharers = bestFitting(best);
  const rivals = sharers.reduce(
    (sum, { sameness }) => sum + Math.min(1, sameness / (best[0]?.sameness || 1)) ** 4,
    0,
  );
  // Those that have it in other words, as under another logger's name, count too.
  const alike = best.filter(({ fit }) => fit !== 'loose').length - sharers.length;
  const isFrame = best.length > 0 && isStackFrame(line.text);
  const isCommon = sharers.length > MANY_BUGS;
  const weight =
    ((isFrame ? FRAME_WEIGHT : 1) * (isCommon ? COMMON_WEIGHT : 1)) /
    Math.log2(2 + rivals / 2 + sharers.length / 20 + Math.max(0, alike) / 4);
  return best.map(({ bug, bugLine, fit, isContext, score }) => ({
    bug,
    bugLine,
    fit,
    isContext,
    isFrame,
    isWeak: isContext || isFrame || isCommon,
    score: score * weight,
  }));
}

/** In a whole log, a line that some bug has exactly need not also bring those that it resembles. */
export function bestFitting<Match extends Pick<LineMatch, 'fit'>>(matches: Match[]): Match[] {
  return matches.filter(({ fit }) => fit === matches[0]?.fit);
}
