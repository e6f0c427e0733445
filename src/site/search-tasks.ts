// The work that needs the words of every bug. It reads them from disk, so any thread can do it.
import fs from 'node:fs';
import path from 'node:path';
import { fileWriter } from '../files/write.ts';
import type { IndexContents } from '../search/build/contents.ts';
import { type CorpusReader, corpusReader } from '../search/build/corpus.ts';
import { buildIndex } from '../search/build/index-files.ts';
import { type Context, similarBugs } from '../search/build/similar.ts';
import { searchPaths } from '../search/index-format.ts';
import type { OutputFile } from './api.ts';
import { readPart, type TextPart } from './text-part.ts';

export interface StoredTexts {
  parts: TextPart[];
  /** Of all the bugs, in the order of the catalog. */
  ids: string[];
}

function corpusIn({ parts, ids }: StoredTexts): CorpusReader {
  const places = new Map(parts.flatMap((part) => part.ids).map((id, place) => [id, place]));
  return corpusReader(
    (field) => parts.map(({ folder }) => readPart(folder, field)),
    ids.map((id) => places.get(id) as number),
  );
}

export function findSimilar(texts: StoredTexts, bugs: Context[]): number[][] {
  return similarBugs(corpusIn(texts)('words'), bugs);
}

/** Every file of the index, with its path in the site. */
export function indexFiles(texts: StoredTexts, contents: IndexContents): OutputFile[] {
  const files: OutputFile[] = [];
  const manifest = buildIndex(contents, corpusIn(texts), (...file) => files.push(file));
  return [
    [searchPaths.manifest, JSON.stringify(manifest)],
    ...files.map(([name, json]): OutputFile => [manifest.folder + name, json]),
  ];
}

export function writeIndex([texts, contents]: Parameters<typeof indexFiles>, folder: string): void {
  const unnamed = `${folder}.index`;
  const manifest = buildIndex(contents, corpusIn(texts), fileWriter(unnamed));
  fileWriter(folder)(searchPaths.manifest, JSON.stringify(manifest));
  fs.renameSync(unnamed, path.resolve(folder, manifest.folder));
}

export const findSimilarTask = { module: import.meta.url, run: findSimilar };
export const writeIndexTask = { module: import.meta.url, run: writeIndex };
