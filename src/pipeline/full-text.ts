import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from '../model/diagnostic.ts';
import { searchPaths } from '../search/index-format.ts';
import { writeFiles } from './files.ts';

export interface FullTextRecord {
  url: string;
  text: string;
}

/** Hosts cap the number of files, so bugs share Pagefind's fragments. */
const BUGS_PER_FRAGMENT = 12;
const MIN_FRAGMENTS = 200;
const IN_FLIGHT = 64;

/** Pagefind's own search interfaces, which the site does not use. */
const UNUSED = /-ui\.|highlight|worker|wasm\.unknown/;

/** Pagefind's memory and time grow faster than its input, so a large site gets several indexes. */
const MAX_BUGS_PER_INDEX = 8000;

/** Builds Pagefind's indexes below `root`. The records are in the order of the catalog. */
export async function writeFullTextIndex(records: FullTextRecord[], root: string): Promise<void> {
  const parts = Math.ceil(records.length / MAX_BUGS_PER_INDEX);
  const size = Math.ceil(records.length / parts);
  const ids: string[][] = [];
  for (let part = 0; part < parts; part++) {
    const folder = path.join(root, searchPaths.fullText(part));
    ids.push(await unlessPagefindDies(() => writePart(records.splice(0, size), folder)));
  }
  writeFiles(root, [[searchPaths.fullTextIds, JSON.stringify(ids)]]);
}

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

async function writePart(records: FullTextRecord[], folder: string): Promise<string[]> {
  const pagefind = await import('pagefind');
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
        check(await index.addCustomRecord({ url, content: text, language: 'en' }));
    };
    await Promise.all(Array.from({ length: IN_FLIGHT }, feed));
    check(await index.writeFiles({ outputPath: folder }));
  } finally {
    await pagefind.close();
  }

  for (const name of fs.readdirSync(folder))
    if (UNUSED.test(name)) fs.rmSync(path.join(folder, name));
  const ids = idsByUrl(path.join(folder, 'fragment'));
  return records.map(({ url }) => ids.get(url) ?? '');
}

/** A result names its page only by an id. With this, the browser needs no fragment to rank or filter it. */
function idsByUrl(folder: string): Map<string, string> {
  return new Map(
    fs.readdirSync(folder).flatMap((name) => {
      const content = gunzipSync(fs.readFileSync(path.join(folder, name))).toString();
      const data = JSON.parse(content.slice(content.indexOf('{')));
      const fragments: Record<string, { url: string }> =
        'url' in data ? { [path.parse(name).name]: data } : data;
      return Object.entries(fragments).map(([id, { url }]) => [url, id] as const);
    }),
  );
}
