import { createHash } from 'node:crypto';
import { API_VERSION } from '../../addresses/api-data.ts';
import { type Manifest, ROWS_PER_FILE, searchPaths, TEXTS_PER_FILE } from '../index-format.ts';
import { joinLines, type KnownLine, LINES_PER_FILE } from '../known-lines.ts';
import type { IndexContents } from './contents.ts';
import type { CorpusReader } from './corpus.ts';
import { lineTermShards } from './line-files.ts';
import { termShards } from './term-shards.ts';
import { pairShards, spellingShards } from './word-files.ts';

type Numbered = Exclude<keyof typeof searchPaths, 'manifest' | 'scanData'>;

function* inFilesOf<Item>(size: number, items: Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/**
 * Gives each file of the index to `write`, with its path in the manifest's `folder`, and returns the
 * manifest. Only one kind of file is in the making at a time, to bound the memory.
 */
export function buildIndex(
  contents: IndexContents,
  corpus: CorpusReader,
  write: (path: string, json: string) => void,
): Manifest {
  const { rows, answers, projects, products, facets } = contents;
  const [here, digest] = [{ folder: '' }, createHash('sha256')];
  function writeEach(kind: Numbered, files: Iterable<object | string>): number {
    let count = 0;
    for (const file of files) {
      const json = typeof file === 'string' ? file : JSON.stringify(file);
      digest.update(json);
      write(searchPaths[kind](here, count++), json);
    }
    return count;
  }

  /** A browser gets the lines in parts, and `scan` gets them whole. */
  function writeLines(lines: KnownLine[]): number {
    const parts = Array.from(inFilesOf(LINES_PER_FILE, lines), (part) => JSON.stringify(part));
    const [members, answersJson] = [
      parts.map((part) => part.slice(1, -1)),
      JSON.stringify(answers),
    ];
    writeEach('lines', parts);
    digest.update(answersJson);
    write(searchPaths.scanData(here), `{"lines":[${members}],"answers":${answersJson}}`);
    return writeEach('lineTerms', lineTermShards(lines));
  }

  writeEach('rows', inFilesOf(ROWS_PER_FILE, rows));
  writeEach('texts', inFilesOf(TEXTS_PER_FILE, corpus('texts')));
  const counts = {
    shards: writeEach('shard', termShards(contents, corpus('words'), corpus('marks'))),
    pairShards: writeEach('pairs', pairShards(corpus('pairs'))),
    spellingShards: writeEach('spellings', spellingShards(corpus('spellings'))),
    lineShards: writeLines(joinLines(corpus('lines'))),
  };
  const folder = `search/${digest.digest('hex').slice(0, 10)}/`;
  return {
    formatVersion: API_VERSION,
    folder,
    bugs: rows.length,
    ...counts,
    projects,
    products,
    facets,
  };
}
