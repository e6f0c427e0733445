import { searchPaths } from '../search/index-format.ts';
import type { FullText } from '../search/match-words.ts';
import { MARK } from '../search/reader.ts';
import { termsOf } from '../search/words.ts';
import { base, fetchJson } from './dom.ts';

interface Pagefind {
  options: (options: object) => Promise<void>;
  search: (query: string) => Promise<{
    results: { id: string; data: () => Promise<{ content: string; excerpt: string }> }[];
  }>;
}

let loading: Promise<[Pagefind, Map<string, number>]> | undefined;

async function load(): Promise<[Pagefind, Map<string, number>]> {
  const [pagefind, ids] = await Promise.all([
    import(/* @vite-ignore */ `${base}pagefind/pagefind.js`) as Promise<Pagefind>,
    fetchJson<string[]>(searchPaths.fullTextIds),
  ]);
  await pagefind.options({ noWorker: true, excerptLength: 24 });
  return [pagefind, new Map(ids.map((id, bug) => [id, bug]))];
}

const plain = (text: string): string =>
  text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase();

/** Pagefind, loaded on its first use. */
export const fullText: FullText = async (words) => {
  const [pagefind, numbers] = await (loading ??= load());
  const { results } = await pagefind.search(words.join(' '));
  // For a word that it lacks, Pagefind tries ever shorter starts of it, down to a letter.
  const best = plain((await results[0]?.data())?.content ?? '');
  const isThere = (word: string): boolean =>
    best.includes(plain(word).slice(0, Math.max(3, (termsOf(word)[0] ?? word).length - 1)));
  if (!words.every(isThere)) return [];

  return results.flatMap(({ id, data }) => {
    const bug = numbers.get(id);
    const excerpt = async (): Promise<string> =>
      (await data()).excerpt
        .replaceAll(/<\/?mark>/g, MARK)
        .replaceAll('&lt;', '<')
        .replaceAll('&gt;', '>');
    return bug === undefined ? [] : { bug, excerpt };
  });
};
