import {
  type Manifest,
  type PageLink,
  rarity,
  type Row,
  ROWS_PER_FILE,
  searchPaths,
  type Shard,
  shardOf,
} from '../index-format.ts';

export type Load = <Data>(path: string) => Promise<Data>;

export interface Postings {
  /** Weights by the bug's number. */
  weights: Map<number, number>;
  rarity: number;
}

/** Reads the search index a shard at a time. */
export class IndexReader {
  readonly manifest: Manifest;
  readonly load: Load;

  constructor(manifest: Manifest, load: Load) {
    this.manifest = manifest;
    this.load = load;
  }

  #shardFor(term: string): Promise<Shard> {
    return this.load(searchPaths.shard(this.manifest, shardOf(term, this.manifest.shards)));
  }

  async postings(term: string): Promise<Postings> {
    const { terms } = await this.#shardFor(term);
    const list = (Object.hasOwn(terms, term) && terms[term]) || [];
    const weights = new Map<number, number>();
    for (let index = 0, bug = 0; index < list.length; index += 2)
      weights.set((bug += list[index] ?? 0), list[index + 1] ?? 0);
    return { weights, rarity: rarity(Math.max(weights.size, 1), this.manifest.bugs) };
  }

  async pages(term: string): Promise<PageLink[]> {
    const { pages } = await this.#shardFor(term);
    return (Object.hasOwn(pages, term) && pages[term]) || [];
  }

  async row(bug: number): Promise<Row> {
    const rows = await this.load<Row[]>(
      searchPaths.rows(this.manifest, Math.floor(bug / ROWS_PER_FILE)),
    );
    return rows[bug % ROWS_PER_FILE] as Row;
  }
}

export interface PastedLine {
  text: string;
  /** Of its first occurrence, counted from 1. */
  number: number;
  /** How often it occurs, numbers aside. */
  count: number;
}

export interface Hit {
  bug: number;
  score: number;
  /** The pasted line that it matched, with the bug's own line and whether many bugs have it. */
  line?: PastedLine & { bugLine: string; isCommon: boolean };
  /** The text around the words, with each of them between two `MARK`s. */
  excerpt?: () => Promise<string>;
  isPartial?: boolean;
}

export const MARK = '\0';

/** Best first. Between equals the newer bug comes first. */
export const ranked = (hits: Iterable<Hit>): Hit[] =>
  [...hits].toSorted((a, b) => b.score - a.score || a.bug - b.bug);
