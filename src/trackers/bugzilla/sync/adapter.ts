import type { TrackerSettings } from '../../../settings/trackers.ts';
import { mayShareTracker } from '../../reference.ts';
import type { Reference } from '../../../bug/reference.ts';
import { namesOf, objectOf } from '../../../readers/containers/json.ts';
import { type Adapter, batchesOf } from '../../../sync/adapter.ts';
import { Client } from '../../../sync/client.ts';
import { stableHashOf } from '../../../sync/stable-hash.ts';
import { type ApiBug, fetchDetails, lookUp, search, searchAll } from './api.ts';
import { bugzillaDialect } from './dialect.ts';
import { parseSearch } from './query.ts';

/** Renaming a product or a version changes its bugs, but not their time of change. */
const STAMPED = ['last_change_time', 'product', 'component', 'version', 'target_milestone'];

/** Keeps an address well under the 8 KiB that Mozilla's Bugzilla allows. */
const BATCH = 100;

const keyOf = ({ id }: ApiBug): string => String(id);
const isRestricted = ({ groups }: ApiBug): boolean => [groups ?? []].flat().length > 0;

export function bugzillaAdapter(
  tracker: TrackerSettings,
  announce: (line: string) => void,
): Adapter {
  const parameters = parseSearch(tracker.query);
  const clientAt = (path: string): Client =>
    new Client({ ...tracker, url: tracker.url + path }, bugzillaDialect(tracker), announce);
  let client = clientAt('/rest');
  const listed = new Map<string, ApiBug>();
  const referenceOf = (key: string): Reference => ({
    tracker: 'bugzilla',
    key,
    origin: tracker.url,
  });
  const isPublic = async (key: string): Promise<boolean> =>
    typeof (await lookUp(client, key, { isAnonymous: true })) === 'object';
  /** How far the database, which dates the changes, is ahead of the web server. */
  let skew = 0;

  return {
    // Tagging a comment as spam, or editing it at Mozilla, leaves the time of change as it was.
    hasSilentEdits: true,
    referenceOf,
    now: () => client.now + skew,
    keyOf: (reference) => (mayShareTracker(reference, referenceOf('')) ? reference.key : undefined),

    async open() {
      // A web server that does not rewrite addresses serves the API only under the script's name.
      for (const candidate of [client, clientAt('/rest.cgi')]) {
        const { body } = await candidate.get(candidate.urlOf('/time'));
        if (body === undefined) continue;
        client = candidate;
        skew = Date.parse(String(objectOf(body).db_time)) - client.now || 0;
        break;
      }
      return {};
    },

    async *list() {
      const fields = ['id', 'groups', ...STAMPED].join();
      for await (const bugs of search(client, { parameters, fields })) {
        for (const bug of bugs) listed.set(keyOf(bug), bug);
        yield bugs.map((bug) => ({
          key: keyOf(bug),
          updated: Date.parse(String(bug.last_change_time)) || Infinity,
          stamp: stableHashOf(STAMPED.map((name) => namesOf(bug[name]))),
        }));
      }
    },

    async privateAmong(keys, onSite) {
      const bugs = keys.flatMap((key) => listed.get(key) ?? []);
      const found = new Set(bugs.filter(isRestricted).map(keyOf));
      if (!client.hasToken) return found;

      // Having no groups makes a bug public only where Bugzilla can be read without a login.
      const others = bugs.filter((bug) => !isRestricted(bug));
      const sample = others.find((bug) => 'groups' in bug);
      const isOpen = tracker.publishPrivate || (sample && (await isPublic(keyOf(sample))));
      const doubtful = others.filter((bug) => !isOpen || !('groups' in bug)).map(keyOf);
      for (const ids of batchesOf(doubtful, BATCH)) {
        const seen = await searchAll(client, { ids, fields: 'id', isAnonymous: true });
        const visible = new Set(seen.map(keyOf));
        for (const key of ids)
          if (!visible.has(key) && !(onSite.has(key) && (await isPublic(key)))) found.add(key);
      }
      return found;
    },

    // Searches settle the bugs that can still be read. Only the rest take a request each.
    async *confirm(keys) {
      for (const ids of batchesOf(keys, BATCH)) {
        const readable = await searchAll(client, { ids, fields: 'id,groups' });
        const matching = await searchAll(client, { parameters, ids, fields: 'id' });
        for (const key of ids) {
          const isIt = (bug: ApiBug): boolean => keyOf(bug) === key;
          const bug = readable.find(isIt) ?? (await lookUp(client, key));
          if (typeof bug === 'string') yield [key, bug];
          else if (isRestricted(bug)) yield [key, 'hidden'];
          // Of a bug that the searches cannot see yet, their silence says nothing.
          else
            yield [key, matching.some(isIt) || !readable.includes(bug) ? 'present' : 'unmatched'];
        }
      }
    },

    async *fetch(keys) {
      for (const ids of batchesOf(keys, BATCH)) {
        const found = await searchAll(client, {
          ids,
          fields: '_default,_custom,groups,duplicates',
        });
        const bugs = found.filter((bug) => !isRestricted(bug));
        const details = await fetchDetails(client, bugs.map(keyOf));
        yield bugs.flatMap((bug) => {
          // It guards the account against forged changes, and differs in every reply.
          delete bug.update_token;
          const rest = details.get(keyOf(bug));
          // Where Bugzilla leaves the groups out, the bug is here because the public can read it.
          const reply = { bugs: [{ groups: [], ...bug, ...rest }] };
          return rest ? { key: keyOf(bug), reply } : [];
        });
      }
    },
  };
}
