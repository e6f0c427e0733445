import fs from 'node:fs';
import path from 'node:path';
import { API_VERSION } from '../addresses/api-data.ts';
import { compareNames } from '../text/order.ts';
import type { Tally } from '../privacy/tally.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

export const privacyReportFile = (site: SiteFolder): string =>
  path.join(site.private, 'privacy-report.json');

export function readPrivacyReport(site: SiteFolder): Record<string, Tally> {
  const file = privacyReportFile(site);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).bugs : {};
}

/** Prepares the report with this run's bugs. Returns the function that puts it in place. */
export function stagePrivacyReport(
  site: SiteFolder,
  tallies: Map<string, Tally>,
  isCurrent: (id: string) => boolean,
): () => void {
  const earlier = Object.entries(readPrivacyReport(site)).filter(
    ([id]) => !tallies.has(id) && isCurrent(id),
  );
  const bugs = [
    ...earlier,
    ...[...tallies].filter(([, { withheld, masked }]) => withheld ?? masked),
  ];
  const report = {
    formatVersion: API_VERSION,
    bugs: Object.fromEntries(bugs.toSorted(([a], [b]) => compareNames(a, b))),
  };
  const staged = path.join(site.work, 'privacy-report.json');
  fs.writeFileSync(staged, `${JSON.stringify(report, null, 2)}\n`);
  return () => fs.renameSync(staged, privacyReportFile(site));
}
