import fs from 'node:fs';
import { makeIgnoredFolder } from './files.ts';
import type { SiteFolder } from './site-folder.ts';

/** Runs `work` with an empty scratch folder, and leaves nothing in it. */
export async function withWorkFolder<Result>(
  site: SiteFolder,
  work: () => Promise<Result>,
): Promise<Result> {
  const clear = (): void => fs.rmSync(site.work, { recursive: true, force: true });
  makeIgnoredFolder(site.private);
  clear();
  fs.mkdirSync(site.work);
  try {
    return await work();
  } finally {
    clear();
  }
}
