import { plural } from '../text/plural.ts';
import { check as checkSite, type CheckSummary } from '../check/check.ts';
import { withWorkspace } from '../run/workspace.ts';
import { say } from './messages.ts';
import { progress } from './progress.ts';
import type { Run } from './run.ts';

export async function check({ site, report }: Run, inputs: string[]): Promise<CheckSummary> {
  const summary = await withWorkspace({ site, report, progress }, (workspace) =>
    checkSite(workspace, inputs),
  );
  const notes = summary.notes > 0 ? `${plural(summary.notes, 'file')} of release notes and ` : '';
  say(`Checked ${notes}${plural(summary.siteFiles, 'file')} of the site.`);
  return summary;
}
