import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from '../model/diagnostic.ts';
import { fullTextId, type FullTextList, searchPaths } from '../search/index-format.ts';
import { withJoints } from '../search/joints.ts';
import { writeFiles } from './files.ts';

interface FullTextRecord {
  /** In the catalog. */
  position: number;
  url: string;
  text: string;
}

export interface FullTextPart {
  records: FullTextRecord[];
  /** The folder of an index of the same records. */
  earlier?: string;
}

/** Hosts cap the number of files, so bugs share Pagefind's fragments. */
const BUGS_PER_FRAGMENT = 13;
const MIN_FRAGMENTS = 200;
const IN_FLIGHT = 64;

/** A search downloads one chunk for each word. This is half of Pagefind's default. */
const CHUNK_SIZE = 10_000;

/** Pagefind's own search interfaces, which the site does not use. */
const UNUSED = /-ui\.|highlight|worker|wasm\.unknown/;

/** Builds Pagefind's indexes below `root`, and the list that tells which bug each of their results is. */
export async function writeFullTextIndex(parts: FullTextPart[], root: string): Promise<void> {
  const bugs: string[] = [];
  for (const [part, { records, earlier }] of parts.entries()) {
    const folder = path.join(root, searchPaths.fullText(part));
    if (earlier) fs.cpSync(earlier, folder, { recursive: true });
    else await unlessPagefindDies(() => writePart(records, folder));
    const ids = idsByUrl(path.join(folder, 'fragment'));
    for (const { position, url } of records.splice(0))
      bugs[position] = fullTextId(part, ids.get(url) ?? '');
  }
  const list: FullTextList = { parts: parts.length, bugs };
  writeFiles(root, [[searchPaths.fullTextList, JSON.stringify(list)]]);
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

async function writePart(records: FullTextRecord[], folder: string): Promise<void> {
  process.env.PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE = String(CHUNK_SIZE);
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
        check(await index.addCustomRecord({ url, content: withJoints(text), language: 'en' }));
    };
    await Promise.all(Array.from({ length: IN_FLIGHT }, feed));
    check(await index.writeFiles({ outputPath: folder }));
  } finally {
    await pagefind.close();
  }

  for (const name of fs.readdirSync(folder))
    if (UNUSED.test(name)) fs.rmSync(path.join(folder, name));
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
