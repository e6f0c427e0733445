import { MAX_WEIGHT, type Shard, shardOf } from '../index-format.ts';
import type { IndexContents } from './contents.ts';
import { rowOf, type TermMatrix, transpose, type Vector } from './matrix.ts';

/** About 9 kB once compressed, so that a pasted line of twenty words stays cheap. */
const POSTINGS_PER_SHARD = 4000;

/** BM25's parameter for how soon a word's repeats stop counting. */
const SATURATION = 1.3;

/** BM25's weight of each word, before its rarity, as a small whole number. */
const saturate = (words: TermMatrix): TermMatrix => ({
  ...words,
  weights: words.weights.map((count) => Math.ceil((MAX_WEIGHT * count) / (count + SATURATION))),
});

/** Gives the bugs that have a term, with its weight in each. */
function invert(matrix: TermMatrix): (term: string) => Vector | undefined {
  const byTerm = transpose(matrix, matrix.vocabulary.length);
  const numbers = new Map<string, number>();
  matrix.vocabulary.forEach((term, number) => numbers.set(term, number));
  return (term) => (numbers.has(term) ? rowOf(byTerm, numbers.get(term) as number) : undefined);
}

/** As `Shard` has them. What a bug's facts name outweighs what its text mentions. */
function postingsOf(inText: Vector | undefined, named: Vector | undefined): number[] {
  const postings: number[] = [];
  let [text, fact, last] = [0, 0, 0];
  for (;;) {
    const [textBug, factBug] = [inText?.items[text] ?? Infinity, named?.items[fact] ?? Infinity];
    const bug = Math.min(textBug, factBug);
    if (bug === Infinity) return postings;
    postings.push(
      bug - last,
      (bug === factBug ? named?.weights[fact] : inText?.weights[text]) ?? 0,
    );
    if (bug === textBug) text++;
    if (bug === factBug) fact++;
    last = bug;
  }
}

export function* termShards(
  { names, pages }: IndexContents,
  words: TermMatrix,
  marks: TermMatrix,
): Generator<Shard> {
  const [withWord, withMark, withName] = [invert(saturate(words)), invert(marks), invert(names)];
  const terms = new Set([...words.vocabulary, ...marks.vocabulary, ...names.vocabulary]);
  const size = words.items.length + marks.items.length + names.items.length + 2 * terms.size;
  const count = Math.ceil((size + 1) / POSTINGS_PER_SHARD);
  const termsByShard = Map.groupBy(terms, (term) => shardOf(term, count));
  const pagesByShard = Map.groupBy(pages, ([term]) => shardOf(term, count));
  for (let number = 0; number < count; number++) {
    const shard: Shard = { terms: Object.create(null), pages: Object.create(null) };
    for (const term of termsByShard.get(number) ?? [])
      shard.terms[term] = postingsOf(withWord(term) ?? withMark(term), withName(term));
    for (const [term, link] of pagesByShard.get(number) ?? [])
      (shard.pages[term] ??= []).push(link);
    yield shard;
  }
}
