import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../problems/diagnostic.ts';
import { isEdited, isGenerated } from './checksum.ts';
import { keepFixes, readHistories, type StoredHistory, writeHistories } from './git-file.ts';
import { readHeader, type StoredPage } from './read.ts';
import { readReleases, writeReleases } from './releases-file.ts';
import type { Header } from '../bug/page.ts';
import type { Shipment } from '../bug/shipment.ts';
import { Restrictions } from '../privacy/restrictions.ts';
import { digestOf } from '../files/digest.ts';
import { isHidden } from '../files/list.ts';
import { displayPath } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

const RESTRICTIONS = 'restrictions.json';
const RELEASES = 'releases.json';
const GIT = 'git.json';
const DATA_FILES = [RESTRICTIONS, RELEASES, GIT];

/** This file is committed with the pages, but only `sync` reads and writes it. */
export const CLAIMS = 'synced.json';

const isPage = (name: string): boolean => name.endsWith('.mdx');

export interface Changes {
  added: number;
  changed: number;
  removed: number;
}

/** The contents of `content/bugs`. Changes stay in memory until the whole run has succeeded. */
export class PageStore {
  readonly restrictions: Restrictions;
  /** The frontmatter of pages written or read in this run, so that it is not parsed again. */
  readonly freshHeaders = new Map<string, Header | undefined>();
  shipments: Shipment[];
  #histories: StoredHistory[];
  readonly #shownFolder: string;
  readonly #saved = new Map<string, string>();
  readonly #files: Map<string, string>;
  readonly #pageDigests = new Map<string, string>();

  constructor(site: SiteFolder) {
    this.#shownFolder = displayPath(site.pages);
    const entries = fs.existsSync(site.pages)
      ? fs.readdirSync(site.pages, { withFileTypes: true })
      : [];
    for (const entry of entries.filter(({ name }) => !isHidden(name) && name !== CLAIMS)) {
      const text = entry.isFile() ? readText(path.join(site.pages, entry.name)) : '';
      if (isPage(entry.name) ? !isGenerated(text) : !DATA_FILES.includes(entry.name)) {
        throw new InputError({
          file: this.#display(entry.name),
          message: 'was not made by bugbook, but is in the folder of generated pages',
          hint: 'Move it away. Pages that people write belong in content/articles.',
        });
      }
      this.#saved.set(entry.name, text);
    }
    this.#files = new Map(this.#saved);
    const stored = this.#saved.get(RESTRICTIONS);
    this.restrictions =
      stored === undefined
        ? new Restrictions()
        : Restrictions.parse(stored, this.#display(RESTRICTIONS));
    const releases = this.#saved.get(RELEASES);
    this.shipments = releases === undefined ? [] : readReleases(releases, this.#display(RELEASES));
    const git = this.#saved.get(GIT);
    this.#histories = git === undefined ? [] : readHistories(git, this.#display(GIT));
  }

  /** A fix goes with its bug's page, whether or not the repository is read again. */
  get histories(): StoredHistory[] {
    return keepFixes(this.#histories, (id) => Boolean(this.get(id)) && !this.restrictions.has(id));
  }

  set histories(histories: StoredHistory[]) {
    this.#histories = histories;
  }

  #display(name: string): string {
    return this.#shownFolder + path.sep + name;
  }

  ids(): string[] {
    return [...this.#files.keys()]
      .filter(isPage)
      .map((name) => name.slice(0, -4))
      .toSorted();
  }

  fileOf(id: string): string {
    return this.#display(`${id}.mdx`);
  }

  get(id: string): string | undefined {
    return this.#files.get(`${id}.mdx`);
  }

  stored(id: string): StoredPage {
    return { text: this.get(id) ?? '', file: this.fileOf(id) };
  }

  /** A page as it was before this run. Its text is empty if there was none. */
  saved(id: string): StoredPage {
    return { text: this.#saved.get(`${id}.mdx`) ?? '', file: this.fileOf(id) };
  }

  /** The bugs whose saved page this run has changed or removed. */
  replacedIds(): string[] {
    return this.#differing()
      .filter((name) => isPage(name) && this.#saved.has(name))
      .map((name) => name.slice(0, -4));
  }

  /** Returns `undefined` for a damaged page, which import regenerates or render reports. */
  header(id: string): Header | undefined {
    if (this.get(id) !== undefined && !this.freshHeaders.get(id)) {
      try {
        this.freshHeaders.set(id, readHeader(this.stored(id)));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    return this.freshHeaders.get(id);
  }

  digestOf(id: string): string {
    let digest = this.#pageDigests.get(id);
    if (!digest) this.#pageDigests.set(id, (digest = digestOf(this.get(id) ?? '')));
    return digest;
  }

  isEdited(id: string): boolean {
    const text = this.get(id);
    return text !== undefined && isEdited(text);
  }

  /** Sets a page or, without one, removes it. */
  put(id: string, page: { text: string; header?: Header } | undefined): void {
    if (page) this.#files.set(`${id}.mdx`, page.text);
    else this.#files.delete(`${id}.mdx`);
    this.freshHeaders.set(id, page?.header);
    this.#pageDigests.delete(id);
  }

  /** Whether there are or were pages, so that an empty site is a result and not a mistake. */
  get hasHeldPages(): boolean {
    return this.#saved.size > 0 || !this.restrictions.isEmpty;
  }

  #updateDataFiles(): void {
    if (!this.restrictions.isEmpty || this.#saved.has(RESTRICTIONS))
      this.#files.set(RESTRICTIONS, this.restrictions.toString());
    if (this.shipments.length > 0) this.#files.set(RELEASES, writeReleases(this.shipments));
    else this.#files.delete(RELEASES);
    if (this.#histories.length > 0) this.#files.set(GIT, writeHistories(this.histories));
    else this.#files.delete(GIT);
  }

  digest(): string {
    this.#updateDataFiles();
    const pages = this.ids().map((id) => id + this.digestOf(id));
    return digestOf([...pages, ...DATA_FILES.map((name) => this.#files.get(name))].join());
  }

  #differing(): string[] {
    // Restrictions come first, so that a run cut short has already remembered them.
    const names = new Set([RESTRICTIONS, ...this.#saved.keys(), ...this.#files.keys()]);
    return [...names].filter((name) => this.#saved.get(name) !== this.#files.get(name));
  }

  get isChanged(): boolean {
    return this.#differing().length > 0;
  }

  changes(): Changes {
    const pages = this.#differing().filter(isPage);
    const added = pages.filter((name) => !this.#saved.has(name)).length;
    const removed = pages.filter((name) => !this.#files.has(name)).length;
    return { added, changed: pages.length - added - removed, removed };
  }

  /** The files that differ from those on disk. One without `text` is to be deleted. */
  changedFiles(): { name: string; text?: string; wasEdited: boolean }[] {
    this.#updateDataFiles();
    return this.#differing().map((name) => {
      const saved = this.#saved.get(name);
      const wasEdited = saved !== undefined && isPage(name) && isEdited(saved);
      return { name, text: this.#files.get(name), wasEdited };
    });
  }
}
