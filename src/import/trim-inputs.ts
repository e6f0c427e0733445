// What decides whether a page is stored without its text. It loads little, since every import asks.
import { z } from 'zod';
import { filesIfAny } from '../files/list.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { isMarkdown } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import { unlessInvalid } from '../problems/diagnostic.ts';
import { parseYaml } from '../schema/parse.ts';
import { splitFrontmatter } from '../store/read.ts';

const hidingSchema = z.object({ hidden: z.boolean().optional() });

/** An article that cannot be read may have been meant to. */
function mayHideBug(file: string): boolean {
  const yaml = splitFrontmatter(readText(file))?.yaml;
  const header = yaml && unlessInvalid(() => parseYaml(yaml, hidingSchema, file));
  return !header || header.hidden === true;
}

/** The articles that may leave a bug out or bring it in. A change to another needs no import. */
export function decidingArticles({ articles, settings }: SiteFolder): string[] {
  const files = filesIfAny(articles).filter(isMarkdown);
  return settings.publish.require.length > 0 ? files : files.filter(mayHideBug);
}

export function mayLeaveOutBugs(site: SiteFolder): boolean {
  const { require, excludeLabels } = site.settings.publish;
  return require.length + excludeLabels.length + decidingArticles(site).length > 0;
}
