import fs from 'node:fs';
import path from 'node:path';
import type { Source } from '../config/settings.ts';
import type { SiteFolder } from './site-folder.ts';

/** The folders that `sync` has filled, each with the settings that its replies are read with. */
export function syncedSources(site: SiteFolder): Source[] {
  const synced = path.join(site.sources, 'synced');
  return fs.existsSync(synced) ? [{ path: synced }] : [];
}
