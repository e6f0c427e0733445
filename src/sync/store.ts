import type { Reference } from '../model/reference.ts';
import type { Adapter, Fate } from './adapter.ts';

/** Where the replies to one query are kept between runs. Times are the tracker's, in epoch milliseconds. */
export interface Store {
  /** When the last whole run of this query began; until there is one, when its first run did. */
  readonly cursor: number | undefined;
  begin(now: number): void;
  /** The bugs that it holds. */
  keys(): string[];
  /** Bugs with a page but no stored reply, as after a lost cache. Only a first run has any. */
  inheritedKeys(keyOf: Adapter['keyOf']): string[];
  stampOf(key: string): string | undefined;
  /** Forgets these stamps, so that the bugs are due until they have been fetched. */
  expire(keys: string[]): void;
  /** Without a stamp, the bug stays due. */
  put(reference: Reference, reply: object, stamp: string | undefined, now: number): void;
  drop(reference: Reference, fate: Exclude<Fate, 'present'>, now: number): void;
  checkpoint(): void;
  finish(cursor: number): void;
}
