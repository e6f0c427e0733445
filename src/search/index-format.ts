import type { State } from '../bug/state.ts';
import { hashOf } from './hash.ts';

// A bug's number in these files is its position in the catalog, newest first.

export type Facet = 'product' | 'version' | 'component' | 'state' | 'severity';

export interface Manifest {
  formatVersion: number;
  /** Holds the other files. Its name changes with them, so a cache cannot mix two builds. */
  folder: string;
  bugs: number;
  pairShards: number;
  spellingShards: number;
  shards: number;
  lineShards: number;
  /** The known projects, by which a key such as `PROJECT-8` is told from `UTF-8`. */
  projects: string[];
  /** Slugs by name. */
  products: Record<string, string>;
  /** `bugs[n]` indexes `combinations`, and each of those lists indexes of `values`. */
  facets: Record<Facet, { values: string[]; combinations: number[][]; bugs: number[] }>;
}

export interface PageLink {
  label: string;
  path: string;
}

export interface Shard {
  /** Pairs of the step to the next bug's number, and the term's weight in that bug. */
  terms: Record<string, number[]>;
  /** The pages of releases and advisories, by their terms. */
  pages: Record<string, PageLink[]>;
}

export type Row = [id: string, title: string, state: State, stateName: string, details: string];

/** The site's words by their `spellingKeys`, commonest first. */
export type SpellingShard = Record<string, string[]>;

/** One slip leaves either the start of a word as it was, or its end. */
export const spellingKeys = (word: string): [start: string, end: string] => [
  `${word.slice(0, 2)}-`,
  `-${word.slice(-2)}`,
];

/** A bug's text is kept up to this length for excerpts. All of it is indexed. */
export const MAX_TEXT = 12_000;
export const TEXTS_PER_FILE = 8;

export const ROWS_PER_FILE = 40;

/** The weight of a word that fills a bug's title. */
export const MAX_WEIGHT = 30;

type Placed = Pick<Manifest, 'folder'>;

export const searchPaths = {
  manifest: 'search/index.json',
  shard: ({ folder }: Placed, shard: number): string => `${folder}terms/${shard}.json`,
  rows: ({ folder }: Placed, file: number): string => `${folder}rows/${file}.json`,
  lineTerms: ({ folder }: Placed, shard: number): string => `${folder}line-terms/${shard}.json`,
  lines: ({ folder }: Placed, file: number): string => `${folder}lines/${file}.json`,
  scanData: ({ folder }: Placed): string => `${folder}scan.json`,
  texts: ({ folder }: Placed, file: number): string => `${folder}texts/${file}.json`,
  pairs: ({ folder }: Placed, shard: number): string => `${folder}pairs/${shard}.json`,
  spellings: ({ folder }: Placed, shard: number): string => `${folder}spellings/${shard}.json`,
};

export const shardOf = (term: string, shards: number): number => (hashOf(term) >>> 8) % shards;

/** A line's terms are numbers of 30 bits, and each shard has one range of them. */
export const lineShardOf = (term: number, shards: number): number =>
  Math.floor((term / 2 ** 30) * shards);

export function rarity(bugsWithTerm: number, bugs: number): number {
  return Math.log(1 + (bugs - bugsWithTerm + 0.5) / (bugsWithTerm + 0.5));
}
