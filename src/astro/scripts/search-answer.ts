import { plural } from '../../model/name.ts';
import { paths } from '../../model/paths.ts';
import type { ProductBugs } from '../../model/api-data.ts';
import { Timeline } from '../../model/timeline.ts';
import { type Answer as VersionAnswer, verdictOf } from '../../model/verdict.ts';
import { parseVersion, typedVersion } from '../../model/version.ts';
import { type Outcome, search } from '../../search/engine.ts';
import { applyFilters, type Filtered } from '../../search/facets.ts';
import { type Manifest, searchPaths } from '../../search/index-format.ts';
import { type Hit, IndexReader } from '../../search/reader.ts';
import { fetchJson } from './dom.ts';
import { fullText } from './full-text.ts';
import type { SearchState } from './search-state.ts';

export interface Answer extends Filtered<Hit> {
  index: IndexReader;
  outcome: Outcome;
  summary: string;
  /** The product whose versions the reader's version is among, if the filters leave only one. */
  product?: string;
  verdict?: { version: string; of: (bug: number) => VersionAnswer | undefined };
}

let last: { query: string; outcome: Promise<Outcome> } | undefined;

const verdictsByVersion = new Map<string, Answer['verdict']>();

async function verdictsFor(product: string, version: string): Promise<Answer['verdict']> {
  const { releases, bugs } = await fetchJson<ProductBugs>(paths.histories(product));
  const key = `${product} ${version}`;
  if (!verdictsByVersion.has(key)) {
    const timeline = new Timeline(releases);
    const answers = new Map(
      bugs.map(({ position, history }) => [position, verdictOf(history, version, timeline).answer]),
    );
    verdictsByVersion.set(key, { version, of: (bug) => answers.get(bug) });
  }
  return verdictsByVersion.get(key);
}

function summarise({ kind, hits }: Outcome, shown: Hit[]): string {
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

export async function answerTo(
  state: SearchState,
  rememberedVersion: (product: string) => string,
): Promise<Answer> {
  const index = new IndexReader(await fetchJson<Manifest>(searchPaths.manifest), fetchJson);
  if (last?.query !== state.q) last = { query: state.q, outcome: search(state.q, index, fullText) };
  const outcome = await last.outcome.catch((error: unknown) => {
    last = undefined;
    throw error;
  });

  const { products, facets } = index.manifest;
  const [only, second] = Object.keys(products);
  const product = products[state.product ?? (second ? '' : (only ?? ''))];
  const version = typedVersion(state.mine ?? (product && rememberedVersion(product)) ?? '');
  const verdict =
    product && parseVersion(version) ? await verdictsFor(product, version) : undefined;

  const filtered = applyFilters(outcome.hits, state, facets);
  // Someone who names a bug wants to see it, fixed or not.
  const hidesFixed = verdict && !state.fixed && outcome.kind !== 'id';
  const { items, counts } = hidesFixed
    ? applyFilters(
        outcome.hits.filter(({ bug }) => verdict.of(bug) !== 'fixed'),
        state,
        facets,
      )
    : filtered;
  const hidden = filtered.items.length - items.length;
  const note =
    hidden > 0
      ? `${plural(hidden, 'match is', 'matches are')} fixed in ${version}, and hidden.`
      : '';
  const summary =
    items.length === 0 && hidden > 0 ? note : `${summarise(outcome, items)} ${note}`.trim();
  return { index, outcome, items, counts, summary, product, verdict };
}
