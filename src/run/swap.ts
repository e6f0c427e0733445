import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../problems/diagnostic.ts';
import { displayPath } from '../files/paths.ts';
import { makeIgnoredFolder, tryRename } from '../files/write.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

// A run changes the site folder only at its end, and then only by renaming and deleting, which need
// no disk space. Whatever could make those fail is found here first.

/** The last step of a change, which is taken only when every change is ready. */
export type Commit = () => void;

/** Holds the new files inside a folder that is on another disk than the work folder. */
const INCOMING = '.bugbook-incoming';

/** Where the old `dist` waits between the two renames that replace it. */
export const previousDist = (site: SiteFolder): string => path.join(site.work, 'previous');

function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function assertWritable(folders: Iterable<string>): void {
  for (const folder of folders) {
    if (isWritable(folder)) continue;
    throw new InputError({
      file: displayPath(folder),
      message: 'is read-only, so nothing was changed',
      hint: 'Make it writable.',
    });
  }
}

/** Gives the folder from which the staged files can be renamed into `target`: `staged`, or a copy. */
export function bringWithinReach(staged: string, target: string): string {
  const [probe, incoming] = [`${staged}.probe`, path.join(target, INCOMING)];
  fs.mkdirSync(probe);
  const isOnSameDisk = tryRename(probe, incoming);
  fs.rmdirSync(isOnSameDisk ? incoming : probe);
  if (isOnSameDisk) return staged;
  makeIgnoredFolder(incoming);
  fs.cpSync(staged, path.join(incoming, 'files'), { recursive: true, preserveTimestamps: true });
  return path.join(incoming, 'files');
}

/** Moves something into the work folder, to be deleted with it. Deleting many files at once is quicker. */
export function discard(site: SiteFolder, file: string): void {
  fs.renameSync(file, path.join(site.work, `discarded-${crypto.randomUUID()}`));
}

/** Replaces `dist` as a whole, unless it cannot be moved. Tells whether it did. */
export function swapDist(site: SiteFolder, built: string): boolean {
  if (fs.existsSync(site.dist) && !tryRename(site.dist, previousDist(site))) return false;
  fs.renameSync(built, site.dist);
  return true;
}

/** Puts the old `dist` back if a run ended between the two renames, and deletes what it staged. */
export async function clearStaging(site: SiteFolder): Promise<void> {
  if (!fs.existsSync(site.dist) && fs.existsSync(previousDist(site)))
    fs.renameSync(previousDist(site), site.dist);
  const targets = [site.dist, site.pages, path.dirname(site.pages)];
  for (const folder of [site.work, ...targets.map((target) => path.join(target, INCOMING))])
    if (fs.existsSync(folder))
      await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 3 });
}
