import { hash } from 'node:crypto';
import fs from 'node:fs';

export const digestOf = (content: string | Buffer): string =>
  hash('sha256', content, 'base64url').slice(0, 22);

export function digestOfFiles(files: string[]): string {
  return digestOf(files.map((file) => `${file} ${digestOf(fs.readFileSync(file))}`).join('\n'));
}

/** Changes when a file is written or removed, but not when it is renamed or linked to. */
export function stateOf(file: string): string | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs}`;
}

/** Changes when a file is touched in any way, even by a tool that sets its time of modification. */
export function identityOf(file: string): string {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return `${file} ${stats?.size} ${stats?.ctimeMs}`;
}

/** The digests of files. As git does, it reads a file again only if that was touched since. */
export class FileDigests {
  /** Those of the files that were asked for, to be given to the next run. */
  readonly used = new Map<string, string>();
  hasNews = false;
  readonly #known: Map<string, string>;

  constructor(known = new Map<string, string>()) {
    this.#known = known;
  }

  of(file: string, compute: () => string): string {
    const identity = identityOf(file);
    const known = this.#known.get(identity);
    const digest = known ?? compute();
    this.used.set(identity, digest);
    this.hasNews ||= !known;
    return digest;
  }
}
