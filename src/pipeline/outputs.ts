import path from 'node:path';
import { digestOf } from './digest.ts';

/** By a path in the site: the digest of all that it was made from. */
export type OutputDigests = Record<string, string>;

/** Tells which files of the last site this one can take over, and notes the same for the next. */
export class Outputs {
  readonly digests: OutputDigests = {};
  readonly #lastSite: string;
  readonly #lastDigests: OutputDigests;

  constructor(lastSite: string, lastDigests: OutputDigests = {}) {
    this.#lastSite = lastSite;
    this.#lastDigests = lastDigests;
  }

  /** Notes what `name` is made from. Gives its earlier copy if that was made from the same. */
  claim(name: string, sources: unknown): string | undefined {
    this.digests[name] = digestOf(JSON.stringify(sources));
    return this.digests[name] === this.#lastDigests[name]
      ? path.join(this.#lastSite, name)
      : undefined;
  }
}
