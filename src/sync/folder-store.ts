import fs from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { isDeepStrictEqual } from 'node:util';
import { FORMAT_VERSION } from '../schema/format-version.ts';
import { idOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import type { Tombstone } from '../readers/tombstone.ts';
import type { Adapter, Fate } from './adapter.ts';
import { isHidden } from '../files/list.ts';
import type { Changes } from '../store/page-store.ts';
import type { QueryState } from './claims.ts';
import {
  type SyncedQuery,
  subjectSchema,
  type SyncState,
  writeState,
  writeWhole,
} from './state.ts';
import { askAlike, type SyncedFolder } from './sources.ts';

const CHECKPOINT_INTERVAL = 2000;

const replyName = (key: string): string => `${encodeURIComponent(key)}.json`;
const tombstoneName = (key: string): string => `${encodeURIComponent(key)}.gone.json`;
const returnName = (key: string): string => `${encodeURIComponent(key)}.back.json`;

const namesIn = (folder: string): string[] =>
  fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => !isHidden(name)) : [];

const markOf = (
  tombstone: Tombstone['tombstone'],
  reference: Reference,
  now: number,
): Tombstone => ({
  formatVersion: FORMAT_VERSION,
  tombstone,
  reference,
  confirmed: new Date(now).toISOString().replace(/\.\d+/, ''),
});

export interface Surroundings {
  isOneOff: boolean;
  /** The folders of other queries whose bugs go to the same pages. */
  neighbours: SyncedFolder[];
  /** The bugs that have a page. */
  pages: () => Reference[];
  standing: QueryState;
  isRestricted: (reference: Reference) => boolean;
}

/**
 * One query's folder: a file for each bug, or a tombstone once it is gone. Times are the tracker's,
 * in epoch milliseconds.
 */
export class FolderStore {
  readonly changes: Changes = { added: 0, changed: 0, removed: 0 };
  /** The query is new or has changed, so it may be mistyped. */
  readonly isNewQuery: boolean;
  readonly #folder: string;
  readonly #state: SyncState;
  readonly #surroundings: Surroundings;
  #savedAt: number | undefined;
  #neighboursByFile: Map<string, { folder: SyncedFolder }[]> | undefined;

  constructor(
    { path: folder, state }: SyncedFolder,
    subject: SyncedQuery,
    surroundings: Surroundings,
  ) {
    const isSame =
      askAlike(subject, state?.subject) && subject.publishPrivate === state?.subject.publishPrivate;
    this.#folder = folder;
    this.#surroundings = surroundings;
    this.#state = {
      formatVersion: FORMAT_VERSION,
      subject: subjectSchema.parse(subject),
      isOneOff: surroundings.isOneOff,
      hasFinished: state?.hasFinished ?? false,
      cursor: isSame ? state?.cursor : undefined,
      stamps: (isSame && state?.stamps) || {},
      fetched: (isSame && state?.fetched) || {},
    };
    this.isNewQuery = state ? !isSame : !surroundings.standing.isKnown;
  }

  /** When this query's last complete run began or, if none has completed, when its first run did. */
  get cursor(): number | undefined {
    return this.#state.cursor === undefined ? undefined : Date.parse(this.#state.cursor);
  }

  /** Whether it has ever held a bug. */
  get isUsed(): boolean {
    return namesIn(this.#folder).length > 0;
  }

  begin(now: number): void {
    this.#state.cursor ??= new Date(now).toISOString();
  }

  #file(name: string): string {
    return path.join(this.#folder, name);
  }

  /** Trackers are synced one at a time, so one listing of the other folders serves the whole run. */
  #neighboursWith(name: string): SyncedFolder[] {
    this.#neighboursByFile ??= Map.groupBy(
      this.#surroundings.neighbours.flatMap((folder) =>
        namesIn(folder.path).map((file) => ({ folder, file })),
      ),
      ({ file }) => file,
    );
    return this.#neighboursByFile.get(name)?.map(({ folder }) => folder) ?? [];
  }

  keys(): string[] {
    return namesIn(this.#folder)
      .filter((name) => /\d\.json$/.test(name))
      .map((name) => unescape(name.slice(0, -'.json'.length)));
  }

  /** Bugs with a page but no stored reply, as after a lost cache. Only a first run has any. */
  inheritedKeys(keyOf: Adapter['keyOf']): string[] {
    const { isOneOff, pages, standing } = this.#surroundings;
    if (isOneOff || this.#state.hasFinished) return [];
    return pages()
      .flatMap((page) => keyOf(page) ?? (this.isSynced(page.key) ? page.key : []))
      .filter(
        (key) =>
          // Skip a page that belongs to another query, or that an interrupted run already dropped.
          !standing.others.has(this.#pageIdOf(key)) &&
          this.#neighboursWith(replyName(key)).length === 0 &&
          !fs.existsSync(this.#file(tombstoneName(key))),
      );
  }

  #pageIdOf(key: string): string {
    const { type, prefix } = this.#state.subject;
    return idOf({ tracker: type, key }, prefix);
  }

  pageIds(): string[] {
    return this.keys().map((key) => this.#pageIdOf(key));
  }

  /** Whether a query brought the bug. If not, its page may have come from an export. */
  isSynced(key: string): boolean {
    return (
      this.#surroundings.standing.own.has(this.#pageIdOf(key)) ||
      fs.existsSync(this.#file(replyName(key)))
    );
  }

  fetchedAt(key: string): number {
    return this.#state.fetched[key] ?? 0;
  }

  stampOf(key: string): string | undefined {
    return fs.existsSync(this.#file(replyName(key))) ? this.#state.stamps[key] : undefined;
  }

  /** Forgets these bugs' stamps, so that the next run fetches them. */
  expire(keys: string[]): void {
    for (const key of keys) delete this.#state.stamps[key];
  }

  /** Stores a reply. Without a stamp, the next run fetches the bug again. */
  put(reference: Reference, reply: object, stamp: string | undefined, now: number): void {
    const { key } = reference;
    const file = this.#file(replyName(key));
    if (this.#savedAt === undefined) this.#save();
    const isNew = !fs.existsSync(file);
    if (isNew && this.#surroundings.isRestricted(reference))
      writeWhole(this.#file(returnName(key)), markOf('returned', reference, now));
    if (isNew || !holdsSame(file, reply)) {
      writeWhole(file, reply);
      this.changes[isNew ? 'added' : 'changed']++;
    }
    // Delete the bug's tombstones in every folder. They are dated later, so any one would hide it.
    const tombstone = tombstoneName(key);
    for (const folder of [
      this.#folder,
      ...this.#neighboursWith(tombstone).map((each) => each.path),
    ])
      fs.rmSync(path.join(folder, tombstone), { force: true });
    if (stamp) this.#state.stamps[key] = stamp;
    this.#state.fetched[key] = now;
  }

  drop(reference: Reference, fate: Exclude<Fate, 'present'>, now: number): void {
    const { key } = reference;
    if (this.#savedAt === undefined) this.#save();
    const holders = this.#neighboursWith(replyName(key));
    // Another query may still find the bug, or have the right to publish it.
    const keeps = ({ tracker, state }: SyncedFolder): boolean =>
      fate === 'unmatched'
        ? Boolean(tracker ?? state?.isOneOff)
        : fate === 'hidden' && Boolean(tracker?.publishPrivate);
    if (!holders.some(keeps)) {
      writeWhole(
        this.#file(tombstoneName(key)),
        markOf(fate === 'hidden' ? 'hidden' : 'removed', reference, now),
      );
      // Nothing else would clear the copy in a folder that is no longer synced.
      for (const { path: folder, tracker } of holders)
        if (!tracker) fs.rmSync(path.join(folder, replyName(key)));
    }
    for (const name of [returnName(key), replyName(key)])
      fs.rmSync(this.#file(name), { force: true });
    delete this.#state.stamps[key];
    delete this.#state.fetched[key];
    this.changes.removed++;
  }

  putReleases(releases: object[]): void {
    const file = this.#file('releases.json');
    if (releases.length === 0) return fs.rmSync(file, { force: true });
    if (this.#savedAt === undefined) this.#save();
    if (!fs.existsSync(file) || !holdsSame(file, releases)) writeWhole(file, releases);
  }

  checkpoint(): void {
    if (Date.now() - (this.#savedAt ?? 0) >= CHECKPOINT_INTERVAL) this.#save();
  }

  finish(cursor: number): void {
    Object.assign(this.#state, { cursor: new Date(cursor).toISOString(), hasFinished: true });
    this.#save();
  }

  /** Keeps the progress of a run that failed. One that changed nothing leaves no trace. */
  abandon(): void {
    if (this.#savedAt !== undefined) this.#save();
  }

  #save(): void {
    fs.mkdirSync(this.#folder, { recursive: true });
    writeState(this.#folder, this.#state);
    this.#savedAt = Date.now();
  }
}

/** Compares values and not text, since a tracker may order its JSON keys at random. */
function holdsSame(file: string, reply: object): boolean {
  try {
    return isDeepStrictEqual(
      JSON.parse(fs.readFileSync(file, 'utf8')),
      JSON.parse(JSON.stringify(reply)),
    );
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}
