import { hash } from 'node:crypto';
import { API_VERSION } from '../../addresses/api-data.ts';
import { writeFiles } from '../../files/write.ts';
import type { IndexContents } from './contents.ts';
import type { Corpus } from './corpus.ts';
import {
  type Manifest,
  MAX_WEIGHT,
  ROWS_PER_FILE,
  searchPaths,
  type Shard,
  shardOf,
} from '../index-format.ts';
import { lineFiles } from './line-files.ts';
import { lengthOfRow, type Matrix, matrixOf, rowsOf, transpose } from './matrix.ts';

/** About 9 kB once compressed, so that a pasted line of twenty words stays cheap. */
const POSTINGS_PER_SHARD = 4000;

/** BM25's usual parameters: how fast repeats stop counting, and how much length is held against a text. */
const SATURATION = 1.6;
const LENGTH_PENALTY = 0.6;

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** BM25's weight of each word, before its rarity, as a small whole number. */
function saturate(words: Matrix): Matrix {
  const rows = rowsOf(words);
  const average = sum(words.weights) / rows.length;
  return matrixOf(
    rows.map(({ items, weights }) => {
      const norm = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * sum(weights)) / average);
      return {
        items,
        weights: weights.map((count) => Math.ceil((MAX_WEIGHT * count) / (count + norm))),
      };
    }),
  );
}

/** A row as pairs of a bug and its weight. */
function pairsOf({ starts, items, weights }: Matrix, row: number): number[] {
  const pairs: number[] = [];
  for (let index = starts[row] as number; index < (starts[row + 1] as number); index++)
    pairs.push(items[index] as number, weights[index] as number);
  return pairs;
}

function postingsOf(
  names: IndexContents['names'],
  { vocabulary, words, marks }: Corpus,
): Map<string, number[]> {
  const ofWords = transpose(saturate(words), vocabulary.length);
  const ofMarks = transpose(marks, vocabulary.length);
  const postings = new Map<string, number[]>();
  for (const [number, term] of vocabulary.entries())
    postings.set(term, pairsOf(lengthOfRow(ofWords, number) > 0 ? ofWords : ofMarks, number));

  // What a bug's facts name outweighs what its text mentions.
  const named = names.flatMap((own, bug) =>
    [...own].map(([term, weight]) => ({ term, bug, weight })),
  );
  for (const [term, holders] of Map.groupBy(named, (each) => each.term)) {
    const list = postings.get(term) ?? [];
    const weights = new Map<number, number>();
    for (let index = 0; index < list.length; index += 2)
      weights.set(list[index] ?? 0, list[index + 1] ?? 0);
    for (const { bug, weight } of holders) weights.set(bug, weight);
    postings.set(term, [...weights].toSorted(([a], [b]) => a - b).flat());
  }

  for (const list of postings.values()) {
    for (let index = list.length - 2; index > 0; index -= 2)
      list[index] = (list[index] ?? 0) - (list[index - 2] ?? 0);
  }
  return postings;
}

/** The static files of what Pagefind lacks: exact names, error signatures, partial matches and filters. */
export function searchFiles(
  contents: IndexContents,
  corpus: Corpus,
): [path: string, content: string][] {
  const { rows, names, pages, answers, ...about } = contents;
  const postings = postingsOf(names, corpus);
  const count = Math.ceil(
    (1 + sum(postings.values().map(({ length }) => length / 2 + 2))) / POSTINGS_PER_SHARD,
  );
  const shards = Array.from({ length: count }, (): Shard => ({
    terms: Object.create(null),
    pages: Object.create(null),
  }));
  for (const [term, list] of postings) (shards[shardOf(term, count)] as Shard).terms[term] = list;
  for (const [term, link] of pages)
    ((shards[shardOf(term, count)] as Shard).pages[term] ??= []).push(link);

  const rowFiles = Array.from({ length: Math.ceil(rows.length / ROWS_PER_FILE) }, (_, file) =>
    JSON.stringify(rows.slice(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE)),
  );
  const shardFiles = shards.map((shard) => JSON.stringify(shard));
  const lines = lineFiles({ lines: corpus.lines, answers });
  const digest = hash(
    'sha256',
    [...shardFiles, ...rowFiles, lines.whole].map((content) => hash('sha256', content)).join(),
  ).slice(0, 10);
  const manifest: Manifest = {
    formatVersion: API_VERSION,
    folder: `search/${digest}/`,
    bugs: rows.length,
    shards: count,
    lineShards: lines.lineShards,
    ...about,
  };
  return [
    [searchPaths.manifest, JSON.stringify(manifest)],
    ...lines.named(manifest),
    ...shardFiles.map((content, shard): [string, string] => [
      searchPaths.shard(manifest, shard),
      content,
    ]),
    ...rowFiles.map((content, file): [string, string] => [
      searchPaths.rows(manifest, file),
      content,
    ]),
  ];
}

export function writeSearchIndex(
  [contents, corpus]: [IndexContents, Corpus],
  folder: string,
): void {
  writeFiles(folder, searchFiles(contents, corpus));
}

export const searchIndexTask = { module: import.meta.url, run: writeSearchIndex };
