import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from '../model/diagnostic.ts';
import { searchPaths } from '../search/index-format.ts';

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

/** Builds Pagefind's index in `folder`. The records are in the order of the catalog. */
export async function writeFullTextIndex(records: FullTextRecord[], folder: string): Promise<void> {
  const pagefind = await import('pagefind');
  const check = ({ errors }: { errors: string[] }): void => {
    if (errors.length > 0)
      throw new InputError({ message: `Pagefind could not write the search index: ${errors[0]}` });
  };
  try {
    const maxFragments = Math.max(MIN_FRAGMENTS, Math.ceil(records.length / BUGS_PER_FRAGMENT));
    const { index } = await pagefind.createIndex({ forceLanguage: 'en', maxFragments });
    if (!index) return check({ errors: ['it did not start'] });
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
  fs.writeFileSync(
    path.join(folder, path.basename(searchPaths.fullTextIds)),
    JSON.stringify(records.map(({ url }) => ids.get(url) ?? '')),
  );
}

/** A result names its page only by an id. With this, the browser needs no fragment to rank or filter it. */
function idsByUrl(folder: string): Map<string, string> {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return new Map(
    names.flatMap((name) => {
      const content = gunzipSync(fs.readFileSync(path.join(folder, name))).toString();
      const data = JSON.parse(content.slice(content.indexOf('{')));
      const fragments: Record<string, { url: string }> =
        'url' in data ? { [path.parse(name).name]: data } : data;
      return Object.entries(fragments).map(([id, { url }]) => [url, id] as const);
    }),
  );
}
