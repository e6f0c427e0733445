// The one matcher behind the search page, `search`, `scan` and the MCP server.
import { type KnownLine, MAX_LINES_PER_TERM, SURENESS } from '../known-lines.ts';
import { type Signature, signatureOf } from '../signature.ts';
import { compareLines, type Comparison } from './compare-lines.ts';

const MAX_CANDIDATES = 8;

/** The share of a line's terms that a known line must have to be compared with it, unless it has `ENOUGH_TERMS`. */
const MIN_TERMS = 0.2;
const ENOUGH_TERMS = 3;

const MIN_LIKENESS = 0.5;
const MIN_SHARED_WORDS = 3;

/** Lines as alike as this, and as long, are very likely the same error. */
const CLOSE = { likeness: 0.85, words: 7 };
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
  /** Many bugs have the line. */
  isCommon: boolean;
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

const FIT_WEIGHTS = { exact: 1, close: 0.85, loose: 0.1 };
const CONTEXT_WEIGHT = 0.02;

const withoutNumbers = (text: string): string =>
  text.replaceAll(/0x[\da-f]+|[a-f]*\d[\da-f]{5,}|\d+|\s+/gi, '');

/** Between bugs with the same words, the one with the same folders, names and numbers is likelier. */
function sameness(text: string, bare: string, bugLine: string): number {
  if (text.endsWith(bugLine)) return 2;
  return Number(bare.endsWith(withoutNumbers(bugLine)));
}

/** The bugs that have a line, or one like it, best first and each once. */
export function matchLine(line: Signature, candidates: KnownLine[]): LineMatch[] {
  const bare = candidates.length > 0 ? withoutNumbers(line.text) : '';
  const found = candidates.flatMap(([, holders]) => {
    const comparison = compareLines(line, signatureOf(holders[0]?.[1] ?? ''));
    const fit = fitOf(comparison);
    if (!fit) return [];
    return holders.map(([bug, bugLine, sureness]) => {
      const isContext = sureness === SURENESS.context;
      const score =
        FIT_WEIGHTS[fit] *
        comparison.likeness *
        (isContext ? CONTEXT_WEIGHT : 1 + sureness / 50) *
        (1 + sameness(line.text, bare, bugLine) / 5) *
        // Two words, such as `Build failed`, tell less than a sentence does.
        Math.min(1, 0.4 + comparison.shared / 10);
      return { bug, bugLine, fit, isContext, score };
    });
  });
  const rank = ({ fit, isContext }: (typeof found)[number]): number =>
    Number(fit === 'exact' && !isContext);
  const sorted = found.toSorted((a, b) => rank(b) - rank(a) || b.score - a.score || a.bug - b.bug);
  const best = [...Map.groupBy(sorted, ({ bug }) => bug).values()].flatMap(([first]) => first ?? []);

  const sure = best.filter(({ fit }) => fit !== 'loose');
  const exact = best.filter(({ fit }) => fit === 'exact');
  const { length: sharers } = [exact, sure, best].find(({ length }) => length > 0) ?? [];
  const telling = 1 / Math.log2(2 + sharers / 2);
  return best.map((match) => ({ ...match, isCommon: sharers > MANY_BUGS, score: match.score * telling }));
}

/** In a whole log, a line that some bug has exactly need not also bring those that it resembles. */
export function bestFitting(matches: LineMatch[]): LineMatch[] {
  return matches.filter(({ fit }) => fit === matches[0]?.fit);
}
