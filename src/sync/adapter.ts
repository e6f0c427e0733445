import type { Reference } from '../bug/reference.ts';
import type { TrackerSettings } from '../settings/trackers.ts';

export type SyncTarget = Pick<TrackerSettings, 'type' | 'url' | 'query'>;

/** What `trackers/NAME/sync/index.ts` exports as `connector`. */
export interface Connector {
  /** `announce` tells the user of a wait as it begins. */
  createAdapter(settings: TrackerSettings, announce: (line: string) => void): Adapter;
  /** What to fetch for an address copied from a browser, if it is this tracker's. */
  parseAddress(address: URL): SyncTarget | undefined;
  /**
   * For a tracker whose paths look like anyone's: the hosts that are surely its own.
   * On any other host, it is asked last.
   */
  host?: RegExp;
  /** The API's address for a configured `url`, where the two may differ. */
  apiUrl?(url: string): string;
}

/** A bug as a search lists it, before it is fetched. */
export interface Listed {
  key: string;
  /** When it last changed, in epoch milliseconds. */
  updated: number;
  /** Differs whenever the bug has to be fetched again. */
  stamp: string;
}

/**
 * What became of a bug that the listing lacks. `deleted` includes one that has moved to another
 * key, and `present` one whose absence the tracker does not confirm.
 */
export type Fate = 'present' | 'unmatched' | 'deleted' | 'hidden';

export type LookUpResult = [key: string, fate: Fate];

export interface Fetched {
  key: string;
  /** The bug with all its comments, in a shape that the readers know. */
  reply: object;
  /** The tracker counts more comments than it sent. */
  lacksComments?: boolean;
}

/** What differs between trackers. Each step throws unless the tracker gave a real answer. */
export interface Adapter {
  /** A comment can change without any sign in the listing. */
  hasSilentEdits?: boolean;
  /** Checks the login. `isPrivate` says that nothing here may be published. */
  open(): Promise<{ isPrivate?: boolean }>;
  /** The tracker's clock as of its last reply, in epoch milliseconds. */
  now(): number;
  /** Every bug that matches the query, page by page. */
  list(since: number | undefined): AsyncIterable<Listed[]>;
  /**
   * Which listed bugs may not be published. It must throw rather than guess about one that is
   * `onSite`.
   */
  privateAmong(keys: string[], onSite: Set<string>): Promise<Set<string>>;
  /** Gives each answer as soon as it is certain, so that a run that fails keeps it. */
  confirm(keys: string[]): AsyncIterable<LookUpResult>;
  /** Leaves out a listed bug that has vanished since. */
  fetch(keys: string[]): AsyncIterable<Fetched[]>;
  /** The product's published releases, in a shape that the readers know. */
  releases?(): Promise<object[]>;
  /** The key of a page's bug, if this query could have brought it. Call it after `list`. */
  keyOf(reference: Reference): string | undefined;
  referenceOf(key: string): Reference;
}

export function batchesOf<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
