import { hashOfWord, isSpelled, pairOf, PAIRS, termsOf, wordsIn } from '../words.ts';

export interface Weighted {
  terms: string[];
  weights: number[];
}

export interface Counts {
  words: Weighted;
  /** Its distinct words in lower case. */
  spellings: string[];
  /** Its distinct pairs of neighbouring words. */
  pairs: Uint32Array;
}

/** One part of a bug's text, and what one word weighs in a part with so many words. */
export type Field = [text: string, weightOf: (length: number) => number];

interface Counter {
  term: string;
  /** Zero between one count and the next. */
  total: number;
}

interface KnownWord {
  counters: Counter[];
  hash: number;
  spelling?: string;
}

const MAX_REMEMBERED = 200_000;

// Counters outlive a count, so a word that was met before takes one look-up and no stemming.
// `memoised` would not do: forgetting in the middle of a count would give a term two counters.
const byTerm = new Map<string, Counter>();
const byWord = new Map<string, KnownWord>();

/** All zeros between one count and the next. */
const isPairSeen = new Uint8Array(PAIRS);

function counterOf(term: string): Counter {
  let counter = byTerm.get(term);
  if (!counter) byTerm.set(term, (counter = { term, total: 0 }));
  return counter;
}

function knownWord(word: string): KnownWord {
  let known = byWord.get(word);
  if (!known) {
    const counters = termsOf(word).map(counterOf);
    const spelling = counters.length > 0 && isSpelled(word) ? word.toLowerCase() : undefined;
    byWord.set(word, (known = { counters, hash: hashOfWord(word), spelling }));
  }
  return known;
}

/** Adds up, for each term, the weight of every place where it stands. */
export function countTerms(fields: Field[]): Counts {
  if (byWord.size >= MAX_REMEMBERED) for (const map of [byTerm, byWord]) map.clear();
  const [used, spellings, pairs] = [[] as Counter[], new Set<string>(), [] as number[]];
  for (const [text, weightOf] of fields) {
    const words = wordsIn(text);
    const weight = weightOf(words.length);
    let previous: number | undefined;
    for (const word of words) {
      const { counters, hash, spelling } = knownWord(word);
      if (spelling && counters[0]?.total === 0) spellings.add(spelling);
      for (const counter of counters) {
        if (counter.total === 0) used.push(counter);
        counter.total += weight;
      }
      const pair = previous === undefined ? -1 : pairOf(previous, hash);
      if (pair >= 0 && !isPairSeen[pair]) {
        isPairSeen[pair] = 1;
        pairs.push(pair);
      }
      previous = hash;
    }
  }
  const weights = used.map(({ total }) => total);
  for (const counter of used) counter.total = 0;
  for (const pair of pairs) isPairSeen[pair] = 0;
  return {
    words: { terms: used.map(({ term }) => term), weights },
    spellings: [...spellings],
    pairs: new Uint32Array(pairs),
  };
}
