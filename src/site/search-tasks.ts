// The work that needs the words of every bug. It reads them from disk, so any thread can do it.
import { writeFiles } from '../files/write.ts';
import type { IndexContents } from '../search/build/contents.ts';
import { joinCorpus, joinTerms } from '../search/build/corpus.ts';
import { searchFiles } from '../search/build/index-files.ts';
import { type Context, similarBugs } from '../search/build/similar.ts';
import type { OutputFile } from './api.ts';
import { readPart, type TextPart } from './text-part.ts';

export interface StoredTexts {
  parts: TextPart[];
  /** Of all the bugs, in the order of the catalog. */
  ids: string[];
}

function orderOf({ parts, ids }: StoredTexts): number[] {
  const places = new Map(parts.flatMap((part) => part.ids).map((id, place) => [id, place]));
  return ids.map((id) => places.get(id) as number);
}

export function findSimilar(texts: StoredTexts, bugs: Context[]): number[][] {
  const words = texts.parts.map(({ folder }) => readPart(folder, 'words'));
  return similarBugs(joinTerms(words, orderOf(texts)), bugs);
}

export function indexFiles(texts: StoredTexts, contents: IndexContents): OutputFile[] {
  const parts = texts.parts.map(({ folder }) => ({
    ...readPart(folder, 'corpus'),
    words: readPart(folder, 'words'),
  }));
  return searchFiles(contents, joinCorpus(parts, orderOf(texts)));
}

export function writeIndex(input: Parameters<typeof indexFiles>, folder: string): void {
  writeFiles(folder, indexFiles(...input));
}

export const findSimilarTask = { module: import.meta.url, run: findSimilar };
export const writeIndexTask = { module: import.meta.url, run: writeIndex };
