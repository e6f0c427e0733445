// Tells, without reading the pages, whether what was made from a site folder still holds.
import fs from 'node:fs';
import path from 'node:path';
import { identityOf, stateOf } from '../files/digest.ts';
import { filesIfAny } from '../files/list.ts';
import { Cache, cacheKey, toolVersion } from '../run/cache.ts';
import { searchPaths } from '../search/index-format.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

export const keyOfArticles = (site: SiteFolder): string =>
  cacheKey(filesIfAny(site.articles).map(identityOf));

/** Changes with anything that the answers are made from. */
export function keyOfSources(site: SiteFolder, articles = keyOfArticles(site)): string {
  const names = fs.existsSync(site.pages) ? fs.readdirSync(site.pages) : [];
  const pages = names.map((name) => identityOf(site.pages + path.sep + name)).join();
  return cacheKey(site.settings, toolVersion(), articles, pages);
}

const RECHECK_MILLISECONDS = 2000;

const lastLooks = new Map<string, { glance: string; time: number; key: string }>();

/**
 * The same, for a process that is asked often. An import or a checkout changes the pages' folder, and
 * is noticed at once. Only a page that is edited in place can go unnoticed for a moment.
 */
export function recentKeyOfSources(site: SiteFolder): string {
  const articles = keyOfArticles(site);
  const glance = cacheKey(site.settings, articles, identityOf(site.pages));
  const [last, time] = [lastLooks.get(site.root), performance.now()];
  if (last?.glance === glance && time - last.time < RECHECK_MILLISECONDS) return last.key;
  const key = keyOfSources(site, articles);
  lastLooks.set(site.root, { glance, time, key });
  return key;
}

const stateOfDist = (site: SiteFolder): string | undefined =>
  stateOf(path.join(site.dist, searchPaths.manifest));

/** Notes that `dist` and the cache are of the pages as they are now, and of these articles. */
export function markBuilt(site: SiteFolder, cache: Cache, articles: string): void {
  cache.writeNow('built', [[keyOfSources(site, articles), stateOfDist(site)]]);
}

/** Whether the last build was of the sources with this key, and is still there. */
export function isBuilt(site: SiteFolder, key: string): boolean {
  const state = new Cache(site, false).read<string>('built').get(key);
  return state !== undefined && state === stateOfDist(site);
}
