// What decides whether a page is stored without its text. It loads little, since every import asks.
import fs from 'node:fs';
import { filesIfAny } from '../files/list.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

/** The articles that may leave a bug out or bring it in. A change to another needs no import. */
export function decidingArticles({ articles, settings }: SiteFolder): string[] {
  const files = filesIfAny(articles);
  if (settings.publish.require.length > 0) return files;
  return files.filter((file) => /\bhidden\W?:/.test(fs.readFileSync(file, 'latin1')));
}

export function mayLeaveOutBugs(site: SiteFolder): boolean {
  const { require, excludeLabels } = site.settings.publish;
  return require.length + excludeLabels.length + decidingArticles(site).length > 0;
}
