import {
  type Manifest,
  type PageLink,
  rarity,
  type Row,
  ROWS_PER_FILE,
  searchPaths,
  type Shard,
  shardOf,
  type SpellingShard,
  TEXTS_PER_FILE,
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
    return { weights, rarity: this.rarity(weights.size) };
  }

  rarity(bugsWithTerm: number): number {
    return rarity(Math.max(bugsWithTerm, 1), this.manifest.bugs);
  }

  async bugsWithPair(pair: number): Promise<Set<number>> {
    const { bugs, pairShards } = this.manifest;
    const steps = await this.load<number[]>(searchPaths.pairs(this.manifest, pair % pairShards));
    const found = new Set<number>();
    let bug = -Math.floor(pair / pairShards) * bugs;
    for (const step of steps) if ((bug += step) >= 0 && bug < bugs) found.add(bug);
    return found;
  }

  async spellings(key: string): Promise<string[]> {
    const shard = shardOf(key, this.manifest.spellingShards);
    return (await this.load<SpellingShard>(searchPaths.spellings(this.manifest, shard)))[key] ?? [];
  }

  /** A bug's title, and then the lines of its text. */
  async text(bug: number): Promise<string> {
    const file = searchPaths.texts(this.manifest, Math.floor(bug / TEXTS_PER_FILE));
    return (await this.load<string[]>(file))[bug % TEXTS_PER_FILE] ?? '';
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
  /** The pasted line that it matched, with the bug's own line and whether it says little. */
  line?: PastedLine & { bugLine: string; isWeak: boolean };
  /** The text around the words, with each of them between two `MARK`s. */
  excerpt?: () => Promise<string>;
  isPartial?: boolean;
}

export const MARK = '\0';

/** Best first. Between equals the newer bug comes first. */
export const ranked = (hits: Iterable<Hit>): Hit[] =>
  [...hits].toSorted((a, b) => b.score - a.score || a.bug - b.bug);

export const hitsOf = (weights: Map<number, number>): Hit[] =>
  ranked([...weights].map(([bug, score]) => ({ bug, score })));

export const everyBug = ({ manifest }: IndexReader): Hit[] =>
  Array.from({ length: manifest.bugs }, (_, bug) => ({ bug, score: 0 }));

export function without(hits: Hit[], earlier: Hit[]): Hit[] {
  const shown = new Set(earlier.map(({ bug }) => bug));
  return hits.filter(({ bug }) => !shown.has(bug));
}
