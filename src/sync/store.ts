import type { Reference } from '../bug/reference.ts';
import type { Adapter, Fate } from './adapter.ts';

/** Where the replies to one query are kept between runs. Times are the tracker's, in epoch milliseconds. */
export interface Store {
  /** When this query's last complete run began or, if none has completed, when its first run did. */
  readonly cursor: number | undefined;
  /** The query is new or has changed, so it may be mistyped. */
  readonly isNewQuery: boolean;
  begin(now: number): void;
  /** The bugs that it holds. */
  keys(): string[];
  /** Bugs with a page but no stored reply, as after a lost cache. Only a first run has any. */
  inheritedKeys(keyOf: Adapter['keyOf']): string[];
  /** Whether a query brought the bug. If not, its page may have come from an export. */
  isSynced(key: string): boolean;
  /** When the bug was last fetched, or 0 if that is not known. */
  fetchedAt(key: string): number;
  stampOf(key: string): string | undefined;
  /** Forgets these bugs' stamps, so that the next run fetches them. */
  expire(keys: string[]): void;
  /** Stores a reply. Without a stamp, the next run fetches the bug again. */
  put(reference: Reference, reply: object, stamp: string | undefined, now: number): void;
  drop(reference: Reference, fate: Exclude<Fate, 'present'>, now: number): void;
  putReleases(releases: object[]): void;
  checkpoint(): void;
  finish(cursor: number): void;
}
