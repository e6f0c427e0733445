// What the search index is made from. It is worked out for a few bugs at a time, and then joined.
import type { BugLine } from '../known-lines.ts';
import type { SearchDocument } from './document.ts';
import { type Matrix, matrixOf, rowsOf, type TermMatrix } from './matrix.ts';
import type { Weighted } from './term-counts.ts';

/** Each field has one row for each bug. */
export interface Corpus {
  words: TermMatrix;
  /** The words as they are written. */
  spellings: TermMatrix;
  /** Exact names. */
  marks: TermMatrix;
  pairs: Matrix;
  texts: string[];
  lines: BugLine[][];
}

/** Gives each distinct term the next number. */
function numbering(): [numbers: Map<string, number>, numberOf: (term: string) => number] {
  const numbers = new Map<string, number>();
  const numberOf = (term: string): number => {
    let number = numbers.get(term);
    if (number === undefined) numbers.set(term, (number = numbers.size));
    return number;
  };
  return [numbers, numberOf];
}

export function termMatrixOf(rows: Weighted[]): TermMatrix {
  const [numbers, numberOf] = numbering();
  const matrix = matrixOf(
    rows.map(({ terms, weights }) => ({ items: terms.map(numberOf), weights })),
  );
  return { ...matrix, vocabulary: [...numbers.keys()] };
}

export function corpusOf(documents: SearchDocument[]): Corpus {
  return {
    words: termMatrixOf(documents.map(({ words }) => words)),
    spellings: termMatrixOf(documents.map(({ spellings }) => ({ terms: spellings, weights: [] }))),
    marks: termMatrixOf(documents.map(({ marks }) => marks)),
    pairs: matrixOf(documents.map(({ pairs }) => ({ items: pairs, weights: [] }))),
    texts: documents.map(({ text }) => text),
    lines: documents.map(({ lines }) => lines),
  };
}

/** `order` gives, for each row of the result, its place among the rows of all the parts. */
const inOrder = <Row>(parts: Row[][], order: number[]): Row[] => {
  const rows = parts.flat();
  return order.map((place) => rows[place] as Row);
};

/** Renumbers the parts' items in place. */
function joinTerms(parts: TermMatrix[], order: number[]): TermMatrix {
  const [numbers, numberOf] = numbering();
  for (const { vocabulary, items } of parts) {
    const joined = vocabulary.map(numberOf);
    for (let index = 0; index < items.length; index++)
      items[index] = joined[items[index] as number] as number;
  }
  return { ...matrixOf(inOrder(parts.map(rowsOf), order)), vocabulary: [...numbers.keys()] };
}

const JOINERS: {
  [Field in keyof Corpus]: (parts: Corpus[Field][], order: number[]) => Corpus[Field];
} = {
  words: joinTerms,
  spellings: joinTerms,
  marks: joinTerms,
  pairs: (parts, order) => matrixOf(inOrder(parts.map(rowsOf), order)),
  texts: inOrder,
  lines: inOrder,
};

/** Gives one field of the whole site's corpus. */
export type CorpusReader = <Field extends keyof Corpus>(field: Field) => Corpus[Field];

export function corpusReader(
  readParts: <Field extends keyof Corpus>(field: Field) => Corpus[Field][],
  order: number[],
): CorpusReader {
  return (field) => JOINERS[field](readParts(field), order);
}
