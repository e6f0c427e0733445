import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { parseJson } from '../config/parse.ts';
import { InputError } from '../model/diagnostic.ts';
import { FORMAT_VERSION, storedFormatVersion } from '../config/format-version.ts';
import { digestOf } from './digest.ts';
import { displayPath } from './files.ts';
import type { SiteFolder } from './site-folder.ts';

/** Lists the files that bugbook made, and so may replace. */
const MARKER = 'bugbook.json';

const markerSchema = z.object({
  formatVersion: storedFormatVersion,
  base: z.string(),
  files: z.array(z.string()),
});

/** File managers drop these wherever they look. */
const LITTER = /(?:^|\/)(?:\.DS_Store|Thumbs\.db)$/;

function readMarker(site: SiteFolder): z.infer<typeof markerSchema> | undefined {
  const file = path.join(site.dist, MARKER);
  return fs.existsSync(file)
    ? parseJson(fs.readFileSync(file, 'utf8'), markerSchema, displayPath(file))
    : undefined;
}

/** Every file below a folder, hidden ones too, as the path of its URL. */
export function listFiles(folder: string): string[] {
  const root = path.resolve(folder);
  if (!fs.existsSync(root)) return [];
  return fs
    .readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) =>
      path
        .join(entry.parentPath, entry.name)
        .slice(root.length + 1)
        .replaceAll(path.sep, '/'),
    )
    .toSorted();
}

export function builtBase(site: SiteFolder): string {
  const marker = readMarker(site);
  if (marker) return marker.base;
  throw new InputError({
    file: displayPath(site.dist),
    message: 'holds no built site',
    hint: 'Run `bugbook build` first.',
  });
}

/** Changes when any of the files is written or removed, but not when their folder is renamed. */
function stampOf(folder: string, names: string[]): string {
  const stamps = names.map((name) => {
    const { size, mtimeMs } = fs.lstatSync(path.join(folder, name));
    return `${name} ${size} ${mtimeMs}`;
  });
  return digestOf(stamps.join('\n'));
}

/** Refuses a `dist` that holds someone else's file, and gives its stamp. */
export function inspectDist(site: SiteFolder): { stamp: string } {
  if (fs.lstatSync(site.dist, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new InputError({
      file: displayPath(site.dist),
      message: 'is a link, and building would replace it',
      hint: 'Remove the link, and copy the site after building.',
    });
  }
  const ours = new Set([MARKER, ...(readMarker(site)?.files ?? [])]);
  const present = listFiles(site.dist).filter((name) => !LITTER.test(name));
  const foreign = present.find((name) => !ours.has(name));
  if (!foreign) return { stamp: stampOf(site.dist, present) };
  throw new InputError({
    file: displayPath(path.join(site.dist, foreign)),
    message: 'was not made by bugbook, and building would delete it',
    hint: "Move it away. Files to publish as they are belong in the site folder's public/.",
  });
}

const previousOf = (site: SiteFolder): string => path.join(site.work, 'previous');

/** Finishes the site in `built`, and gives the step that puts it in place, which needs no disk space. */
export function stageDist(site: SiteFolder, built: string): { stamp: string; commit: () => void } {
  const files = listFiles(built);
  const marker = { formatVersion: FORMAT_VERSION, base: site.base, files };
  fs.writeFileSync(path.join(built, MARKER), `${JSON.stringify(marker)}\n`);
  return {
    stamp: stampOf(built, [...files, MARKER].toSorted()),
    commit() {
      if (fs.existsSync(site.dist)) fs.renameSync(site.dist, previousOf(site));
      fs.renameSync(built, site.dist);
    },
  };
}

/** Puts the last good site back if a run ended between the two renames. */
export function restoreDist(site: SiteFolder): void {
  if (!fs.existsSync(site.dist) && fs.existsSync(path.join(previousOf(site), MARKER)))
    fs.renameSync(previousOf(site), site.dist);
}
