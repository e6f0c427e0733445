import type { TrackerSettings } from '../../config/trackers.ts';
import { mayShareTracker, type Reference } from '../../model/reference.ts';
import { namesOf, objectOf } from '../../readers/containers/json.ts';
import { type Adapter, batchesOf, type Fate } from '../adapter.ts';
import { Client } from '../client.ts';
import { stableHashOf } from '../stable-hash.ts';
import { type Bug, detailsOf, lookUp, search, searchAll } from './api.ts';
import { bugzillaDialect } from './dialect.ts';
import { parseSearch } from './query.ts';

/** Renaming a product or a version changes its bugs, but not their time of change. */
const STAMPED = ['last_change_time', 'product', 'component', 'version', 'target_milestone'];

/** Keeps an address well under the 8 KiB that Mozilla's Bugzilla allows. */
const BATCH = 100;

const keyOf = ({ id }: Bug): string => String(id);
const isRestricted = ({ groups }: Bug): boolean => [groups ?? []].flat().length > 0;

export function bugzillaAdapter(
  tracker: TrackerSettings,
  announce: (line: string) => void,
): Adapter {
  const parameters = parseSearch(tracker.query);
  const client = new Client(tracker, bugzillaDialect(tracker), announce);
  const listed = new Map<string, Bug>();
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
    referenceOf,
    now: () => client.now + skew,
    keyOf: (reference) => (mayShareTracker(reference, referenceOf('')) ? reference.key : undefined),

    async open() {
      const { body } = await client.get(client.urlOf('/rest/time'));
      skew = Date.parse(String(objectOf(body).db_time)) - client.now || 0;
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
      if (!client.hasToken || tracker.publishPrivate) return found;

      // Having no groups makes a bug public only where Bugzilla can be read without a login.
      const others = bugs.filter((bug) => !isRestricted(bug));
      const sample = others.find((bug) => 'groups' in bug);
      const isOpen = sample !== undefined && (await isPublic(keyOf(sample)));
      const doubtful = others.filter((bug) => !isOpen || !('groups' in bug)).map(keyOf);
      for (const ids of batchesOf(doubtful, BATCH)) {
        const seen = await searchAll(client, { ids, fields: 'id', isAnonymous: true });
        const visible = new Set(seen.map(keyOf));
        for (const key of ids)
          if (!visible.has(key) && !(onSite.has(key) && (await isPublic(key)))) found.add(key);
      }
      return found;
    },

    async confirm(keys) {
      const fates = new Map<string, Fate>();
      for (const key of keys) {
        const bug = await lookUp(client, key);
        if (typeof bug === 'string') fates.set(key, bug);
        else fates.set(key, isRestricted(bug) ? 'hidden' : 'unmatched');
      }
      const ids = keys.filter((key) => fates.get(key) === 'unmatched');
      for (const bug of await searchAll(client, { parameters, ids, fields: 'id' }))
        if (ids.includes(keyOf(bug))) fates.set(keyOf(bug), 'present');
      return fates;
    },

    async *fetch(keys) {
      for (const ids of batchesOf(keys, BATCH)) {
        const found = await searchAll(client, {
          ids,
          fields: '_default,_custom,groups,duplicates',
        });
        const bugs = found.filter((bug) => !isRestricted(bug));
        const details = await detailsOf(client, bugs.map(keyOf));
        yield bugs.flatMap((bug) => {
          // It guards the account against forged changes, and differs in every reply.
          delete bug.update_token;
          const rest = details.get(keyOf(bug));
          return rest ? { key: keyOf(bug), reply: { bugs: [{ ...bug, ...rest }] } } : [];
        });
      }
    },
  };
}
