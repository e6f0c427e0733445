import type { Report } from '../model/diagnostic.ts';
import { Cache } from './cache.ts';
import { PageStore } from './page-store.ts';
import type { SiteFolder } from './site-folder.ts';
import { Threads } from './threads.ts';

/** Starts a step of known length, and gives the function that counts what is done. */
export type Progress = (step: string, total: number) => (done: number) => void;

export interface Setting {
  site: SiteFolder;
  report: Report;
  progress?: Progress;
}

/** What the stages of one run share. */
export interface Workspace extends Required<Setting> {
  store: PageStore;
  cache: Cache;
  threads: Threads;
}

export async function withWorkspace<Result>(
  { site, report, progress = () => () => {} }: Setting,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const threads = new Threads();
  try {
    return await work({
      site,
      report,
      progress,
      store: new PageStore(site),
      cache: new Cache(site),
      threads,
    });
  } finally {
    await threads.close();
  }
}
