import { paths } from '../addresses/paths.ts';
import { type State, STATE_NAMES } from '../bug/state.ts';
import { InputError, type Report } from '../problems/diagnostic.ts';
import { likelyMeant } from '../schema/suggestion.ts';
import { type Facet, type Manifest, searchPaths } from '../search/index-format.ts';
import { type Hit, MARK } from '../search/query/reader.ts';
import { type SearchResults, SearchSession } from '../search/query/session.ts';
import { type SiteFolder, siteUrlOf } from '../settings/site-folder.ts';
import { slugOf } from '../text/slug.ts';
import type { Answer } from '../versions/answer.ts';
import { openLocalIndex } from './local-index.ts';

export interface SearchOptions {
  product?: string;
  /** Gives each result its verdict for this version. */
  version?: string;
  /** Keeps the bugs that `version` has fixed. */
  fixed?: boolean;
  stream?: string;
  component?: string;
  state?: State;
  severity?: string;
  /** How many results to give. The default is 10. */
  limit?: number;
}

export interface FoundBug {
  id: string;
  title: string;
  state: State;
  url: string;
  /** `partial`: it lacks some of the words, or its error only resembles the given one. */
  match: 'exact' | 'partial';
  /** The text around the words. */
  excerpt?: string;
  /** The line of a log that it matched, counted from 1. */
  line?: number;
  verdict?: Answer;
}

export interface Found {
  /** What the search page says above its results. */
  summary: string;
  /** How many results there are, whatever the limit. */
  total: number;
  results: FoundBug[];
}

/** A mistyped filter would give no results, which reads as an all-clear. */
export function filterValue(
  { facets }: Manifest,
  facet: Facet,
  typed?: string,
): string | undefined {
  if (!typed) return undefined;
  const { values } = facets[facet];
  const value =
    values.find((each) => each.toLowerCase() === typed.toLowerCase()) ??
    values.find((each) => slugOf(each) === typed);
  if (value) return value;
  const meant = likelyMeant(typed, values);
  throw new InputError({
    message: `No bug has the ${facet === 'version' ? 'stream' : facet} ${typed}.`,
    hint: meant
      ? `Did you mean ${meant}?`
      : `There are: ${values.slice(0, 20).join(', ') || 'none'}.`,
  });
}

async function foundBug(
  hit: Hit,
  { index, verdict }: SearchResults,
  siteUrl: string,
): Promise<FoundBug> {
  const [id, title, state] = await index.row(hit.bug);
  return {
    id,
    title,
    state,
    url: siteUrl + paths.bug(id),
    match: hit.isPartial ? 'partial' : 'exact',
    excerpt: (await hit.excerpt?.())?.replaceAll(MARK, ''),
    line: hit.line?.number,
    verdict: verdict && (verdict.of(hit.bug) ?? 'unknown'),
  };
}

/** The search page's results, in its order, from the pages as they are now. */
export async function searchSite(
  site: SiteFolder,
  query: string,
  options: SearchOptions,
  report: Report,
): Promise<Found> {
  const load = await openLocalIndex(site, report);
  const manifest = await load<Manifest>(searchPaths.manifest);
  const answer = await new SearchSession(load).results({
    q: query,
    product: filterValue(manifest, 'product', options.product),
    version: filterValue(manifest, 'version', options.stream),
    component: filterValue(manifest, 'component', options.component),
    severity: filterValue(manifest, 'severity', options.severity),
    state: options.state && STATE_NAMES[options.state],
    mine: options.version,
    fixed: options.fixed ? 'shown' : undefined,
  });
  const { items, summary, product, verdict } = answer;
  if (options.version && !product && items.length > 0)
    throw new InputError({
      message: 'Name the product whose version is meant.',
      hint: `The products are: ${manifest.facets.product.values.slice(0, 20).join(', ') || 'none'}.`,
    });
  if (verdict?.objection) throw new InputError({ message: verdict.objection });
  const shown = items.slice(0, options.limit ?? 10);
  return {
    summary,
    total: items.length,
    results: await Promise.all(shown.map((hit) => foundBug(hit, answer, siteUrlOf(site)))),
  };
}
