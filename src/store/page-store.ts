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
import { digestOf, FileDigests } from '../files/digest.ts';
import { isHidden } from '../files/list.ts';
import { displayPath } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

const RESTRICTIONS = 'restrictions.json';
const RELEASES = 'releases.json';
export const GIT = 'git.json';
const DATA_FILES = [RESTRICTIONS, RELEASES, GIT];

/** This file is committed with the pages, but only `sync` reads and writes it. */
export const CLAIMS = 'synced.json';

const isPage = (name: string): boolean => name.endsWith('.mdx');

export interface Changes {
  added: number;
  changed: number;
  removed: number;
}

/** What earlier runs found out, which spares this one the reading of unchanged pages. */
export interface StoreMemory {
  digests: FileDigests;
  /** Frontmatter as JSON, by the digest of its page. */
  headers: () => Map<string, string>;
}

/** The contents of `content/bugs`. Changes stay in memory until the whole run has succeeded. */
export class PageStore {
  readonly restrictions: Restrictions;
  shipments: Shipment[];
  #histories: StoredHistory[];
  readonly #folder: string;
  readonly #shownFolder: string;
  readonly #memory: StoreMemory;
  readonly #savedData = new Map<string, string>();
  /** The digests of the pages on disk, and of the pages as they now stand, by id. */
  readonly #savedDigests = new Map<string, string>();
  readonly #digests: Map<string, string>;
  /** The pages that differ from the saved ones. Only these are held in memory, until they are written. */
  readonly #newTexts = new Map<string, string | { file: string }>();
  readonly #headers = new Map<string, Header>();
  #rememberedHeaders: Map<string, string> | undefined;

  constructor(site: SiteFolder, memory?: StoreMemory) {
    this.#folder = site.pages + path.sep;
    this.#shownFolder = displayPath(site.pages) + path.sep;
    this.#memory = memory ?? { digests: new FileDigests(), headers: () => new Map() };
    const entries = fs.existsSync(site.pages)
      ? fs.readdirSync(site.pages, { withFileTypes: true })
      : [];
    for (const entry of entries)
      if (!isHidden(entry.name) && entry.name !== CLAIMS) this.#add(entry);
    this.#digests = new Map(this.#savedDigests);
    const stored = this.#savedData.get(RESTRICTIONS);
    this.restrictions =
      stored === undefined
        ? new Restrictions()
        : Restrictions.parse(stored, this.#shownFolder + RESTRICTIONS);
    const releases = this.#savedData.get(RELEASES);
    this.shipments =
      releases === undefined ? [] : readReleases(releases, this.#shownFolder + RELEASES);
    const git = this.#savedData.get(GIT);
    this.#histories = git === undefined ? [] : readHistories(git, this.#shownFolder + GIT);
  }

  #add(entry: fs.Dirent): void {
    const { name } = entry;
    const file = this.#folder + name;
    const read = (): string => (entry.isFile() ? readText(file) : '');
    const digestOfPage = (): string => {
      const text = read();
      return isGenerated(text) ? digestOf(text) : this.#refuse(name);
    };
    if (DATA_FILES.includes(name)) this.#savedData.set(name, read());
    else if (!isPage(name) || !entry.isFile()) this.#refuse(name);
    else this.#savedDigests.set(name.slice(0, -4), this.#memory.digests.of(file, digestOfPage));
  }

  #refuse(name: string): never {
    throw new InputError({
      file: this.#shownFolder + name,
      message: 'was not made by bugbook, but is in the folder of generated pages',
      hint: 'Move it away. Pages that people write belong in content/articles.',
    });
  }

  /** A fix goes with its bug's page, whether or not the repository is read again. */
  get histories(): StoredHistory[] {
    return keepFixes(this.#histories, (id) => this.has(id) && !this.restrictions.has(id));
  }

  set histories(histories: StoredHistory[]) {
    this.#histories = histories;
  }

  ids(): string[] {
    return [...this.#digests.keys()].toSorted();
  }

  has(id: string): boolean {
    return this.#digests.has(id);
  }

  digestOf(id: string): string | undefined {
    return this.#digests.get(id);
  }

  fileOf(id: string): string {
    return `${this.#shownFolder}${id}.mdx`;
  }

  /** A page as it now stands. Its text is empty if there is none. */
  stored(id: string): StoredPage {
    if (this.has(id) && !this.#newTexts.has(id)) return this.saved(id);
    const held = this.#newTexts.get(id) ?? '';
    return { text: typeof held === 'string' ? held : readText(held.file), file: this.fileOf(id) };
  }

  /** The same, as it was before this run. */
  saved(id: string): StoredPage {
    const text = this.#savedDigests.has(id) ? readText(`${this.#folder}${id}.mdx`) : '';
    return { text, file: this.fileOf(id) };
  }

  /** The bugs whose saved page this run has changed or removed. */
  replacedIds(): string[] {
    return [...this.#savedDigests.keys()].filter(
      (id) => this.#newTexts.has(id) || !this.#digests.has(id),
    );
  }

  #rememberedHeader(digest: string): string | undefined {
    return (this.#rememberedHeaders ??= this.#memory.headers()).get(digest);
  }

  /** A page's frontmatter, if this run or an earlier one has parsed it. */
  knownHeader(id: string): Header | undefined {
    const json =
      this.has(id) && !this.#headers.has(id) && this.#rememberedHeader(this.digestOf(id) ?? '');
    if (json) this.learnHeader(id, JSON.parse(json));
    return this.#headers.get(id);
  }

  learnHeader(id: string, header: Header): void {
    this.#headers.set(id, header);
  }

  /** Returns `undefined` for a damaged page, which import regenerates or render reports. */
  header(id: string): Header | undefined {
    try {
      if (this.has(id) && !this.knownHeader(id)) this.learnHeader(id, readHeader(this.stored(id)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    return this.#headers.get(id);
  }

  /** The `headers` for the next run's memory, unless this run had no use for any. */
  headersToRemember(): Map<string, string> | undefined {
    if (this.#headers.size === 0) return undefined;
    const headers = new Map<string, string>();
    for (const [id, digest] of this.#digests) {
      const json = this.#rememberedHeader(digest) ?? JSON.stringify(this.#headers.get(id));
      if (json) headers.set(digest, json);
    }
    return headers;
  }

  /** Sets a page or, without one, removes it. */
  put(id: string, page: { text: string; header?: Header } | undefined): void {
    for (const map of [this.#digests, this.#newTexts, this.#headers]) map.delete(id);
    if (!page) return;
    this.#digests.set(id, digestOf(page.text));
    if (this.digestOf(id) !== this.#savedDigests.get(id)) this.#newTexts.set(id, page.text);
    if (page.header) this.learnHeader(id, page.header);
  }

  /** Whether there are or were pages, so that an empty site is a result and not a mistake. */
  get hasHeldPages(): boolean {
    return this.#savedDigests.size + this.#savedData.size > 0 || !this.restrictions.isEmpty;
  }

  /** Restrictions come first, so that a run cut short has already remembered them. */
  #dataFiles(): { name: string; text?: string }[] {
    const hasRestrictions = !this.restrictions.isEmpty || this.#savedData.has(RESTRICTIONS);
    return [
      { name: RESTRICTIONS, text: hasRestrictions ? this.restrictions.toString() : undefined },
      { name: RELEASES, text: this.shipments[0] && writeReleases(this.shipments) },
      { name: GIT, text: this.#histories[0] && writeHistories(this.histories) },
    ];
  }

  digest(): string {
    const pages = this.ids().map((id) => id + this.digestOf(id));
    return digestOf([...pages, ...this.#dataFiles().map(({ text }) => text)].join());
  }

  changes(): Changes {
    const replaced = this.replacedIds();
    const changed = replaced.filter((id) => this.has(id)).length;
    return { added: this.#newTexts.size - changed, changed, removed: replaced.length - changed };
  }

  /** Writes the files that differ from the saved ones to a new folder, and lists all the differences. */
  writeChanges(folder: string): { name: string; isRemoved: boolean; wasEdited?: boolean }[] {
    fs.mkdirSync(folder);
    const data = this.#dataFiles().filter(({ name, text }) => text !== this.#savedData.get(name));
    for (const { name, text } of data) if (text) fs.writeFileSync(path.join(folder, name), text);
    for (const id of this.#newTexts.keys()) {
      const file = path.join(folder, `${id}.mdx`);
      fs.writeFileSync(file, this.stored(id).text);
      this.#newTexts.set(id, { file });
    }
    return [
      ...data.map(({ name, text }) => ({ name, isRemoved: !text })),
      ...[...new Set([...this.replacedIds(), ...this.#newTexts.keys()])].map((id) => ({
        name: `${id}.mdx`,
        isRemoved: !this.has(id),
        wasEdited: this.#savedDigests.has(id) && isEdited(this.saved(id).text),
      })),
    ];
  }

  /** Once the changed pages are in place, spares the next run the reading of them. */
  rememberWritten(): void {
    for (const id of this.#newTexts.keys())
      this.#memory.digests.of(`${this.#folder}${id}.mdx`, () => this.digestOf(id) as string);
  }
}
