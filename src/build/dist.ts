import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../problems/diagnostic.ts';
import { stateOf } from '../files/digest.ts';
import { listFiles } from '../files/list.ts';
import { displayPath } from '../files/paths.ts';
import { moveInto, shareFiles, tryRename } from '../files/write.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { cachedTextFolder, cacheKey } from '../run/cache.ts';
import {
  assertWritable,
  bringWithinReach,
  type Commit,
  discard,
  previousDist,
  swapDist,
} from '../run/swap.ts';
import { MANIFEST, readManifest, writeManifest } from '../site/manifest.ts';

/** File managers drop these wherever they look. */
const LITTER = /(?:^|\/)(?:\.DS_Store|Thumbs\.db)$/;

/** By the file's name. */
export type FileStates = Map<string, string | undefined>;

const statesIn = (folder: string, names: string[]): FileStates =>
  new Map(names.map((name) => [name, stateOf(`${folder}/${name}`)]));

/** Refuses a `dist` that holds someone else's file, and lists it. */
export function listDist(site: SiteFolder): FileStates {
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
  if (!foreign) return statesIn(site.dist, present);
  throw new InputError({
    file: displayPath(path.join(site.dist, foreign)),
    message: 'was not made by bugbook, and building would delete it',
    hint: "Move it away. Files to publish as they are belong in the site folder's public/.",
  });
}

/** Changes when any of the files is written or removed, but not when their folder is renamed. */
export const keyOfFiles = (states: FileStates): string =>
  cacheKey([...states].map(String).toSorted());

/** The folders that hold the files, at every depth. */
function foldersHolding(names: Iterable<string>): Set<string> {
  const folders = new Set(['.']);
  for (const name of names)
    for (let folder = path.dirname(name); !folders.has(folder); folder = path.dirname(folder))
      folders.add(folder);
  return folders;
}

/** The fewest files and folders to remove, so that of the `held` files only the `kept` remain. */
function surplusOf(held: string[], kept: string[]): string[] {
  const live = foldersHolding(kept).union(new Set(kept));
  const dead = held.filter((name) => !live.has(name));
  return [...dead, ...foldersHolding(dead)].filter(
    (name) => !live.has(name) && live.has(path.dirname(name)),
  );
}

/**
 * Making and deleting a folder for every page would be most of a rebuild. So the site that is swapped
 * out is cut down to its links to the pages that were kept, and the next site is built in it.
 */
const spareFolder = (site: SiteFolder): string => path.join(cachedTextFolder(site), 'spare');

/** Gives a folder with links to the kept files of `dist`, and nothing else. */
function linkKept(site: SiteFolder, present: FileStates, kept: string[]): string {
  const folder = path.join(site.work, 'site');
  if (!tryRename(spareFolder(site), folder)) fs.mkdirSync(folder);
  const held = listFiles(folder);
  const isSound = (name: string): boolean => stateOf(`${folder}/${name}`) === present.get(name);
  const { sound = [], missing = [] } = Object.groupBy(kept, (name) =>
    held.length > 0 && isSound(name) ? 'sound' : 'missing',
  );
  for (const name of surplusOf(held, sound)) discard(site, path.join(folder, name));
  shareFiles(site.dist, folder, missing);
  return folder;
}

function keepAsSpare(site: SiteFolder, old: string[], kept: string[]): void {
  for (const name of surplusOf(old, kept)) discard(site, path.join(previousDist(site), name));
  fs.mkdirSync(cachedTextFolder(site), { recursive: true });
  fs.renameSync(previousDist(site), spareFolder(site));
}

/**
 * Readies the files in `built`, and the `kept` among those now `present` in `dist`, to be the site.
 * They replace `dist` as a whole or, where it is a mount point and cannot be moved, file by file.
 */
export function stageDist(
  site: SiteFolder,
  built: string,
  present: FileStates,
  kept: string[],
): { key: string; commit: Commit } {
  const [old, made] = [[...present.keys()], listFiles(built)];
  const names = [...made, ...kept].toSorted();
  writeManifest(path.join(built, MANIFEST), site.base, names);
  const isFirst = !fs.existsSync(site.dist);
  assertWritable(
    isFirst ? [site.root] : [...foldersHolding(old)].map((name) => `${site.dist}/${name}`),
  );
  let staged = isFirst ? built : bringWithinReach(built, site.dist);
  const states = statesIn(staged, made);
  for (const name of kept) states.set(name, present.get(name));

  const isOnSameDisk = staged === built;
  if (isOnSameDisk && kept.length > 0) moveInto(built, (staged = linkKept(site, present, kept)));
  else if (fs.existsSync(spareFolder(site))) discard(site, spareFolder(site));

  // While the files of both sites are in `dist`, its manifest must own them all.
  const [interim, final] = [`${staged}.interim`, `${staged}.final`];
  writeManifest(interim, site.base, [...new Set([...old, ...names])]);

  function replaceFiles(): void {
    fs.renameSync(path.join(staged, MANIFEST), final);
    fs.renameSync(interim, path.join(site.dist, MANIFEST));
    for (const name of surplusOf(old, names))
      fs.rmSync(path.join(site.dist, name), { recursive: true, force: true });
    moveInto(staged, site.dist);
    fs.renameSync(final, path.join(site.dist, MANIFEST));
  }
  function commit(): void {
    if (!isOnSameDisk || !swapDist(site, staged)) replaceFiles();
    else if (kept.length > 0) keepAsSpare(site, old, kept);
  }
  return { key: keyOfFiles(states), commit };
}
