import { plural } from '../../text/plural.ts';
import { paths } from '../../addresses/paths.ts';
import type { ProductBugs } from '../../addresses/api-data.ts';
import { Timeline } from '../../versions/timeline.ts';
import type { Answer } from '../../versions/answer.ts';
import { answerOf, objectionTo } from '../../versions/verdict.ts';
import { streamOf, typedVersion } from '../../versions/version.ts';
import { type QueryMatches, search } from './engine.ts';
import { applyFilters, type Filtered, type Filters } from '../facets.ts';
import { type Manifest, searchPaths } from '../index-format.ts';
import { everyBug, type Hit, IndexReader, type Load, without } from './reader.ts';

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

const LACKING: Partial<Record<QueryMatches['kind'], string>> = {
  error: 'exactly this error',
  phrase: 'these very words',
};

/** So few bugs with every word are what the reader was looking for. */
const FEW_HITS = 3;

/** Tells the hits that answer the query outright. That one of them is fixed is news, not a reason to hide it. */
function answersIn({ kind, hits }: QueryMatches): (hit: Hit) => boolean {
  const isNarrow =
    kind === 'words'
      ? hits.filter(({ isPartial }) => !isPartial).length <= FEW_HITS
      : kind !== 'all' && kind !== 'version';
  return ({ isPartial, line }) => !isPartial && (isNarrow || line !== undefined);
}

function sayCorrections({ corrections = [] }: QueryMatches): string {
  const each = corrections.map(({ typed, meant }) => `“${meant}” for “${typed}”`);
  return each.length > 0 ? `Tried ${new Intl.ListFormat('en-GB').format(each)}.` : '';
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
    return `No bug has ${LACKING[kind] ?? 'every word'}. Showing ${closest}, best first.`;
  const what = {
    all: ', newest first',
    id: ' with this id',
    name: ' with this name',
    version: ' naming or affecting this version',
    error: ' with this error',
    words: ' with every word',
    phrase: ' with these very words',
  }[kind];
  // Beside a log's telling line, those that every failure prints would swell the count.
  const telling =
    shown.filter(({ isPartial, line }) => !isPartial && !line?.isWeak).length || whole;
  const counts = [
    plural(telling, 'bug') + what,
    telling < whole && `${whole - telling} with a line that says little`,
    whole < shown.length && `and ${closest}`,
  ];
  return `${counts.filter(Boolean).join(', ')}.`;
}

/** Answers one reader's queries, with their filters and version. `load` gets a JSON file of the site. */
export class SearchSession {
  readonly #load: Load;
  readonly #verdicts = new Map<string, Verdicts>();
  /** A change of filter repeats the query. */
  #last: { query: string; matches: Promise<QueryMatches> } | undefined;

  constructor(load: Load) {
    this.#load = load;
  }

  async #verdictsFor(product: string, version: string): Promise<Verdicts> {
    const line = await this.#load<ProductBugs>(paths.histories(product));
    const key = `${product} ${version}`;
    if (!this.#verdicts.has(key)) {
      const timeline = new Timeline(line.releases, line);
      const histories = new Map(line.bugs.map(({ position, history }) => [position, history]));
      const answers = new Map<number, Answer | undefined>();
      this.#verdicts.set(key, {
        version,
        objection: objectionTo(version, timeline),
        of(bug) {
          const history = histories.get(bug);
          if (history && !answers.has(bug)) answers.set(bug, answerOf(history, version, timeline));
          return answers.get(bug);
        },
      });
    }
    return this.#verdicts.get(key) as Verdicts;
  }

  /** A query that is one version also finds the bugs that affect it without naming it. */
  async #search(query: string, index: IndexReader): Promise<QueryMatches> {
    const matches = await search(query, index);
    if (matches.kind !== 'version') return matches;
    const [{ facets, products }, version] = [index.manifest, typedVersion(query)];
    const { items, counts } = applyFilters(everyBug(index), { version: streamOf(version) }, facets);
    const verdicts = await Promise.all(
      [...counts.product]
        .filter(([, count]) => count > 0)
        .map(([name]) => this.#verdictsFor(products[name] ?? '', version)),
    );
    const affecting = items.filter(({ bug }) => verdicts.some(({ of }) => of(bug) === 'affected'));
    return { ...matches, hits: [...matches.hits, ...without(affecting, matches.hits)] };
  }

  async results(
    state: SearchState,
    rememberedVersion: (product: string) => string = () => '',
  ): Promise<SearchResults> {
    const index = new IndexReader(await this.#load<Manifest>(searchPaths.manifest), this.#load);
    if (this.#last?.query !== state.q)
      this.#last = { query: state.q, matches: this.#search(state.q, index) };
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
    const isAnswer = answersIn(matches);
    const hidesFixed = verdict && !state.fixed;
    const { items, counts } = hidesFixed
      ? applyFilters(
          matches.hits.filter((hit) => isAnswer(hit) || verdict.of(hit.bug) !== 'fixed'),
          state,
          facets,
        )
      : filtered;
    const hidden = filtered.items.length - items.length;
    const note =
      hidden > 0
        ? `${plural(hidden, 'match is', 'matches are')} fixed in ${version}, and hidden.`
        : (verdict?.objection ?? '');
    const outcome = items.length === 0 && hidden > 0 ? '' : summarise(matches, items);
    const summary = [sayCorrections(matches), outcome, note].filter(Boolean).join(' ');
    return { index, matches, items, counts, summary, product, verdict };
  }
}
