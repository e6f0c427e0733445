import { FileDigests } from '../files/digest.ts';
import type { Report } from '../problems/diagnostic.ts';
import { PageStore } from '../store/page-store.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { Cache } from './cache.ts';
import type { Commit } from './swap.ts';
import { Threads } from './threads.ts';

/** Starts a step of known length, and gives the function that counts what is done. */
export type Progress = (step: string, total: number) => (done: number) => void;

export interface WorkspaceOptions {
  site: SiteFolder;
  report: Report;
  progress?: Progress;
  /** The run holds the site's lock, so it may write to the cache. */
  isLocked?: boolean;
}

/** What the steps of one run share. */
export interface Workspace {
  site: SiteFolder;
  report: Report;
  progress: Progress;
  store: PageStore;
  cache: Cache;
  threads: Threads;
  digests: FileDigests;
}

export async function withWorkspace<Result>(
  { site, report, progress = () => () => {}, isLocked = false }: WorkspaceOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const [cache, threads] = [new Cache(site, isLocked), new Threads()];
  const digests = new FileDigests(cache.read('files'));
  const store = new PageStore(site, { digests, headers: () => cache.read('text/headers') });
  try {
    return await work({ site, report, progress, store, cache, threads, digests });
  } finally {
    await threads.close();
  }
}

/** Ends a run: makes its changes, and then leaves what it has learnt in the cache. */
export function commitRun({ store, cache, digests }: Workspace, commits: Commit[]): void {
  const headers = store.headersToRemember();
  if (headers) cache.write('text/headers', headers);
  for (const commit of commits) commit();
  cache.save();
  store.rememberWritten();
  if (digests.hasNews) cache.writeNow('files', digests.used);
}
