import { InputError } from '../problems/diagnostic.ts';
import { plural } from '../text/plural.ts';
import type { Adapter, Fate, Listed, LookUpResult } from './adapter.ts';
import type { FolderStore } from './folder-store.ts';

/** Each run looks back this far, since a change can be listed late or share its second with another. */
const OVERLAP = 5 * 60_000;

/** Where edits leave no sign, each run fetches this share of the bugs again, up to a limit. */
const RECHECKED_SHARE = 0.1;
const MAX_RECHECKED = 1000;

export interface SyncResult {
  listed: number;
  /** Listed bugs that only the token can read. */
  withheld: number;
  /** The whole repository may not be published. */
  isPrivate?: boolean;
  /** Bugs on which the listing and the tracker's other answers disagree. */
  unsettled: string[];
  /** Bugs of which the tracker sent only some comments. */
  partial: string[];
  /** Pages that no query brought, whose bugs are public but outside the query. */
  strays: number;
}

export interface LoopOptions {
  allowEmpty?: boolean;
  /** Fetches the bugs that show no change too. */
  isFull?: boolean;
  progress: (line: string) => void;
}

/**
 * Brings a store up to date with a tracker. Each bug's stamp is kept with it, so a run may stop
 * anywhere and the next one fetches the rest.
 */
export async function syncTracker(
  adapter: Adapter,
  store: FolderStore,
  options: LoopOptions,
): Promise<SyncResult> {
  const { isPrivate } = await adapter.open();
  const started = adapter.now();
  const since = store.cursor === undefined ? undefined : store.cursor - OVERLAP;
  store.begin(started);

  const listed = new Map<string, Listed>();
  for await (const page of isPrivate ? [] : adapter.list(since)) {
    for (const bug of page) listed.set(bug.key, bug);
    options.progress(`listed ${plural(listed.size, 'bug')}`);
  }

  const onSite = new Set([...store.keys(), ...store.inheritedKeys(adapter.keyOf)]);
  const drop = (key: string, fate: Exclude<Fate, 'present'>): void =>
    store.drop(adapter.referenceOf(key), fate, adapter.now());

  const withheld = isPrivate ? onSite : await adapter.privateAmong([...listed.keys()], onSite);
  for (const key of withheld) if (onSite.has(key)) drop(key, 'hidden');

  const outcome: Omit<SyncResult, 'partial'> = {
    listed: listed.size,
    withheld: withheld.size,
    isPrivate,
    unsettled: [],
    strays: 0,
  };
  const isStray = ([key, fate]: LookUpResult): boolean =>
    fate === 'unmatched' && !store.isSynced(key);
  const settle = async (
    answers: Iterable<LookUpResult> | AsyncIterable<LookUpResult>,
  ): Promise<void> => {
    for await (const [key, fate] of answers) {
      if (fate === 'present') outcome.unsettled.push(key);
      else if (!onSite.has(key)) continue;
      else if (isStray([key, fate])) outcome.strays++;
      else drop(key, fate);
    }
  };

  const missing = [...onSite].filter((key) => !listed.has(key) && !withheld.has(key));
  if (listed.size === 0 && !options.allowEmpty) {
    const answers = await Array.fromAsync(confirmAll(adapter, missing, options));
    refuseToEmpty(
      answers.filter((answer) => !isStray(answer)),
      store.isNewQuery,
    );
    await settle(answers);
  } else await settle(confirmAll(adapter, missing, options));

  const { stale = [], current = [] } = Object.groupBy(
    [...listed.values()].filter(({ key }) => !withheld.has(key)),
    ({ key, stamp, updated }) =>
      options.isFull || stamp !== store.stampOf(key) || updated >= (since ?? Infinity)
        ? 'stale'
        : 'current',
  );
  const due = [...stale, ...(adapter.hasSilentEdits ? longestUnchecked(current, store) : [])];
  const { undelivered, partial } = await fetchAll(adapter, store, due, options);
  await settle(confirmAll(adapter, undelivered, options));
  if (adapter.releases)
    store.putReleases(isPrivate || listed.size === 0 ? [] : await adapter.releases());
  // Fetch these again next time, since the cursor is about to pass changes that we did not get.
  store.expire(outcome.unsettled);
  store.finish(started);
  return { ...outcome, partial };
}

function longestUnchecked(bugs: Listed[], store: FolderStore): Listed[] {
  return bugs
    .toSorted((a, b) => store.fetchedAt(a.key) - store.fetchedAt(b.key))
    .slice(0, Math.min(Math.ceil(bugs.length * RECHECKED_SHARE), MAX_RECHECKED));
}

async function* confirmAll(
  adapter: Adapter,
  keys: string[],
  { progress }: LoopOptions,
): AsyncGenerator<LookUpResult> {
  let done = 0;
  for await (const answer of adapter.confirm(keys)) {
    yield answer;
    progress(`checked ${(++done).toLocaleString('en')} of ${plural(keys.length, 'missing bug')}`);
  }
}

/** Stops rather than remove every bug: the cause is more likely lost rights or a mistyped query. */
function refuseToEmpty(answers: LookUpResult[], isNewQuery: boolean): void {
  const gone = answers.map(([, fate]) => fate).filter((fate) => fate !== 'present');
  if (gone.length < 2 || (!isNewQuery && gone.includes('unmatched'))) return;
  throw new InputError({
    message: `the query finds nothing, which would remove ${plural(gone.length, 'bug')}; they were kept`,
    hint: 'Check the query and the rights of the account. If they are really gone, set `allowEmpty: true` on this tracker.',
  });
}

async function fetchAll(
  adapter: Adapter,
  store: FolderStore,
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
