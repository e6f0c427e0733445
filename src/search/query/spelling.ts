// What else a typed word may mean, judged by the site's own words.
import { spellingKeys } from '../index-format.ts';
import type { IndexReader } from './reader.ts';

const MAX_GUESSES = 4;
const MIN_PART = 3;

/** How many letters must be added, dropped, changed or swapped to turn one word into the other. */
export function editDistance(a: string, b: string): number {
  let [earlier, last] = [[] as number[], Array.from({ length: b.length + 1 }, (_, end) => end)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] && i > 1;
      row[j] = Math.min(
        (last[j] as number) + 1,
        (row[j - 1] as number) + 1,
        (last[j - 1] as number) + Number(a[i - 1] !== b[j - 1]),
        isSwap ? (earlier[j - 2] as number) + 1 : Infinity,
      );
    }
    [earlier, last] = [last, row];
  }
  return last[b.length] as number;
}

const within = (slips: number, word: string, known: string[]): string[] =>
  known
    .filter(
      (other) =>
        other !== word &&
        Math.abs(other.length - word.length) <= slips &&
        editDistance(word, other) <= slips,
    )
    .slice(0, MAX_GUESSES);

/** The site's words that are one slip away or, for a long word that has none, two. */
export async function corrections(word: string, index: IndexReader): Promise<string[]> {
  if (word.length < 4) return [];
  const lists = await Promise.all(spellingKeys(word).map((key) => index.spellings(key)));
  const nearest = (slips: number): string[] => lists.flatMap((list) => within(slips, word, list));
  const close = nearest(1);
  return [...new Set(close.length > 0 || word.length < 8 ? close : nearest(2))];
}

/** The site's commonest words that start so. */
export async function completions(start: string, index: IndexReader): Promise<string[]> {
  const known = await index.spellings(spellingKeys(start)[0]);
  return known.filter((word) => word !== start && word.startsWith(start)).slice(0, MAX_GUESSES);
}

/** The ways to cut a word into two of the site's words. */
export async function splits(word: string, index: IndexReader): Promise<string[][]> {
  if (word.length < 2 * MIN_PART) return [];
  const [firsts = [], seconds = []] = await Promise.all(
    spellingKeys(word).map((key) => index.spellings(key)),
  );
  return firsts
    .filter((first) => word.startsWith(first) && seconds.includes(word.slice(first.length)))
    .slice(0, 2)
    .map((first) => [first, word.slice(first.length)]);
}
