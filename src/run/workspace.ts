import type { Report } from '../problems/diagnostic.ts';
import { PageStore } from '../store/page-store.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { Cache } from './cache.ts';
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
}

export async function withWorkspace<Result>(
  { site, report, progress = () => () => {}, isLocked = false }: WorkspaceOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const [store, cache, threads] = [new PageStore(site), new Cache(site, isLocked), new Threads()];
  try {
    return await work({ site, report, progress, store, cache, threads });
  } finally {
    await threads.close();
  }
}
