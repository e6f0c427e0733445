import { hash } from 'node:crypto';
import { API_VERSION } from '../../addresses/api-data.ts';
import type { IndexContents } from './contents.ts';
import type { Corpus } from './corpus.ts';
import {
  type Manifest,
  MAX_WEIGHT,
  ROWS_PER_FILE,
  searchPaths,
  type Shard,
  shardOf,
  TEXTS_PER_FILE,
} from '../index-format.ts';
import { joinLines } from '../known-lines.ts';
import { lineFiles } from './line-files.ts';
import { type Matrix, type TermMatrix, transpose } from './matrix.ts';
import { pairShards, spellingShards } from './word-files.ts';

/** About 9 kB once compressed, so that a pasted line of twenty words stays cheap. */
const POSTINGS_PER_SHARD = 4000;

/** BM25's parameter for how soon a word's repeats stop counting. */
const SATURATION = 1.3;

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** BM25's weight of each word, before its rarity, as a small whole number. */
const saturate = (words: TermMatrix): TermMatrix => ({
  ...words,
  weights: words.weights.map((count) => Math.ceil((MAX_WEIGHT * count) / (count + SATURATION))),
});

const inFilesOf = <Item>(size: number, items: Item[]): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, file) =>
    items.slice(file * size, (file + 1) * size),
  );

/** A row as pairs of a bug and its weight. */
function pairsOf({ starts, items, weights }: Matrix, row: number): number[] {
  const pairs: number[] = [];
  for (let index = starts[row] as number; index < (starts[row + 1] as number); index++)
    pairs.push(items[index] as number, weights[index] as number);
  return pairs;
}

function postingsOf(
  names: IndexContents['names'],
  { words, marks }: Corpus,
): Map<string, number[]> {
  const postings = new Map<string, number[]>();
  for (const matrix of [marks, saturate(words)]) {
    const byTerm = transpose(matrix, matrix.vocabulary.length);
    for (const [number, term] of matrix.vocabulary.entries())
      postings.set(term, pairsOf(byTerm, number));
  }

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

/** Every file of the index, with its path in the site. */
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

  const parts = {
    shard: shards,
    rows: inFilesOf(ROWS_PER_FILE, rows),
    texts: inFilesOf(TEXTS_PER_FILE, corpus.texts),
    pairs: pairShards(corpus),
    spellings: spellingShards(corpus),
  };
  const files = Object.entries(parts).flatMap(([kind, list]) =>
    list.map((data, number) => ({
      pathIn: (manifest: Manifest) => searchPaths[kind as keyof typeof parts](manifest, number),
      content: JSON.stringify(data),
    })),
  );
  const lines = lineFiles({ lines: joinLines(corpus.lines), answers });
  const digests = [...files.map(({ content }) => content), lines.whole].map((content) =>
    hash('sha256', content),
  );
  const digest = hash('sha256', digests.join()).slice(0, 10);
  const manifest: Manifest = {
    formatVersion: API_VERSION,
    folder: `search/${digest}/`,
    bugs: rows.length,
    pairShards: parts.pairs.length,
    spellingShards: parts.spellings.length,
    shards: count,
    lineShards: lines.lineShards,
    ...about,
  };
  return [
    [searchPaths.manifest, JSON.stringify(manifest)],
    ...lines.named(manifest),
    ...files.map(({ pathIn, content }): [string, string] => [pathIn(manifest), content]),
  ];
}
