import fs from 'node:fs';
import path from 'node:path';
import { parseYaml } from '../schema/parse.ts';
import { type Settings, settingsSchema } from './settings.ts';
import { InputError } from '../problems/diagnostic.ts';
import { displayPath } from '../files/paths.ts';
import { readText } from '../files/read.ts';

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
  /** Absent when a host project publishes this folder itself. */
  public?: string;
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

/** Where the settings may be, the preferred name first. */
export const settingsFiles = (root: string): string[] =>
  ['content/site.yaml', 'content/site.yml'].map((name) => path.join(root, name));

export function openSiteFolder(
  directory: string,
  options: Pick<Settings, 'site' | 'base'> = {},
): SiteFolder {
  const root = path.resolve(directory);
  const inside = (relative: string): string => path.join(root, relative);
  const file = settingsFiles(root).find((each) => fs.existsSync(each));
  const settings = file
    ? parseYaml(readText(file), settingsSchema, displayPath(file))
    : settingsSchema.parse({});
  const address = URL.parse(options.site ?? settings.site ?? '');
  const base = options.base ?? settings.base ?? address?.pathname.replace(/\/?$/, '/') ?? '/';
  if (base.includes('%'))
    throw new InputError({
      message: `The site cannot be published under ${base}.`,
      hint: 'Use a path without spaces or accents.',
    });
  return {
    root,
    settings,
    origin: address?.origin,
    base,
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

/** A command for this site, as the user would type it in the current folder. */
export function commandFor({ root }: SiteFolder, command: string): string {
  const folder = displayPath(root);
  return folder === '.' ? `bugbook ${command}` : `bugbook ${command} --dir ${folder}`;
}
