import { hash } from 'node:crypto';
import { FORMAT_VERSION } from '../model/page.ts';
import type { Contents } from './contents.ts';
import { type Corpus, invert, type Vector } from './corpus.ts';
import {
  type Manifest,
  MAX_WEIGHT,
  ROWS_PER_FILE,
  searchPaths,
  type Shard,
  shardOf,
} from './index-format.ts';

/** About 15 kB once compressed, so that a pasted line of twenty words stays cheap. */
const POSTINGS_PER_SHARD = 8000;

/** BM25's usual parameters: how fast repeats stop counting, and how much length is held against a text. */
const SATURATION = 1.6;
const LENGTH_PENALTY = 0.6;

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** BM25's weight of each word, before its rarity, as a small whole number. */
function saturate(words: Vector[]): Vector[] {
  const lengths = words.map(({ weights }) => sum(weights));
  const average = sum(lengths) / words.length;
  return words.map(({ terms, weights }, bug) => {
    const norm =
      SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * (lengths[bug] ?? 0)) / average);
    return {
      terms,
      weights: weights.map((count) => Math.ceil((MAX_WEIGHT * count) / (count + norm))),
    };
  });
}

function postingsOf(
  names: Contents['names'],
  { vocabulary, words, marks }: Corpus,
): Map<string, number[]> {
  const [ofWords, ofMarks] = [
    invert(saturate(words), vocabulary.length),
    invert(marks, vocabulary.length),
  ];
  const postings = new Map(
    vocabulary.map((term, number) => [
      term,
      (ofWords[number]?.length ? ofWords : ofMarks)[number] ?? [],
    ]),
  );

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
export function searchFiles(contents: Contents, corpus: Corpus): [path: string, content: string][] {
  const { rows, names, pages, ...about } = contents;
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
  const digest = hash(
    'sha256',
    [...shardFiles, ...rowFiles].map((content) => hash('sha256', content)).join(),
  ).slice(0, 10);
  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    folder: `search/${digest}/`,
    bugs: rows.length,
    shards: count,
    ...about,
  };
  return [
    [searchPaths.manifest, JSON.stringify(manifest)],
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
