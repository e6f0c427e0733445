import type { SearchDocument, Weighted } from './document.ts';

/** Terms by their number in the vocabulary, each with a weight. */
export interface Vector {
  terms: Uint32Array;
  weights: Float32Array;
}

/** Every bug's terms, with each term's text kept once. The bugs are in the order of the catalog. */
export interface Corpus {
  vocabulary: string[];
  words: Vector[];
  /** Error signatures and exact names. */
  marks: Vector[];
}

export function corpusOf(documents: SearchDocument[]): Corpus {
  const numbers = new Map<string, number>();
  const numberOf = (term: string): number => {
    let number = numbers.get(term);
    if (number === undefined) numbers.set(term, (number = numbers.size));
    return number;
  };
  const vectorOf = ({ terms, weights }: Weighted): Vector => ({
    terms: new Uint32Array(terms ? terms.split(' ').map(numberOf) : []),
    weights: new Float32Array(weights),
  });
  const [words, marks] = [
    documents.map((each) => vectorOf(each.words)),
    documents.map((each) => vectorOf(each.marks)),
  ];
  return { vocabulary: [...numbers.keys()], words, marks };
}

/** For each term, the bugs that have it in ascending order, each followed by its weight there. */
export function invert(vectors: Vector[], terms: number): number[][] {
  const lists = Array.from({ length: terms }, (): number[] => []);
  for (const [bug, vector] of vectors.entries()) {
    vector.terms.forEach((term, index) => lists[term]?.push(bug, vector.weights[index] ?? 0));
  }
  return lists;
}
