import fs from 'node:fs';
import path from 'node:path';
import { digestOf, digestOfFiles } from './digest.ts';
import { filesAt, packageRoot } from './files.ts';
import type { SiteFolder } from './site-folder.ts';

/** A digest that changes with the settings, with Node, and with any change to bugbook itself. */
export function conditionsOf({ settings, root }: SiteFolder): string {
  const code = filesAt(path.dirname(import.meta.dirname)).filter(
    (file) => !/\.test\.|[\\/]testing[\\/]/.test(file),
  );
  const manifests = ['package.json', 'package-lock.json']
    .map((name) => path.join(packageRoot, name))
    .filter((file) => fs.existsSync(file));
  const tool = [process.version, digestOfFiles([...code, ...manifests])];
  return digestOf(JSON.stringify([settings, root, tool]));
}
