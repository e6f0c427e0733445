// The ways in which a bug can have a typed word: as it is, in parts, joined, completed or corrected.
import { isSpelled, stemOf, termsOf } from '../words.ts';
import { bugsWithPhrase } from './phrases.ts';
import type { IndexReader, Postings } from './reader.ts';
import { completions, corrections, splits } from './spelling.ts';

export interface Reading extends Postings {
  /** What an excerpt marks. */
  terms: string[];
  /** How much it counts, beside the word as typed. */
  share: number;
}

export interface QueryWord {
  typed: string;
  /** The word as typed, and then whatever may stand for it. A bug's best reading counts. */
  readings: [Reading, ...Reading[]];
  /** The parts of a camel-case word, which all count. */
  parts: Reading[];
  /** The site's words for which it may be a slip. */
  guesses: (Reading & { word: string })[];
}

const SHARES = { part: 0.5, wholeOfParts: 0.6, compound: 0.7, completion: 0.6 };

/** A word that so few bugs have may be a slip, which their writers made too. */
const FEW_BUGS = 2;

/** Looking for a compound's parts takes downloads, which a long query can do without. */
const SHORT_QUERY = 4;

export async function readingOf(term: string, index: IndexReader, share = 1): Promise<Reading> {
  return { ...(await index.postings(term)), terms: [term], share };
}

/** The word as typed, with no guess at what else it may mean. */
export async function literally(typed: string, index: IndexReader): Promise<QueryWord> {
  const [whole = '', ...partTerms] = termsOf(typed);
  const [reading, ...parts] = await Promise.all([
    readingOf(whole, index, partTerms.length > 0 ? SHARES.wholeOfParts : 1),
    ...partTerms.map((term) => readingOf(term, index, SHARES.part)),
  ]);
  return { typed, readings: [reading], parts, guesses: [] };
}

/** The bugs that write `mountpoint` as `mount point`. */
async function inTwoWords(words: string[], index: IndexReader): Promise<Reading> {
  const terms = words.map(stemOf);
  const [bugs, ...halves] = await Promise.all([
    bugsWithPhrase(words, index),
    ...terms.map((term) => index.postings(term)),
  ]);
  const weightIn = (bug: number): number =>
    Math.min(...halves.map(({ weights }) => weights.get(bug) ?? 0));
  const weights = new Map([...bugs].map((bug) => [bug, weightIn(bug)]));
  return { weights, rarity: index.rarity(bugs.size), terms, share: SHARES.compound };
}

async function generously(all: string[], place: number, index: IndexReader): Promise<QueryWord> {
  const [before, typed = '', after] = [all[place - 1], all[place], all[place + 1]];
  const compounds = [
    [before, typed],
    [typed, after],
  ]
    .filter((pair) => pair.every((half) => half && termsOf(half).length > 0))
    .map((pair) => pair.join('').toLowerCase());
  const [word, ...joined] = await Promise.all([
    literally(typed, index),
    ...compounds
      .filter((each) => /^\w+$/.test(each))
      .map((each) => readingOf(stemOf(each), index, SHARES.compound)),
  ]);
  word.readings.push(...joined);
  if (!isSpelled(typed)) return word;

  const [lower, isRare] = [typed.toLowerCase(), word.readings[0].weights.size <= FEW_BUGS];
  const [halves, longer, near] = await Promise.all([
    isRare || all.length <= SHORT_QUERY ? splits(lower, index) : [],
    isRare && !after ? completions(lower, index) : [],
    isRare && word.parts.length === 0 ? corrections(lower, index) : [],
  ]);
  const [others, guesses] = await Promise.all([
    Promise.all([
      ...halves.map((words) => inTwoWords(words, index)),
      ...longer.map((each) => readingOf(stemOf(each), index, SHARES.completion)),
    ]),
    Promise.all(
      near.map(async (each) => ({ ...(await readingOf(stemOf(each), index)), word: each })),
    ),
  ]);
  word.readings.push(...others);
  return { ...word, guesses: guesses.filter(({ terms }) => terms[0] !== stemOf(typed)) };
}

/** Looks up the words of a query, each once. `isLiteral` tells which must be taken as they are. */
export function lookUpWords(
  all: string[],
  index: IndexReader,
  isLiteral: (word: string) => boolean,
): Promise<QueryWord[]> {
  const stems = all.map(stemOf);
  return Promise.all(
    all.flatMap((word, place) => {
      if (termsOf(word).length === 0 || stems.indexOf(stemOf(word)) < place) return [];
      return isLiteral(word) ? literally(word, index) : generously(all, place, index);
    }),
  );
}
