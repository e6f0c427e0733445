import { searchPaths } from '../search/index-format.ts';
import type { FullText } from '../search/match-words.ts';
import { MARK } from '../search/reader.ts';
import { termsOf } from '../search/words.ts';
import { base, fetchJson } from './dom.ts';

interface Result {
  id: string;
  score: number;
  data: () => Promise<{ content: string; excerpt: string }>;
}

interface Instance {
  search: (query: string) => Promise<{ results: Result[] }>;
}

interface Part {
  pagefind: Instance;
  /** Bugs' numbers by Pagefind's ids. */
  numbers: Map<string, number>;
}

let loading: Promise<Part[]> | undefined;

/** Instances from one copy of the module share its WebAssembly memory, so each part loads its own. */
async function open(basePath: string): Promise<Instance> {
  const { createInstance }: { createInstance: (options: object) => Instance } = await import(
    /* @vite-ignore */ `${basePath}pagefind.js`
  );
  return createInstance({ basePath, noWorker: true, excerptLength: 24 });
}

async function load(): Promise<Part[]> {
  const parts = await fetchJson<string[][]>(searchPaths.fullTextIds);
  let bug = 0;
  return Promise.all(
    parts.map(async (ids, part) => ({
      numbers: new Map(ids.map((id) => [id, bug++])),
      pagefind: await open(base + searchPaths.fullText(part)),
    })),
  );
}

const plain = (text: string): string =>
  text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase();

async function searchPart(
  { pagefind, numbers }: Part,
  words: string[],
): Promise<(Result & { bug: number })[]> {
  const { results } = await pagefind.search(words.join(' '));
  // For a word that it lacks, Pagefind tries ever shorter starts of it, down to a letter.
  const best = plain((await results[0]?.data())?.content ?? '');
  const isThere = (word: string): boolean =>
    best.includes(plain(word).slice(0, Math.max(3, (termsOf(word)[0] ?? word).length - 1)));
  return words.every(isThere)
    ? results
        .map((result) => ({ ...result, bug: numbers.get(result.id) ?? -1 }))
        .filter(({ bug }) => bug >= 0)
    : [];
}

/** Pagefind, loaded on its first use. */
export const fullText: FullText = async (words) => {
  const parts = await (loading ??= load()).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  const results = (await Promise.all(parts.map((part) => searchPart(part, words)))).flat();
  return results
    .toSorted((a, b) => b.score - a.score)
    .map(({ bug, data }) => ({
      bug,
      excerpt: async () =>
        (await data()).excerpt
          .replaceAll(/<\/?mark>/g, MARK)
          .replaceAll('&lt;', '<')
          .replaceAll('&gt;', '>'),
    }));
};
