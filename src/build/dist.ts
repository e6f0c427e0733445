import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../problems/diagnostic.ts';
import { listFiles } from '../files/list.ts';
import { displayPath } from '../files/paths.ts';
import { moveInto } from '../files/write.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { cacheKey } from '../run/cache.ts';
import { assertWritable, bringWithinReach, type Commit, swapDist } from '../run/swap.ts';
import { MANIFEST, readManifest, writeManifest } from '../site/manifest.ts';

/** File managers drop these wherever they look. */
const LITTER = /(?:^|\/)(?:\.DS_Store|Thumbs\.db)$/;

/** Refuses a `dist` that holds someone else's file, and lists it. */
export function listDist(site: SiteFolder): string[] {
  if (fs.lstatSync(site.dist, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new InputError({
      file: displayPath(site.dist),
      message: 'is a link, and building would replace it',
      hint: 'Remove the link, and copy the site after building.',
    });
  }
  const ours = new Set([MANIFEST, ...(readManifest(site.dist)?.files ?? [])]);
  const present = listFiles(site.dist).filter((name) => !LITTER.test(name));
  const foreign = present.find((name) => !ours.has(name));
  if (!foreign) return present;
  throw new InputError({
    file: displayPath(path.join(site.dist, foreign)),
    message: 'was not made by bugbook, and building would delete it',
    hint: "Move it away. Files to publish as they are belong in the site folder's public/.",
  });
}

/** Changes when any of the files is written or removed, but not when their folder is renamed. */
export function keyOfFiles(folder: string, names: string[]): string {
  return cacheKey(
    names.map((name) => {
      const { size, mtimeMs } = fs.lstatSync(path.join(folder, name));
      return [name, size, mtimeMs];
    }),
  );
}

/** The folders that hold the files, at every depth. */
function foldersHolding(names: string[]): string[] {
  const folders = new Set(['.']);
  for (const name of names)
    for (let folder = path.dirname(name); !folders.has(folder); folder = path.dirname(folder))
      folders.add(folder);
  return [...folders];
}

/**
 * Readies the site in `built` to replace the one in `dist`, whose files are `old`. It does so as a
 * whole or, where `dist` is a mount point and cannot be moved, file by file.
 */
export function stageDist(
  site: SiteFolder,
  built: string,
  old: string[],
): { key: string; commit: Commit } {
  const names = listFiles(built);
  const isFirst = !fs.existsSync(site.dist);
  assertWritable(
    isFirst ? [site.root] : foldersHolding(old).map((name) => path.join(site.dist, name)),
  );
  const staged = isFirst ? built : bringWithinReach(built, site.dist);

  // While the files of both sites are in `dist`, its manifest must own them all.
  const [interim, final] = [`${staged}.interim`, `${staged}.final`];
  writeManifest(interim, site.base, [...new Set([...old, ...names])]);
  const key = keyOfFiles(staged, names);

  function replaceFiles(): void {
    fs.renameSync(path.join(staged, MANIFEST), final);
    fs.renameSync(interim, path.join(site.dist, MANIFEST));
    const kept = new Set([...names, ...foldersHolding(names)]);
    for (const name of [...old, ...foldersHolding(old)].filter((each) => !kept.has(each)))
      fs.rmSync(path.join(site.dist, name), { recursive: true, force: true });
    moveInto(staged, site.dist);
    fs.renameSync(final, path.join(site.dist, MANIFEST));
  }
  return {
    key,
    commit: () => void ((staged === built && swapDist(site, built)) || replaceFiles()),
  };
}
