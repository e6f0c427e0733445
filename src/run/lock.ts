import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeIgnoredFolder } from '../files/write.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { clearStaging } from './swap.ts';

const SQLITE_BUSY = 5;

/**
 * Waits until no other run is changing the site. SQLite's lock is the operating system's, so it
 * ends with its process however that dies, and there is never a stale one to clear.
 */
async function lock(site: SiteFolder, onWait: (() => void) | undefined): Promise<DatabaseSync> {
  const database = new DatabaseSync(path.join(site.private, 'lock'));
  for (let tries = 0; ; tries++) {
    try {
      database.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
      return database;
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
      if (tries === 0) onWait?.();
      await sleep(100 + Math.random() * 100);
    }
  }
}

/** Runs `work` alone on the site, with an empty scratch folder, and leaves nothing in it. */
export async function withLock<Result>(
  site: SiteFolder,
  work: () => Promise<Result>,
  onWait?: () => void,
): Promise<Result> {
  makeIgnoredFolder(site.private);
  const held = await lock(site, onWait);
  try {
    await clearStaging(site);
    fs.mkdirSync(site.work);
    return await work();
  } finally {
    await clearStaging(site);
    held.close();
  }
}
