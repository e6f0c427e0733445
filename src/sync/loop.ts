import { InputError } from '../model/diagnostic.ts';
import { plural } from '../model/name.ts';
import { type Adapter, batchesOf, type Fate, type Listed } from './adapter.ts';
import type { Store } from './store.ts';

/** A change can show late, or share its second with the one before it. */
const OVERLAP = 5 * 60_000;

export interface Outcome {
  listed: number;
  /** Listed bugs that only the token can read. */
  withheld: number;
  /** The whole repository may not be published. */
  isPrivate?: boolean;
  /** Bugs on which the listing and the tracker's other answers disagree. */
  unsettled: string[];
  /** Bugs of which the tracker sent only some comments. */
  partial: string[];
  /** Pages from before this folder, whose bugs are public but outside the query. */
  strays: number;
}

export interface LoopOptions {
  allowEmpty?: boolean;
  progress: (line: string) => void;
}

/**
 * Brings a store up to date with a tracker. Each bug's stamp is kept with it, so a run may stop
 * anywhere and the next one fetches the rest.
 */
export async function syncTracker(
  adapter: Adapter,
  store: Store,
  options: LoopOptions,
): Promise<Outcome> {
  const { isPrivate } = await adapter.open();
  const started = adapter.now();
  const since = store.cursor === undefined ? undefined : store.cursor - OVERLAP;
  store.begin(started);

  const listed = new Map<string, Listed>();
  for await (const page of isPrivate ? [] : adapter.list(since)) {
    for (const bug of page) listed.set(bug.key, bug);
    options.progress(`listed ${plural(listed.size, 'bug')}`);
  }

  const held = new Set(store.keys());
  const inherited = store.inheritedKeys(adapter.keyOf);
  const onSite = new Set([...held, ...inherited]);
  const drop = (key: string, fate: Exclude<Fate, 'present'>): void =>
    store.drop(adapter.referenceOf(key), fate, adapter.now());

  const withheld = isPrivate ? onSite : await adapter.privateAmong([...listed.keys()], onSite);
  for (const key of withheld) if (onSite.has(key)) drop(key, 'hidden');

  const outcome: Omit<Outcome, 'partial'> = {
    listed: listed.size,
    withheld: withheld.size,
    isPrivate,
    unsettled: [],
    strays: 0,
  };
  const fatesOf = async (keys: string[]): Promise<Map<string, Fate>> => {
    const fates = await confirmAll(adapter, keys, options);
    for (const [key, fate] of fates) {
      // Such a page may have come from an export, which the query has no say over.
      if (fate !== 'unmatched' || held.has(key)) continue;
      if (onSite.has(key)) outcome.strays++;
      fates.delete(key);
    }
    return fates;
  };
  const settle = (fates: Map<string, Fate>): void => {
    for (const [key, fate] of fates) {
      if (fate === 'present') outcome.unsettled.push(key);
      else if (onSite.has(key)) drop(key, fate);
    }
  };

  const missing = await fatesOf(
    [...onSite].filter((key) => !listed.has(key) && !withheld.has(key)),
  );
  if (listed.size === 0 && !options.allowEmpty) refuseToEmpty(missing, since === undefined);
  settle(missing);

  const stale = [...listed.values()].filter(
    ({ key, stamp, updated }) =>
      !withheld.has(key) && (stamp !== store.stampOf(key) || updated >= (since ?? Infinity)),
  );
  const { undelivered, partial } = await fetchAll(adapter, store, stale, options);
  settle(await fatesOf(undelivered));
  // The cursor moves past any change to these that their stamps do not show.
  store.expire(outcome.unsettled);
  store.finish(started);
  return { ...outcome, partial };
}

async function confirmAll(
  adapter: Adapter,
  keys: string[],
  { progress }: LoopOptions,
): Promise<Map<string, Fate>> {
  const fates = new Map<string, Fate>();
  for (const batch of batchesOf(keys, 50)) {
    for (const [key, fate] of await adapter.confirm(batch)) fates.set(key, fate);
    progress(`checked ${fates.size.toLocaleString('en')} of ${plural(keys.length, 'missing bug')}`);
  }
  return fates;
}

/** Lost rights and a mistyped query both look as if every bug had gone. */
function refuseToEmpty(fates: Map<string, Fate>, isNewQuery: boolean): void {
  const gone = [...fates.values()].filter((fate) => fate !== 'present');
  if (gone.length < 2 || (!isNewQuery && gone.includes('unmatched'))) return;
  throw new InputError({
    message: `the query finds nothing, which would remove ${plural(gone.length, 'bug')}; they were kept`,
    hint: 'Check the query and the rights of the account. If they are really gone, set `allowEmpty: true` on this tracker.',
  });
}

async function fetchAll(
  adapter: Adapter,
  store: Store,
  bugs: Listed[],
  { progress }: LoopOptions,
): Promise<{ undelivered: string[]; partial: string[] }> {
  const partial: string[] = [];
  const awaited = new Map(bugs.map(({ key, stamp }) => [key, stamp]));
  store.expire([...awaited.keys()]);
  for await (const batch of adapter.fetch([...awaited.keys()])) {
    for (const { key, reply, lacksComments } of batch) {
      if (!awaited.has(key)) continue;
      store.put(
        adapter.referenceOf(key),
        reply,
        lacksComments ? undefined : awaited.get(key),
        adapter.now(),
      );
      if (lacksComments) partial.push(key);
      awaited.delete(key);
    }
    store.checkpoint();
    const done = bugs.length - awaited.size;
    progress(`fetched ${done.toLocaleString('en')} of ${plural(bugs.length, 'bug')}`);
  }
  return { undelivered: [...awaited.keys()], partial };
}
