import fs from 'node:fs';
import path from 'node:path';
import type { Source } from '../settings/settings.ts';
import { readingSchema, type TrackerSettings } from '../settings/trackers.ts';
import { slugOf } from '../text/slug.ts';
import { stableHashOf } from './stable-hash.ts';
import { isHidden } from '../files/list.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { readState, type SyncedQuery, type SyncState } from './state.ts';

export interface SyncedFolder {
  path: string;
  state?: SyncState;
  /** The tracker that fills it now. A one-off's folder, or an abandoned one, has none. */
  tracker?: TrackerSettings;
}

export const syncedRoot = (site: SiteFolder): string => path.join(site.sources, 'synced');

export const subjectOf = ({ tracker, state }: SyncedFolder): SyncedQuery | undefined =>
  tracker ?? state?.subject;

/** Whether two queries would give a bug with the same key the same page. */
export const sharePages = (a: SyncedQuery, b: SyncedQuery | undefined): boolean =>
  a.type === b?.type && a.url === b.url && a.prefix === b.prefix;

export const askAlike = (a: SyncedQuery, b: SyncedQuery | undefined): boolean =>
  a.type === b?.type && a.url === b.url && a.query === b.query;

/** Gives the folder, among `folders` or new, that a query has to itself. */
export function folderFor(
  site: SiteFolder,
  tracker: SyncedQuery,
  folders: SyncedFolder[],
): SyncedFolder {
  const free = folders.filter((folder) => !folder.tracker);
  const own = free.find(({ state }) => askAlike(tracker, state?.subject));
  if (own) return own;
  const { type, url, query } = tracker;
  const name = `${type}-${slugOf(new URL(url).hostname)}-${stableHashOf(url, query).slice(0, 8)}`;
  for (let attempt = 1; ; attempt++) {
    const place = path.join(syncedRoot(site), attempt > 1 ? `${name}-${attempt}` : name);
    const found = folders.find((folder) => folder.path === place);
    if (!found) return { path: place };
    if (!found.state && !found.tracker) return found;
  }
}

/** The folders that exist, and one for each configured tracker that has none yet. */
export function syncedFolders(site: SiteFolder): SyncedFolder[] {
  const root = syncedRoot(site);
  const folders: SyncedFolder[] = (fs.existsSync(root) ? fs.readdirSync(root) : [])
    .filter((name) => !isHidden(name))
    .toSorted()
    .map((name) => path.join(root, name))
    .filter((place) => fs.statSync(place).isDirectory())
    .map((place) => ({ path: place, state: readState(place) }));

  const homeless = site.settings.trackers.filter((tracker) => {
    const folder = folderFor(site, tracker, folders);
    if (folders.includes(folder)) folder.tracker = tracker;
    return !folder.tracker;
  });
  for (const tracker of homeless) {
    // A changed query takes over its former folder, to drop the bugs that it no longer finds.
    const former = folders.find(
      (folder) =>
        !folder.tracker && !folder.state?.isOneOff && sharePages(tracker, folder.state?.subject),
    );
    if (former) former.tracker = tracker;
    else folders.push({ ...folderFor(site, tracker, folders), tracker });
  }
  return folders;
}

/** The folders that `sync` has filled, each with the settings that its replies are read with. */
export function syncedSources(site: SiteFolder): Source[] {
  return syncedFolders(site)
    .filter((folder) => fs.existsSync(folder.path))
    .map((folder) => {
      const subject = subjectOf(folder);
      return {
        path: folder.path,
        isSynced: true,
        // Unless told otherwise, sync stores only what the public can read.
        ...(subject && {
          ...readingSchema.parse(subject),
          url: subject.url,
          public: !subject.publishPrivate,
        }),
      };
    });
}
