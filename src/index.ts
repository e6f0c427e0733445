import { Site } from './library.ts';
import type { Report } from './problems/diagnostic.ts';
import { validate } from './schema/parse.ts';
import { addressSchema, type Settings } from './settings/settings.ts';
import { openSiteFolder } from './settings/site-folder.ts';

export type { Bug } from './bug/bug.ts';
export type { BugVerdict } from './catalog/affected.ts';
export type { UnansweredBug } from './catalog/attention.ts';
export type { ListedBug, ListFilters } from './catalog/filter.ts';
export type { UpgradeBug, UpgradeReport } from './catalog/upgrade.ts';
export type { Notes, NotesOptions, Site } from './library.ts';
export { type Diagnostic, InputError } from './problems/diagnostic.ts';
export type { LogInput } from './scan/read-logs.ts';
export type { Scan, ScanMatch, ScanOptions } from './scan/scan.ts';
export type { Found, FoundBug, SearchOptions } from './site/search.ts';

export interface OpenOptions extends Pick<Settings, 'site' | 'base'> {
  /** Hears warnings and notices. Errors are thrown, as `InputError`. */
  report?: Report;
}

/** Opens a site folder that has been imported into. */
export async function openSite(
  dir: string,
  { report = () => {}, ...address }: OpenOptions = {},
): Promise<Site> {
  const site = openSiteFolder(dir, validate(address, addressSchema, 'openSite()'));
  return Site.open(site, report);
}
