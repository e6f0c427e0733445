import { MAX_TEXT } from '../index-format.ts';
import { hashOfWord, pairOf, stemOf, termsOf, wordsIn } from '../words.ts';
import type { Hit, IndexReader } from './reader.ts';

/** Reading a bug's text takes a download, so only this many of the best are read. */
const MAX_READ = 300;

/** The index alone errs about two words only when two hashes collide, so fewer are read. */
const MAX_READ_FOR_PAIRS = 20;

/** The bugs that have all the words, and each of them beside the next. */
export async function bugsWithPhrase(words: string[], index: IndexReader): Promise<Set<number>> {
  const hashes = words.map(hashOfWord);
  const terms = words.flatMap((word) => termsOf(word).slice(0, 1));
  const [first = new Set<number>(), ...others] = await Promise.all([
    ...hashes.slice(1).map((hash, place) => index.bugsWithPair(pairOf(hashes[place] ?? 0, hash))),
    ...terms.map(async (term) => new Set((await index.postings(term)).weights.keys())),
  ]);
  return new Set([...first].filter((bug) => others.every((bugs) => bugs.has(bug))));
}

const asStems = (words: string[]): string => ` ${words.map(stemOf).join(' ')} `;

/** Keeps the hits that have every phrase. Pairs can mislead, as `a b` and `b c` may stand far apart. */
export async function withPhrases(
  hits: Hit[],
  phrases: string[][],
  index: IndexReader,
): Promise<Hit[]> {
  const holders = await Promise.all(phrases.map((words) => bugsWithPhrase(words, index)));
  const likely = hits.filter(({ bug }) => holders.every((bugs) => bugs.has(bug)));
  const longest = Math.max(...phrases.map(({ length }) => length));
  if (longest === 1) return likely;
  const wanted = phrases.filter(({ length }) => length > 1).map(asStems);
  const isRefuted = await Promise.all(
    likely.slice(0, longest > 2 ? MAX_READ : MAX_READ_FOR_PAIRS).map(async ({ bug }) => {
      const text = await index.text(bug);
      const stems = asStems(wordsIn(text));
      return text.length < MAX_TEXT && !wanted.every((phrase) => stems.includes(phrase));
    }),
  );
  return likely
    .map((hit, place) => (place < MAX_READ || longest === 2 ? hit : { ...hit, isPartial: true }))
    .filter((_, place) => !isRefuted[place]);
}
