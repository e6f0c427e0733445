import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from '../../problems/diagnostic.ts';
import { listFiles } from '../../files/list.ts';
import { withJoints } from '../joints.ts';

export interface PagefindRecord {
  url: string;
  text: string;
}

export interface PagefindIndex {
  files: [name: string, content: Uint8Array][];
  /** Pagefind's id for each record, by its URL. */
  ids: Map<string, string>;
}

/** Hosts cap the number of files, so bugs share Pagefind's fragments. */
const BUGS_PER_FRAGMENT = 13;
const MIN_FRAGMENTS = 200;
const IN_FLIGHT = 64;

/** A search downloads one chunk for each word. This is half of Pagefind's default. */
const CHUNK_SIZE = 10_000;

// This variable and the format of a fragment are not public, so package.json pins Pagefind's version.
const CHUNK_SIZE_VARIABLE = 'PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE';

/** Pagefind's own search interfaces, which the site does not use. */
const UNUSED = /-ui\.|highlight|worker|wasm\.unknown/;

/** Builds one index for each list of records. `scratch` is a folder for Pagefind to write in. */
export async function buildPagefindIndexes(
  parts: PagefindRecord[][],
  scratch: string,
): Promise<PagefindIndex[]> {
  const indexes: PagefindIndex[] = [];
  for (const [part, records] of parts.entries()) {
    const folder = path.join(scratch, String(part));
    await unlessPagefindDies(() => writeIndex(records.splice(0), folder));
    const files = listFiles(folder)
      .filter((name) => !UNUSED.test(name))
      .map((name): [string, Buffer] => [name, fs.readFileSync(path.join(folder, name))]);
    indexes.push({ files, ids: readIds(files) });
  }
  return indexes;
}

export const pagefindTask = { module: import.meta.url, run: buildPagefindIndexes };

/** Pagefind's client waits for ever if its process dies, as it does on a full disk. */
async function unlessPagefindDies<Result>(work: () => Promise<Result>): Promise<Result> {
  const { promise: death, reject } = Promise.withResolvers<never>();
  const watch = (message: unknown): void => {
    const child = (message as { process: ChildProcess }).process;
    child.once('exit', (status, signal) => {
      if (child.killed || !child.spawnfile.includes('pagefind')) return;
      reject(
        new InputError({
          message: `Pagefind stopped (${signal ?? status}) before it had written the search index.`,
          hint: 'The disk or the memory may be full.',
        }),
      );
    });
  };
  subscribe('child_process', watch);
  try {
    return await Promise.race([work(), death]);
  } finally {
    unsubscribe('child_process', watch);
  }
}

async function writeIndex(records: PagefindRecord[], folder: string): Promise<void> {
  const pagefind = await import('pagefind');
  process.env[CHUNK_SIZE_VARIABLE] = String(CHUNK_SIZE);
  const check = ({ errors }: { errors: string[] }): void => {
    if (errors.length > 0)
      throw new InputError({ message: `Pagefind could not write the search index: ${errors[0]}` });
  };
  try {
    const maxFragments = Math.max(MIN_FRAGMENTS, Math.ceil(records.length / BUGS_PER_FRAGMENT));
    const { index } = await pagefind.createIndex({ forceLanguage: 'en', maxFragments });
    if (!index) throw new InputError({ message: 'Pagefind did not start.' });
    const queue = records.values();
    const feed = async (): Promise<void> => {
      for (const { url, text } of queue)
        check(await index.addCustomRecord({ url, content: withJoints(text), language: 'en' }));
    };
    await Promise.all(Array.from({ length: IN_FLIGHT }, feed));
    check(await index.writeFiles({ outputPath: folder }));
  } finally {
    // A host site may run Pagefind for its own search, in this process.
    delete process.env[CHUNK_SIZE_VARIABLE];
    await pagefind.close();
  }
}

/** A result names its page only by an id. With this, the browser needs no fragment to rank or filter it. */
function readIds(files: [name: string, content: Buffer][]): Map<string, string> {
  return new Map(
    files
      .filter(([name]) => name.startsWith('fragment/'))
      .flatMap(([name, bytes]) => {
        const content = gunzipSync(bytes).toString();
        const data = JSON.parse(content.slice(content.indexOf('{')));
        const fragments: Record<string, { url: string }> =
          'url' in data ? { [path.parse(name).name]: data } : data;
        return Object.entries(fragments).map(([id, { url }]) => [url, id] as const);
      }),
  );
}
