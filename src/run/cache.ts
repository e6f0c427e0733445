import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { digestOf, digestOfFiles } from '../files/digest.ts';
import { filesAt, filesIfAny } from '../files/list.ts';
import { packageRoot } from '../files/paths.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

const WITHOUT_TEXT = ['import', 'pages', 'dist'] as const;

/**
 * One kind of cached work. Only the tables under `text/` may hold a bug's text, and they are
 * deleted whenever the stored pages change, so the cache never holds what has been withheld.
 */
type Table = (typeof WITHOUT_TEXT)[number] | `text/${string}`;

const SEAL_BYTES = 32;

/** The key of a piece of work: a digest of everything that it is made from. */
export const cacheKey = (...sources: unknown[]): string => digestOf(JSON.stringify(sources));

/** Whatever is kept in this folder is deleted when the stored pages change. */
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

interface Work<Item, Value> {
  items: Item[];
  keyOf: (item: Item) => string;
  compute: (missing: Item[]) => Promise<Value[]>;
  /** For a value that also depends on something that is not known until it is computed. */
  isCurrent?: (value: Value, item: Item) => boolean;
}

/** The results of earlier runs, by key. A table keeps only what its last run used. */
export class Cache {
  readonly #site: SiteFolder;
  readonly #saved: string;
  readonly #staged: string | undefined;
  #conditions: string | undefined;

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

  /** Gives each item's value by its key, in order, and computes only those that are not cached. */
  async reuse<Item, Value>(
    table: Table,
    { items, keyOf, compute, isCurrent = () => true }: Work<Item, Value>,
  ): Promise<Map<string, Value>> {
    const cached = this.read<Value>(table);
    const slots = items.map((item) => {
      const key = keyOf(item);
      return { item, key, value: cached.get(key) };
    });
    const missing = slots.filter(({ item, value }) => !value || !isCurrent(value, item));
    const computed = await compute(missing.map(({ item }) => item));
    for (const [index, slot] of missing.entries()) slot.value = computed[index];
    const values = new Map(slots.map(({ key, value }) => [key, value as Value]));
    this.write(table, values);
    return values;
  }

  /** Keeps only what is known to hold no text, so that an earlier release's cache goes too. */
  dropText(): void {
    const names = fs.existsSync(this.#saved) ? fs.readdirSync(this.#saved) : [];
    for (const name of names.filter((each) => !WITHOUT_TEXT.some((table) => table === each)))
      fs.rmSync(path.join(this.#saved, name), { recursive: true, force: true });
  }

  save(): void {
    if (!this.#staged) return;
    for (const file of filesIfAny(this.#staged)) {
      const target = path.join(this.#saved, path.relative(this.#staged, file));
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.renameSync(file, target);
    }
  }
}
