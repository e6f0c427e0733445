import fs from 'node:fs';
import path from 'node:path';
import { jsonSchemaOf } from '../schema/json-schema.ts';
import { settingsSchema } from '../settings/settings.ts';
import { readText } from '../files/read.ts';
import { writeFiles } from '../files/write.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { GUIDE, IGNORED, SETTINGS, WORKFLOW } from './starter-files.ts';

/** Adds what a site folder lacks, and names the files. Only the schema, which is bugbook's own, is replaced. */
export function initSite(site: SiteFolder, { githubPages }: { githubPages?: boolean }): string[] {
  const has = (name: string): boolean => fs.existsSync(path.join(site.root, name));
  const isNew = !has('content/site.yaml') && !has('content/site.yml');
  const files = new Map([
    ['content/site.schema.json', `${JSON.stringify(jsonSchemaOf(settingsSchema), null, 2)}\n`],
  ]);
  if (isNew) files.set('content/site.yaml', SETTINGS);
  if (isNew && !has('content/guides')) files.set('content/guides/using-this-site.md', GUIDE);
  if (githubPages && !has('.github/workflows/bugbook.yml'))
    files.set('.github/workflows/bugbook.yml', WORKFLOW);

  for (const folder of [site.sources, site.articles]) fs.mkdirSync(folder, { recursive: true });
  writeFiles(site.root, files);

  const ignoreFile = path.join(site.root, '.gitignore');
  const ignored = has('.gitignore') ? readText(ignoreFile) : '';
  const lacking = IGNORED.filter((line) => !ignored.split('\n').includes(line));
  if (lacking.length === 0) return [...files.keys()];
  fs.appendFileSync(ignoreFile, `${/[^\n]$/.test(ignored) ? '\n' : ''}${lacking.join('\n')}\n`);
  return [...files.keys(), '.gitignore'];
}
