import { plural } from '../../text/plural.ts';
import { paths } from '../../addresses/paths.ts';
import type { ProductBugs } from '../../addresses/api-data.ts';
import { Timeline } from '../../versions/timeline.ts';
import type { Answer } from '../../versions/answer.ts';
import { answerOf, objectionTo } from '../../versions/verdict.ts';
import { typedVersion } from '../../versions/version.ts';
import { type QueryMatches, search } from './engine.ts';
import { applyFilters, type Filtered, type Filters } from '../facets.ts';
import { type Manifest, searchPaths } from '../index-format.ts';
import { type Hit, IndexReader, type Load } from './reader.ts';
import type { FullText } from './match-words.ts';

export interface SearchState extends Filters {
  q: string;
  /** The reader's version. */
  mine?: string;
  /** Set to keep the bugs that this version has fixed. */
  fixed?: string;
}

interface Verdicts {
  version: string;
  /** Why the version is not understood, if it is not. */
  objection?: string;
  of: (bug: number) => Answer | undefined;
}

export interface SearchResults extends Filtered<Hit> {
  index: IndexReader;
  matches: QueryMatches;
  summary: string;
  /** The product whose versions the reader's version is among, if the filters leave only one. */
  product?: string;
  verdict?: Verdicts;
}

function summarise({ kind, hits }: QueryMatches, shown: Hit[]): string {
  if (kind === 'absent')
    return 'No bug with this id is in this site. It may not have been imported, or may not be public.';
  if (hits.length === 0) return 'No bug matches.';
  if (shown.length === 0)
    return `No bug matches with these filters. Without them, ${plural(hits.length, 'does', 'do')}.`;
  const whole = shown.filter(({ isPartial }) => !isPartial).length;
  const closest = plural(shown.length - whole, 'partial match', 'partial matches');
  if (whole === 0)
    return `No bug has ${kind === 'error' ? 'exactly this error' : 'every word'}. Showing ${closest}, best first.`;
  const what = {
    all: ', newest first',
    id: ' with this id',
    name: ' with this name',
    error: ' with this error',
    words: ' with every word',
    broad: ' with every word in their opening text',
  }[kind];
  return `${plural(whole, 'bug')}${what}${whole < shown.length ? `, and ${closest}` : ''}.`;
}

/** Answers one reader's queries, with their filters and version. `load` gets a JSON file of the site. */
export class SearchSession {
  readonly #load: Load;
  readonly #fullText: FullText;
  readonly #verdicts = new Map<string, Verdicts>();
  /** A change of filter repeats the query. */
  #last: { query: string; matches: Promise<QueryMatches> } | undefined;

  constructor(load: Load, fullText: FullText) {
    [this.#load, this.#fullText] = [load, fullText];
  }

  async #verdictsFor(product: string, version: string): Promise<Verdicts | undefined> {
    const line = await this.#load<ProductBugs>(paths.histories(product));
    const key = `${product} ${version}`;
    if (!this.#verdicts.has(key)) {
      const timeline = new Timeline(line.releases, line);
      const answers = new Map(
        line.bugs.map(({ position, history }) => [position, answerOf(history, version, timeline)]),
      );
      this.#verdicts.set(key, {
        version,
        objection: objectionTo(version, timeline),
        of: (bug) => answers.get(bug),
      });
    }
    return this.#verdicts.get(key);
  }

  async results(
    state: SearchState,
    rememberedVersion: (product: string) => string = () => '',
  ): Promise<SearchResults> {
    const index = new IndexReader(await this.#load<Manifest>(searchPaths.manifest), this.#load);
    if (this.#last?.query !== state.q)
      this.#last = { query: state.q, matches: search(state.q, index, this.#fullText) };
    const matches = await this.#last.matches.catch((error: unknown) => {
      this.#last = undefined;
      throw error;
    });

    const { products, facets } = index.manifest;
    const [only, second] = Object.keys(products);
    const product = products[state.product ?? (second ? '' : (only ?? ''))];
    const version = typedVersion(state.mine ?? (product && rememberedVersion(product)) ?? '');
    const verdict = product && version ? await this.#verdictsFor(product, version) : undefined;

    const filtered = applyFilters(matches.hits, state, facets);
    // Someone who names a bug wants to see it, fixed or not.
    const hidesFixed = verdict && !state.fixed && matches.kind !== 'id';
    const { items, counts } = hidesFixed
      ? applyFilters(
          matches.hits.filter(({ bug }) => verdict.of(bug) !== 'fixed'),
          state,
          facets,
        )
      : filtered;
    const hidden = filtered.items.length - items.length;
    const note =
      hidden > 0
        ? `${plural(hidden, 'match is', 'matches are')} fixed in ${version}, and hidden.`
        : (verdict?.objection ?? '');
    const summary =
      items.length === 0 && hidden > 0 ? note : `${summarise(matches, items)} ${note}`.trim();
    return { index, matches, items, counts, summary, product, verdict };
  }
}
