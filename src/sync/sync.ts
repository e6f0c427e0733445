import type { TrackerSettings } from '../settings/trackers.ts';
import { InputError, type Report } from '../problems/diagnostic.ts';
import { connectorFor } from './connectors.ts';
import { trackerAt } from './address.ts';
import { syncTracker } from './loop.ts';
import { problemsOf } from '../files/errors.ts';
import { displayPath } from '../files/paths.ts';
import { makeIgnoredFolder } from '../files/write.ts';
import type { Changes } from '../store/page-store.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { PageClaims } from './claims.ts';
import { ExistingPages } from './pages.ts';
import { describeTracker, reportOutcome } from './report.ts';
import { FolderStore } from './folder-store.ts';
import {
  folderFor,
  sharePages,
  subjectOf,
  type SyncedFolder,
  syncedFolders,
  syncedRoot,
} from './sources.ts';

export interface SyncObserver {
  report: Report;
  /** Shows how far a step has come. The next line may replace it. */
  progress: (line: string) => void;
  announce: (line: string) => void;
}

export interface TrackerSummary extends Changes {
  tracker: string;
  folder: string;
  bugs: number;
  isComplete: boolean;
}

export interface SyncOptions {
  /** The URL of a bug, a search or a repository, to sync in place of the configured trackers. */
  address?: string;
  /** Fetches the bugs that show no change too. */
  isFull?: boolean;
}

interface Job {
  tracker: TrackerSettings;
  folder: SyncedFolder;
  neighbours: SyncedFolder[];
  pages: ExistingPages;
  claims: PageClaims;
  isFull?: boolean;
}

/** Syncs the configured trackers, or one address. One that fails is reported, and the rest go on. */
export async function syncTrackers(
  site: SiteFolder,
  { address, isFull }: SyncOptions,
  observer: SyncObserver,
): Promise<TrackerSummary[]> {
  const trackers =
    address === undefined ? site.settings.trackers : [trackerAt(address, site.settings.trackers)];
  if (trackers.length === 0) {
    throw new InputError({
      message: 'There are no trackers to sync.',
      hint: 'List them under `trackers` in content/site.yaml, or give an address: bugbook sync https://github.com/owner/repo',
    });
  }
  const folders = syncedFolders(site);
  makeIgnoredFolder(syncedRoot(site));

  const pages = new ExistingPages(site);
  const claims = new PageClaims(site);
  const summaries: TrackerSummary[] = [];
  for (const tracker of trackers) {
    const folder =
      folders.find((each) => each.tracker === tracker) ?? folderFor(site, tracker, folders);
    const neighbours = folders.filter(
      (each) => each !== folder && sharePages(tracker, subjectOf(each)),
    );
    summaries.push(await syncOne({ tracker, folder, neighbours, pages, claims, isFull }, observer));
  }
  if (address !== undefined) return summaries;

  for (const { path, state } of folders.filter(({ tracker }) => !tracker)) {
    observer.report({
      // Its bugs could turn private unnoticed. That is expected after a one-off sync, so only a notice.
      severity: state?.isOneOff ? 'notice' : 'warning',
      file: displayPath(path),
      message:
        'belongs to no tracker in the settings, so its bugs stay on the site but are not kept current',
      hint: 'List its tracker under `trackers`, or delete the folder and run `bugbook build --prune`.',
    });
  }
  return summaries;
}

function refuseCleartext({ url, tokenEnv, allowHttp }: TrackerSettings): void {
  const { protocol, hostname } = new URL(url);
  const isLoopback = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  if (!tokenEnv || protocol === 'https:' || isLoopback || allowHttp) return;
  throw new InputError({
    message: 'was not synced, because its token would travel unencrypted',
    hint: 'Use an address that starts with https://, or set `allowHttp: true` if you trust the network.',
  });
}

async function syncOne(job: Job, observer: SyncObserver): Promise<TrackerSummary> {
  const { tracker, folder, neighbours, pages, claims, isFull } = job;
  const label = describeTracker(tracker);
  const report: Report = (diagnostic) => observer.report({ file: label, ...diagnostic });
  const store = new FolderStore(folder, tracker, {
    isOneOff: !folder.tracker && (folder.state?.isOneOff ?? true),
    neighbours,
    pages: () => pages.bugsOf(tracker),
    standing: claims.standingOf(tracker),
    isRestricted: (reference) => pages.isRestricted(reference, tracker),
  });
  let isComplete = false;
  try {
    refuseCleartext(tracker);
    const adapter = connectorFor(tracker).createAdapter(tracker, (line) =>
      observer.announce(`${label}: ${line}`),
    );
    const outcome = await syncTracker(adapter, store, {
      allowEmpty: tracker.allowEmpty,
      isFull,
      progress: (line) => observer.progress(`${label}: ${line}`),
    });
    reportOutcome(outcome, store.isUsed, report);
    isComplete = true;
  } catch (error) {
    for (const problem of problemsOf(error)) report({ ...problem, severity: 'error' });
    store.abandon();
  }
  // A mistyped query fails without adding a bug, and must not claim those of the query before it.
  if (folder.tracker && (isComplete || store.changes.added > 0))
    claims.update(tracker, store.pageIds(), isComplete);
  return {
    tracker: label,
    folder: displayPath(folder.path),
    bugs: store.keys().length,
    ...store.changes,
    isComplete,
  };
}
