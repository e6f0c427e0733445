import path from 'node:path';
import { digestOf } from '../files/digest.ts';
import { problemsOf } from '../files/errors.ts';
import { InputError } from '../problems/diagnostic.ts';
import type { Workspace } from '../run/workspace.ts';
import type { Repository } from '../settings/settings.ts';
import { type Clone, openClone } from './clone.ts';
import { findOwnClone, hasIssueAmong } from './own-clone.ts';

export interface OpenRepository {
  repository: Repository;
  /** Tells which entry of the settings it is, without storing a path. None if it is not in them. */
  setting?: string;
  /** Absent if it cannot be read now, and what was stored stands in for it. */
  clone?: Clone;
}

/**
 * Gives a function that lists the repositories to read for the pages that the store then has:
 * those that are named or, without any, the site's own.
 */
export async function openRepositories(
  workspace: Workspace,
  given?: string[],
): Promise<() => OpenRepository[]> {
  const { site, store } = workspace;
  const named = await openNamed(workspace, given);
  const clone =
    site.settings.repositories || named.length > 0 ? undefined : await findOwnClone(site);
  return () =>
    clone && hasIssueAmong(clone, store.ids())
      ? [{ repository: { path: clone.folder }, clone }]
      : named;
}

/** The repositories in the settings, and those given with `--repo`. */
async function openNamed(
  { site, store, report }: Workspace,
  given: string[] = [],
): Promise<OpenRepository[]> {
  const named = new Set(given.map((folder) => path.resolve(folder)));
  const byFolder = new Map<string, OpenRepository>();
  for (const repository of site.settings.repositories ?? []) {
    const setting = digestOf(repository.path).slice(0, 12);
    byFolder.set(path.resolve(site.root, repository.path), { repository, setting });
  }
  for (const folder of named)
    if (!byFolder.has(folder)) byFolder.set(folder, { repository: { path: folder } });

  for (const [folder, entry] of byFolder) {
    try {
      entry.clone = await openClone(folder);
    } catch (error) {
      const problems = problemsOf(error);
      // The import goes on if it can, as it may be the one that takes a withheld bug off the site.
      const isStored = store.histories.some(({ setting }) => setting === entry.setting);
      if (named.has(folder) || !isStored) throw new InputError(...problems);
      for (const { message, ...problem } of problems) {
        const kept = `${message}; the releases and fixes read from it earlier are kept`;
        report({ severity: 'warning', ...problem, message: kept });
      }
    }
  }
  return [...byFolder.values()];
}
