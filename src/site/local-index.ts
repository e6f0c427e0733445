// The search index of a site folder, for the command line and the library.
import fs from 'node:fs';
import path from 'node:path';
import { filesIfAny } from '../files/list.ts';
import { makeIgnoredFolder, writeFiles } from '../files/write.ts';
import type { Report } from '../problems/diagnostic.ts';
import { cachedTextFolder, cacheKey, toolVersion } from '../run/cache.ts';
import type { Load } from '../search/query/reader.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

/** Changes with anything that the index is made from. Reading every page would take longer than a search. */
export function keyOfSources(site: SiteFolder): string {
  const pages = fs.existsSync(site.pages) ? fs.readdirSync(site.pages) : [];
  const files = [
    ...pages.map((name) => site.pages + path.sep + name),
    ...filesIfAny(site.articles),
  ];
  const states = files.map((file) => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return `${file} ${stats?.size} ${stats?.ctimeMs}`;
  });
  return cacheKey(site.settings, toolVersion(), states);
}

/** Puts the files in the cache, in place of any older index. */
function keep(site: SiteFolder, folder: string, files: Map<string, string>): void {
  const [parent, staged] = [path.dirname(folder), `${folder}.${crypto.randomUUID()}`];
  try {
    makeIgnoredFolder(site.private);
    fs.rmSync(parent, { recursive: true, force: true });
    writeFiles(staged, files);
    // An import may have withheld something meanwhile, and another search may have cleared some files.
    const isSound =
      keyOfSources(site) === path.basename(folder) && filesIfAny(staged).length === files.size;
    if (isSound) fs.renameSync(staged, folder);
    else fs.rmSync(staged, { recursive: true, force: true });
  } catch {
    // A folder that cannot be written to can still be searched, only more slowly.
  }
}

/** Gives the reader of an index of the pages as they are now, which is made first if need be. */
export async function openLocalIndex(site: SiteFolder, report: Report): Promise<Load> {
  const folder = path.join(cachedTextFolder(site), 'search', keyOfSources(site));
  let read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8');
  if (!fs.existsSync(folder)) {
    const files = await (await import('./index-alone.ts')).indexAlone(site, report);
    keep(site, folder, files);
    read = (name) => files.get(name) as string;
  }
  const parsed = new Map<string, unknown>();
  return async <Data>(name: string) => {
    if (!parsed.has(name)) parsed.set(name, JSON.parse(read(name)));
    return parsed.get(name) as Data;
  };
}
