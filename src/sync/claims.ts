import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { FORMAT_VERSION, storedFormatVersion } from '../schema/format-version.ts';
import { parseJson } from '../schema/parse.ts';
import type { TrackerSettings } from '../settings/trackers.ts';
import { ascending } from '../text/order.ts';
import { stableHashOf } from './stable-hash.ts';
import { displayPath } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import { CLAIMS } from '../store/page-store.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { writeWhole } from './state.ts';

const claimsSchema = z.object({
  formatVersion: storedFormatVersion,
  /** Page ids, by the name that `nameQuery` gives. */
  queries: z.record(z.string(), z.array(z.string())),
});

// Hashed, because people who can read the pages may not be meant to see the host or the query.
const nameTracker = ({ type, url, prefix }: TrackerSettings): string =>
  stableHashOf(type, url, prefix);
const nameQuery = (tracker: TrackerSettings): string =>
  `${nameTracker(tracker)}-${stableHashOf(tracker.query)}`;

/** Which pages belong to one query, and which to the others. */
export interface QueryState {
  /** Whether this query has ever produced a page. */
  isKnown: boolean;
  /** Pages from this query, or from a query of the same tracker that has left the settings. */
  own: Set<string>;
  /** Pages from the tracker's other configured queries. */
  others: Set<string>;
}

/**
 * Which query brought which page. The file is committed with the pages, so that a checkout without
 * the replies can tell a bug that has left its query from one that came from an export.
 */
export class PageClaims {
  readonly #site: SiteFolder;
  readonly #file: string;
  #queries: Record<string, string[]>;

  constructor(site: SiteFolder) {
    this.#site = site;
    this.#file = path.join(site.pages, CLAIMS);
    this.#queries = fs.existsSync(this.#file)
      ? parseJson(readText(this.#file), claimsSchema, displayPath(this.#file)).queries
      : {};
  }

  #isConfigured(name: string): boolean {
    return this.#site.settings.trackers.some((tracker) => nameQuery(tracker) === name);
  }

  standingOf(tracker: TrackerSettings): QueryState {
    const name = nameQuery(tracker);
    const { own = [], others = [] } = Object.groupBy(
      Object.keys(this.#queries).filter((each) => each.startsWith(nameTracker(tracker))),
      (each) => (each !== name && this.#isConfigured(each) ? 'others' : 'own'),
    );
    const idsIn = (names: string[]): Set<string> =>
      new Set(names.flatMap((each) => this.#queries[each] ?? []));
    return { isKnown: name in this.#queries, own: idsIn(own), others: idsIn(others) };
  }

  /**
   * Records the bugs that a query holds. An earlier claim lasts until an import has removed the
   * page, or a whole run leaves the page to another query.
   */
  update(tracker: TrackerSettings, held: string[], isComplete: boolean): void {
    const name = nameQuery(tracker);
    const { others } = this.standingOf(tracker);
    const hasPage = (id: string): boolean =>
      fs.existsSync(path.join(this.#site.pages, `${id}.mdx`));
    const heldIds = new Set(held);
    const earlier = (this.#queries[name] ?? []).filter(
      (id) => !heldIds.has(id) && hasPage(id) && !(isComplete && others.has(id)),
    );
    const entries = Object.entries({ ...this.#queries, [name]: [...held, ...earlier] })
      .map(([each, ids]): [string, string[]] => [
        each,
        this.#isConfigured(each) ? ids : ids.filter((id) => !heldIds.has(id) && hasPage(id)),
      ])
      .filter(([, ids]) => ids.length > 0)
      .toSorted(([a], [b]) => ascending(a, b));
    const queries = Object.fromEntries(entries.map(([each, ids]) => [each, ids.toSorted()]));
    if (isDeepStrictEqual(queries, this.#queries)) return;
    this.#queries = queries;
    fs.mkdirSync(this.#site.pages, { recursive: true });
    // With an id on each line, git can merge two runs.
    writeWhole(this.#file, { formatVersion: FORMAT_VERSION, queries }, 2);
  }
}
