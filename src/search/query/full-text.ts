import { fullTextId, type FullTextList, searchPaths } from '../index-format.ts';
import { startCutFrom, withoutJoints } from '../joints.ts';
import type { FullText } from './match-words.ts';
import { type Load, MARK } from './reader.ts';
import { termsOf } from '../words.ts';

interface Result {
  id: string;
  score: number;
  data: () => Promise<{ content: string; excerpt: string }>;
}

interface Instance {
  search: (query: string) => Promise<{ results: Result[] }>;
}

interface Loaded {
  parts: Instance[];
  /** Bugs' numbers by their `fullTextId`. */
  numbers: Map<string, number>;
}

/** Instances from one copy of the module share its WebAssembly memory, so each part loads its own. */
async function open(basePath: string): Promise<Instance> {
  const { createInstance }: { createInstance: (options: object) => Instance } = await import(
    /* @vite-ignore */ `${basePath}pagefind.js`
  );
  return createInstance({ basePath, noWorker: true, excerptLength: 28 });
}

async function loadParts(base: string, load: Load): Promise<Loaded> {
  const { parts, bugs } = await load<FullTextList>(searchPaths.fullTextList);
  const folders = Array.from({ length: parts }, (_, part) => base + searchPaths.fullText(part));
  return {
    parts: await Promise.all(folders.map(open)),
    numbers: new Map(bugs.map((id, bug) => [id, bug])),
  };
}

const plain = (text: string): string =>
  text.normalize('NFKD').replaceAll(/\p{M}/gu, '').toLowerCase();

async function searchPart(pagefind: Instance, words: string[]): Promise<Result[]> {
  const { results } = await pagefind.search(words.join(' '));
  // For a word that it lacks, Pagefind tries ever shorter starts of it, down to a letter.
  const best = plain((await results[0]?.data())?.content ?? '');
  const isThere = (word: string): boolean =>
    best.includes(plain(word).slice(0, Math.max(3, (termsOf(word)[0] ?? word).length - 1)));
  return words.every(isThere) ? results : [];
}

async function excerptOf(data: Result['data']): Promise<string> {
  const { content, excerpt } = await data();
  const unescaped = (html: string, mark: string): string =>
    html
      .replaceAll(/<\/?mark>/g, mark)
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>');
  const start = startCutFrom(unescaped(excerpt, ''), content);
  return withoutJoints(start) + unescaped(withoutJoints(excerpt), MARK);
}

/** Searches the Pagefind indexes below the URL `base`, which are loaded on their first use. */
export function pagefindSearch(base: string, load: Load): FullText {
  let loading: Promise<Loaded> | undefined;
  return async (words) => {
    const loaded = await (loading ??= loadParts(base, load)).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return searchParts(loaded, words);
  };
}

async function searchParts({ parts, numbers }: Loaded, words: string[]): ReturnType<FullText> {
  const found = await Promise.all(parts.map((part) => searchPart(part, words)));
  return found
    .flatMap((results, part) =>
      results.map((result) => ({ ...result, bug: numbers.get(fullTextId(part, result.id)) ?? -1 })),
    )
    .filter(({ bug }) => bug >= 0)
    .toSorted((a, b) => b.score - a.score || a.bug - b.bug)
    .map(({ bug, data }) => ({ bug, excerpt: () => excerptOf(data) }));
}
