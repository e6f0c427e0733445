import { joinLines, type KnownLine } from '../known-lines.ts';
import type { SearchDocument } from './document.ts';
import { type Matrix, matrixOf } from './matrix.ts';
import type { Weighted } from './term-counts.ts';

/** Every bug's terms, with each term's text kept once. The bugs are in the order of the catalog. */
export interface Corpus {
  vocabulary: string[];
  words: Matrix;
  pairs: Matrix;
  /** How many bugs have each word as written. */
  spellings: Map<string, number>;
  texts: string[];
  /** Exact names. */
  marks: Matrix;
  lines: KnownLine[];
}

export function corpusOf(documents: SearchDocument[]): Corpus {
  const numbers = new Map<string, number>();
  const numberOf = (term: string): number => {
    let number = numbers.get(term);
    if (number === undefined) numbers.set(term, (number = numbers.size));
    return number;
  };
  const numbered = ({ terms, weights }: Weighted): { items: number[]; weights: number[] } => ({
    items: terms ? terms.split(' ').map(numberOf) : [],
    weights,
  });
  const pairs = matrixOf(documents.map((each) => ({ items: each.pairs, weights: [] })));
  const texts = documents.map(({ text }) => text);
  const spellings = new Map<string, number>();
  for (const document of documents)
    for (const word of document.spellings ? document.spellings.split(' ') : [])
      spellings.set(word, (spellings.get(word) ?? 0) + 1);
  const words = matrixOf(documents.map((each) => numbered(each.words)));
  const marks = matrixOf(documents.map((each) => numbered(each.marks)));
  const lines = joinLines(documents.map((each) => each.lines));
  return { vocabulary: [...numbers.keys()], words, pairs, spellings, texts, marks, lines };
}
