import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { digestOf, digestOfFiles, stateOf } from '../files/digest.ts';
import { filesAt, filesIfAny } from '../files/list.ts';
import { packageRoot } from '../files/paths.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { discard } from './swap.ts';

const WITHOUT_TEXT = ['files', 'import', 'exports', 'pages', 'parts', 'dist', 'built'] as const;

/**
 * One kind of cached work. Only what is under `text/` may hold a bug's text, and that is deleted when
 * the pages that it came from change, so the cache never holds what has been withheld.
 */
type Table = (typeof WITHOUT_TEXT)[number] | `text/${string}`;

const PARTS = 'text/parts';

const SEAL_BYTES = 32;

/** The key of a piece of work: a digest of everything that it is made from. */
export const cacheKey = (...sources: unknown[]): string => digestOf(JSON.stringify(sources));

/** Whatever is kept in this folder is deleted when any stored page changes. */
export const cachedTextFolder = (site: SiteFolder): string => path.join(site.private, 'cache/text');

let knownToolVersion: string[] | undefined;

/** Changes with Node, and with any change to bugbook itself. */
export const toolVersion = (): string[] => (knownToolVersion ??= readToolVersion());

function readToolVersion(): string[] {
  const code = filesAt(path.dirname(import.meta.dirname)).filter(
    (file) => !/\.test\.|[\\/]testing[\\/]/.test(file),
  );
  const manifests = ['package.json', 'package-lock.json']
    .map((name) => path.join(packageRoot, name))
    .filter((file) => fs.existsSync(file));
  return [process.version, digestOfFiles([...code, ...manifests])];
}

/** A result that is too large for a table, and so is kept as a folder of files. */
interface Part {
  /** The digests of the pages that it was made from. */
  pages: string[];
  /** By the file's name. */
  states: Record<string, string | undefined>;
}

/** The results of earlier runs, by key. A table keeps only what its last run used. */
export class Cache {
  readonly #site: SiteFolder;
  readonly #saved: string;
  readonly #staged: string | undefined;
  #conditions: string | undefined;
  #savedParts: Map<string, Part> | undefined;
  /** Those that this run has used, if it has used any. */
  #parts: Map<string, Part> | undefined;

  /** Only a run that holds the site's lock may write. */
  constructor(site: SiteFolder, isWritable: boolean) {
    this.#site = site;
    this.#saved = path.dirname(cachedTextFolder(site));
    this.#staged = isWritable ? path.join(site.work, 'cache') : undefined;
  }

  /** A table is ignored if it is damaged, or was written with other settings or another bugbook. */
  #seal(content: Buffer): Buffer {
    this.#conditions ??= cacheKey(this.#site.settings, this.#site.root, toolVersion());
    return createHash('sha256').update(this.#conditions).update(content).digest();
  }

  read<Value>(table: Table): Map<string, Value> {
    const file = path.join(this.#saved, table);
    if (!fs.existsSync(file)) return new Map();
    const bytes = fs.readFileSync(file);
    const [seal, content] = [bytes.subarray(0, SEAL_BYTES), bytes.subarray(SEAL_BYTES)];
    return seal.equals(this.#seal(content)) ? deserialize(content) : new Map();
  }

  /** The new table takes the place of the old one at `save`. */
  write(table: Table, entries: Iterable<[key: string, value: unknown]>): void {
    if (!this.#staged) return;
    const [file, content] = [path.join(this.#staged, table), serialize(new Map(entries))];
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, this.#seal(content));
    fs.appendFileSync(file, content);
  }

  /** For what is known only once a run has made its changes. A full disk must not fail the run then. */
  writeNow(table: Table, entries: Iterable<[key: string, value: unknown]>): void {
    if (!this.#staged) return;
    try {
      this.write(table, entries);
      fs.renameSync(path.join(this.#staged, table), path.join(this.#saved, table));
    } catch {
      // The next run is only slower.
    }
  }

  #savedPart(key: string): Part | undefined {
    return (this.#savedParts ??= this.read<Part>('parts')).get(key);
  }

  /** The folder of a part, if it is as an earlier run left it. */
  findPart(key: string): string | undefined {
    const folder = path.join(this.#saved, PARTS, key);
    const states = Object.entries(this.#savedPart(key)?.states ?? {});
    const isSound = states.every(([name, state]) => stateOf(path.join(folder, name)) === state);
    return states.length > 0 && isSound ? folder : undefined;
  }

  /** Where to make a part. */
  folderForPart(key: string): string {
    return this.#staged ? path.join(this.#saved, PARTS, key) : path.join(this.#site.work, key);
  }

  /** Keeps these parts and no others. Each has the digests of the pages that it was made from. */
  keepParts(parts: { key: string; pages: string[] }[]): void {
    if (!this.#staged) return;
    this.#parts = new Map(
      parts.map(({ key, pages }) => {
        const folder = this.folderForPart(key);
        const states = fs
          .readdirSync(folder)
          .map((name) => [name, stateOf(path.join(folder, name))]);
        return [key, { pages, states: Object.fromEntries(states) }];
      }),
    );
    this.write('parts', this.#parts);
  }

  #dropAllBut(folder: string, isKept: (name: string) => boolean): void {
    const parent = path.join(this.#saved, folder);
    for (const name of fs.existsSync(parent) ? fs.readdirSync(parent) : [])
      if (!isKept(name)) discard(this.#site, path.join(parent, name));
  }

  /** Deletes all text but that of some pages, and whatever an earlier release cached. */
  dropText(keptPages: Set<string>): void {
    this.#dropAllBut('.', (name) => [...WITHOUT_TEXT, 'text'].includes(name));
    this.#dropAllBut('text', (name) => `text/${name}` === PARTS);
    this.#dropAllBut(PARTS, (key) => {
      const part = this.#parts?.get(key) ?? this.#savedPart(key);
      return part?.pages.every((digest) => keptPages.has(digest)) ?? false;
    });
  }

  save(): void {
    if (!this.#staged) return;
    for (const file of filesIfAny(this.#staged)) {
      const target = path.join(this.#saved, path.relative(this.#staged, file));
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.renameSync(file, target);
    }
    if (this.#parts) this.#dropAllBut(PARTS, (key) => this.#parts?.has(key) === true);
  }
}
