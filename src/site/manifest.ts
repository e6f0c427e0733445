import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { FORMAT_VERSION, storedFormatVersion } from '../schema/format-version.ts';
import { parseJson } from '../schema/parse.ts';
import { InputError } from '../problems/diagnostic.ts';
import { displayPath } from '../files/paths.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

/** In a built site, it lists the files that bugbook made, and so may replace. */
export const MANIFEST = 'bugbook.json';

const manifestSchema = z.object({
  formatVersion: storedFormatVersion,
  base: z.string(),
  files: z.array(z.string()),
});

export function readManifest(folder: string): z.infer<typeof manifestSchema> | undefined {
  const file = path.join(folder, MANIFEST);
  return fs.existsSync(file)
    ? parseJson(fs.readFileSync(file, 'utf8'), manifestSchema, displayPath(file))
    : undefined;
}

export function writeManifest(file: string, base: string, files: string[]): void {
  const own = files.filter((name) => name !== MANIFEST);
  fs.writeFileSync(
    file,
    `${JSON.stringify({ formatVersion: FORMAT_VERSION, base, files: own })}\n`,
  );
}

export function builtBase(site: SiteFolder): string {
  const manifest = readManifest(site.dist);
  if (manifest) return manifest.base;
  throw new InputError({
    file: displayPath(site.dist),
    message: 'holds no built site',
    hint: 'Run `bugbook build` first.',
  });
}
