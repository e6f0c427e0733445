import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../problems/diagnostic.ts';
import { displayPath } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import { writeFiles } from '../files/write.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { copyFiles } from './public-files.ts';

/** Paths under the site's base. */
export interface Theme {
  logo: string;
  stylesheet?: string;
}

/** The files that the settings name for the site's look. */
export function themeFiles({ root, settings: { logo, css } }: SiteFolder): string[] {
  const files = [logo ?? [], css].flat().map((file) => path.resolve(root, file));
  const missing = files.filter((file) => !fs.existsSync(file));
  if (missing.length > 0)
    throw new InputError(
      ...missing.map((file) => ({
        file: displayPath(file),
        message: 'is named in content/site.yaml, but there is no such file',
      })),
    );
  return files;
}

/** The accent keeps its hue, at a lightness that reads well on each background. */
const accentRule = (colour: string): string =>
  `:root { --accent: light-dark(oklch(from ${colour} min(l, 0.47) c h), oklch(from ${colour} max(l, 0.8) min(c, 0.12) h)); }`;

export function themeOf({ settings: { logo, accent, css } }: SiteFolder): Theme {
  return {
    logo: logo ? `theme/logo${path.extname(logo).toLowerCase()}` : 'favicon.svg',
    stylesheet: accent || css.length > 0 ? 'theme/site.css' : undefined,
  };
}

export function writeTheme(site: SiteFolder, folder: string): void {
  const { logo, accent, css } = site.settings;
  const theme = themeOf(site);
  const styles = [
    ...css.map((file) => readText(path.resolve(site.root, file))),
    accent ? accentRule(accent) : '',
  ];
  if (theme.stylesheet) writeFiles(folder, [[theme.stylesheet, styles.join('\n')]]);
  if (logo) copyFiles([[theme.logo, path.resolve(site.root, logo)]], folder);
}
