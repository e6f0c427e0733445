import fs from 'node:fs';
import path from 'node:path';
import type { Source } from '../settings/settings.ts';
import { InputError } from '../problems/diagnostic.ts';
import { ascending } from '../text/order.ts';
import { digestOf } from '../files/digest.ts';
import { readBytes } from '../files/read.ts';
import { filesAt } from '../files/list.ts';
import { displayPath, isInside } from '../files/paths.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { MAX_FILE_BYTES } from '../problems/limits.ts';
import type { Workspace } from '../run/workspace.ts';
import { syncedSources } from '../sync/sources.ts';

export interface InputFile {
  path: string;
  /** The folder that the user named, or the folder of the file that they named. */
  folder: string;
  /** The settings of the narrowest source that holds the file. */
  source: Source;
  /** The user named this file, so failing to read it is an error and not a warning. */
  isNamed: boolean;
}

/** A file that is too large to read is refused later, with the other bad ones. */
export const digestOfExport = ({ digests }: Workspace, file: string): string =>
  digests.of(file, () =>
    fs.statSync(file).size > MAX_FILE_BYTES ? '' : digestOf(readBytes(file)),
  );

/** The files to import: those given or, with none, those of the configured sources. */
export function inputFiles(
  site: SiteFolder,
  given: string[],
  { mayBeAbsent = false, isPublic = false } = {},
): InputFile[] {
  const synced = syncedSources(site);
  const sources = [...site.settings.sources, ...synced]
    .map((source) => ({ ...source, path: path.resolve(site.root, source.path) }))
    .toSorted((a, b) => b.path.length - a.path.length);
  const configured =
    site.settings.sources.length > 0
      ? sources.map((source) => source.path)
      : [site.sources].filter((folder) => fs.existsSync(folder));
  const roots = given.length > 0 ? given.map((input) => path.resolve(input)) : configured;

  const missing = roots.filter((root) => !fs.existsSync(root));
  if (missing.length > 0 && !mayBeAbsent) {
    throw new InputError(
      ...missing.map((root) => ({ file: displayPath(root), message: 'no such file or folder' })),
    );
  }

  const files = new Map<string, InputFile>();
  const generated = [site.pages, site.editedPages, site.articles, site.guides, site.dist];
  for (const root of roots.filter((each) => !missing.includes(each))) {
    for (const file of filesAt(root).filter(
      (each) => each === root || !generated.some((folder) => isInside(folder, each)),
    )) {
      const own = sources.find((each) => isInside(each.path, file)) ?? { path: root };
      // `public: false` on a source overrides `--public`.
      const source: Source = isPublic ? { public: true, ...own } : own;
      const folder = source.path === file ? path.dirname(file) : source.path;
      files.set(file, { path: file, folder, source, isNamed: roots.includes(file) });
    }
  }
  return [...files.values()].toSorted((a, b) => ascending(a.path, b.path));
}
