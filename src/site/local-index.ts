// The search index of a site folder, for the command line and the library.
import fs from 'node:fs';
import path from 'node:path';
import { filesIfAny } from '../files/list.ts';
import { makeIgnoredFolder, writeFiles } from '../files/write.ts';
import type { Report } from '../problems/diagnostic.ts';
import { cachedTextFolder } from '../run/cache.ts';
import type { Load } from '../search/query/reader.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { memoised } from '../text/memo.ts';
import { isBuilt, keyOfSources, recentKeyOfSources } from './freshness.ts';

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

let lastOpened: { folder: string; key: string; load: Load } | undefined;

/** Gives the reader of an index of the pages as they are now: the built site's, or one made for this. */
export async function openLocalIndex(site: SiteFolder, report: Report): Promise<Load> {
  const key = recentKeyOfSources(site);
  const folder = isBuilt(site, key) ? site.dist : path.join(cachedTextFolder(site), 'search', key);
  let read = (name: string): string => fs.readFileSync(path.join(folder, name), 'utf8');
  if (!fs.existsSync(folder)) {
    const files = await (await import('./index-alone.ts')).indexAlone(site, report);
    keep(site, folder, files);
    read = (name) => files.get(name) as string;
  } else if (lastOpened?.folder === folder && lastOpened.key === key) return lastOpened.load;
  const parse = memoised((name) => JSON.parse(read(name)));
  lastOpened = { folder, key, load: async (name) => parse(name) };
  return lastOpened.load;
}
