import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { conditionsOf } from './conditions.ts';
import type { SiteFolder } from './site-folder.ts';

type Table = 'headers' | 'texts';

const SEAL_BYTES = 32;

/**
 * What the last render worked out from each page, by the digest of that page. It is replaced or
 * dropped whenever the pages change, so it holds no text that they do not.
 */
export class Cache {
  readonly #site: SiteFolder;
  readonly #saved: string;
  readonly #staged: string;
  #conditions: string | undefined;

  constructor(site: SiteFolder) {
    this.#site = site;
    this.#saved = path.join(site.private, 'cache');
    this.#staged = path.join(site.work, 'cache');
  }

  /** Damaged content breaks the seal, and so do other settings and another version of the tool. */
  #sealOf(content: Buffer): Buffer {
    this.#conditions ??= conditionsOf(this.#site);
    return createHash('sha256').update(this.#conditions).update(content).digest();
  }

  read<Value>(table: Table): Map<string, Value> {
    const file = path.join(this.#saved, table);
    if (!fs.existsSync(file)) return new Map();
    const bytes = fs.readFileSync(file);
    const [seal, content] = [bytes.subarray(0, SEAL_BYTES), bytes.subarray(SEAL_BYTES)];
    return seal.equals(this.#sealOf(content)) ? deserialize(content) : new Map();
  }

  /** Only a run that holds the work folder may write. */
  write(table: Table, values: Map<string, unknown>): void {
    const [file, content] = [path.join(this.#staged, table), serialize(values)];
    fs.mkdirSync(this.#staged, { recursive: true });
    fs.writeFileSync(file, this.#sealOf(content));
    fs.appendFileSync(file, content);
  }

  drop(): void {
    fs.rmSync(this.#saved, { recursive: true, force: true });
  }

  /** Puts what this run wrote in the place of what it read. */
  commit(): void {
    this.drop();
    fs.renameSync(this.#staged, this.#saved);
  }
}
