import fs from 'node:fs';
import path from 'node:path';
import { parseYaml } from '../config/parse.ts';
import { type Settings, settingsSchema } from '../config/settings.ts';
import { displayPath, readText } from './files.ts';

/** Where everything of one site lives. All paths are absolute. */
export interface SiteFolder {
  root: string;
  settings: Settings;
  /** Where the site is published, without its path, when that is known. */
  origin?: string;
  /** The path under which it is published, with a slash at each end. */
  base: string;
  sources: string;
  articles: string;
  guides: string;
  public: string;
  pages: string;
  editedPages: string;
  dist: string;
  /** Reports and caches. Git ignores it, and it is safe to delete. */
  private: string;
  /** Scratch space for one run. */
  work: string;
}

/** The site's base, with its origin when that is known. */
export const siteUrlOf = ({ origin = '', base }: SiteFolder): string => origin + base;

export function openSiteFolder(
  directory: string,
  options: Pick<Settings, 'site' | 'base'> = {},
): SiteFolder {
  const root = path.resolve(directory);
  const inside = (relative: string): string => path.join(root, relative);
  const file = ['content/site.yaml', 'content/site.yml']
    .map(inside)
    .find((each) => fs.existsSync(each));
  const settings = file
    ? parseYaml(readText(file), settingsSchema, displayPath(file))
    : settingsSchema.parse({});
  const address = URL.parse(options.site ?? settings.site ?? '');
  return {
    root,
    settings,
    origin: address?.origin,
    base: options.base ?? settings.base ?? address?.pathname.replace(/\/?$/, '/') ?? '/',
    sources: inside('content/sources'),
    articles: inside('content/articles'),
    guides: inside('content/guides'),
    public: inside('public'),
    pages: inside('content/bugs'),
    editedPages: inside('content/edited-pages'),
    dist: inside('dist'),
    private: inside('.bugbook'),
    work: inside('.bugbook/work'),
  };
}
