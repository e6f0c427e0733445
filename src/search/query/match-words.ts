import { distinct } from '../../text/distinct.ts';
import { MAX_WEIGHT } from '../index-format.ts';
import { type Hit, type IndexReader, ranked } from './reader.ts';
import { termsOf, wordsIn } from '../words.ts';

/** The bugs that have every word somewhere in their text, best first. */
export type FullText = (words: string[]) => Promise<Pick<Hit, 'bug' | 'excerpt'>[]>;

const MAX_WORDS = 24;
const MAX_FULL_TEXT_WORDS = 4;

/** Pagefind takes over 150 ms once a query has some thousands of hits. */
const BROAD = 2500;

/** A part of a camel-case word counts for less than the word. */
const PART = 0.5;

const ENOUGH_HITS = 10;
const MAX_PARTIAL_HITS = 40;

/** The share of the best possible score that having every word adds. */
const COMPLETE_BONUS = 0.15;

export interface WordMatches {
  hits: Hit[];
  /** Only the openings of reports and comments were searched. */
  isBroad: boolean;
}

export async function matchWords(
  text: string,
  index: IndexReader,
  fullText: FullText | undefined,
): Promise<WordMatches> {
  const typed = distinct(wordsIn(text));
  const words = await Promise.all(
    typed.slice(0, MAX_WORDS).map(async (word) => ({
      word,
      terms: await Promise.all(termsOf(word).map((term) => index.postings(term))),
    })),
  );

  const found = new Map<number, Hit & { words: number }>();
  let best = 0;
  for (const { terms } of words) {
    best += (terms[0]?.rarity ?? 0) * MAX_WEIGHT;
    for (const [position, { weights, rarity }] of terms.entries()) {
      for (const [bug, weight] of weights) {
        let hit = found.get(bug);
        if (!hit) found.set(bug, (hit = { bug, score: 0, words: 0 }));
        hit.score += weight * rarity * (position === 0 ? 1 : PART);
        if (position === 0) hit.words++;
      }
    }
  }

  const isComplete = (hit: { words: number }): boolean => hit.words >= words.length;
  const isBroad = found.values().filter(isComplete).drop(BROAD).next().done === false;
  const commonness = ({ terms }: (typeof words)[number]): number => terms[0]?.weights.size ?? 0;
  const rarest = words
    .toSorted((a, b) => commonness(a) - commonness(b))
    .slice(0, MAX_FULL_TEXT_WORDS);
  const elsewhere =
    fullText && !isBroad && words.length > 0 ? await fullText(rarest.map(({ word }) => word)) : [];
  for (const [rank, { bug, excerpt }] of elsewhere.entries()) {
    const hit = found.get(bug) ?? { bug, score: 0, words: 0 };
    const hasAll = words.every((each) => rarest.includes(each) || each.terms[0]?.weights.has(bug));
    found.set(bug, {
      ...hit,
      excerpt,
      score: hit.score + 1 / (2 + rank),
      words: hasAll ? words.length : Math.max(hit.words, rarest.length),
    });
  }

  const all = [...found.values()];
  const complete = all
    .filter(isComplete)
    .map((hit) => ({ ...hit, score: hit.score + best * COMPLETE_BONUS }));
  // One real word among nonsense is no match.
  const isClose = (hit: Hit & { words: number }): boolean =>
    !isComplete(hit) && (hit.words * 2 >= words.length || hit.score >= best * 0.2);
  const partial =
    complete.length >= ENOUGH_HITS && words.length <= 3
      ? []
      : ranked(all.filter(isClose)).slice(0, MAX_PARTIAL_HITS);
  return {
    hits: ranked([...complete, ...partial.map((hit) => ({ ...hit, isPartial: true }))]),
    isBroad,
  };
}
