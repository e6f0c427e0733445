import { termsOf, WORD } from '../words.ts';

/** Terms divided by spaces, and their weights: a form that is cheap to pass between threads. */
export interface Weighted {
  terms: string;
  weights: number[];
}

interface Counter {
  term: string;
  /** Zero between one count and the next. */
  total: number;
}

const MAX_REMEMBERED = 200_000;

// Counters outlive a count, so a word that was met before takes one look-up and no stemming.
// `memoised` would not do: forgetting in the middle of a count would give a term two counters.
const byTerm = new Map<string, Counter>();
const byWord = new Map<string, Counter[]>();

function counterOf(term: string): Counter {
  let counter = byTerm.get(term);
  if (!counter) byTerm.set(term, (counter = { term, total: 0 }));
  return counter;
}

function countersOf(word: string): Counter[] {
  let counters = byWord.get(word);
  if (!counters) byWord.set(word, (counters = termsOf(word).map(counterOf)));
  return counters;
}

/** Adds up, for each term, the weight of every place where it stands. */
export function countTerms(texts: [text: string, weight: number][]): Weighted {
  if (byWord.size >= MAX_REMEMBERED) for (const map of [byTerm, byWord]) map.clear();
  const used: Counter[] = [];
  for (const [text, weight] of texts) {
    for (const word of text.match(WORD) ?? []) {
      for (const counter of countersOf(word)) {
        if (counter.total === 0) used.push(counter);
        counter.total += weight;
      }
    }
  }
  const weights = used.map(({ total }) => total);
  for (const counter of used) counter.total = 0;
  return { terms: used.map(({ term }) => term).join(' '), weights };
}
