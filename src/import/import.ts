import fs from 'node:fs';
import { InputError } from '../problems/diagnostic.ts';
import { noticesOf, type Tally, totalOf } from '../privacy/tally.ts';
import { notesSyntaxOf } from '../notes/read/read.ts';
import { displayPath } from '../files/paths.ts';
import { importNotes } from './import-notes.ts';
import { importReleases } from './import-releases.ts';
import type { InputFile } from './inputs.ts';
import { makePageTask } from './make-page.ts';
import { planPages } from './page-jobs.ts';
import { privacyReportFile } from './privacy-report.ts';
import { prune } from './prune.ts';
import { type LastImport, readChangedExports } from './changed-exports.ts';
import { makePages } from './make-pages.ts';
import { refuseUnmarkedExports } from './unmarked-exports.ts';
import { clearStoreOfCopies } from './withhold-copies.ts';
import type { Workspace } from '../run/workspace.ts';

export interface ImportResult {
  tallies: Map<string, Tally>;
  /** Whether the same files would give the same result tomorrow. */
  isRepeatable: boolean;
}

const BYTES_PER_BUG = 5000;

/** Updates the pages in the store from exports. Nothing is written until the store is staged. */
export async function importExports(
  workspace: Workspace,
  files: InputFile[],
  isPruning: boolean,
): Promise<ImportResult> {
  const { site, store, cache, report, threads } = workspace;
  const bytes = files.reduce((sum, { path }) => sum + fs.statSync(path).size, 0);
  if (!store.hasHeldPages) threads.prepare(bytes / BYTES_PER_BUG, makePageTask);
  const last = cache.read<LastImport>('pages');
  const inputs = await readChangedExports(workspace, files, last);
  if (
    inputs.bugs.size + inputs.settledIds.size + inputs.notes.length + inputs.releases.length ===
    0
  ) {
    throw new InputError({
      message:
        files.length > 0
          ? `There are no bug records in ${files.length === 1 ? displayPath(files[0]?.path ?? '') : `the ${files.length} input files`}.`
          : 'There are no bug records to import.',
      hint: `Name an export, or save one in ${displayPath(site.sources)}. To make the site from its pages alone, run \`bugbook render\`.`,
    });
  }
  refuseUnmarkedExports(inputs.bugs);
  if (isPruning) prune(store, inputs);

  const jobs = planPages(inputs.bugs, store, new Date());
  const tallies = await makePages(workspace, jobs, inputs, last);
  clearStoreOfCopies(workspace, inputs.bugs, tallies);
  if (inputs.notes.length > 0)
    tallies.set('release notes', importNotes(inputs.notes, store, site.settings.masking));
  importReleases(inputs, store, report);
  noticesOf(totalOf([...tallies.values()]), displayPath(privacyReportFile(site))).forEach(report);
  // AsciiDoc may include files that we do not track, and an undated restriction takes today's date.
  const hasStub = jobs.some(({ records }) =>
    records.some(({ record }) => record.restriction && !record.fields.updated),
  );
  return {
    tallies,
    isRepeatable:
      !hasStub &&
      !files.some(({ isNamed, path }) => isNamed && notesSyntaxOf('', path) === 'asciidoc'),
  };
}
