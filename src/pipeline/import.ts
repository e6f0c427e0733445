import fs from 'node:fs';
import { InputError } from '../model/diagnostic.ts';
import { noticesOf, type Tally, tallyOfBug, totalOf } from '../privacy/tally.ts';
import { notesSyntaxOf } from '../readers/release-notes/read.ts';
import { displayPath } from './files.ts';
import { importNotes } from './import-notes.ts';
import type { InputFile } from './inputs.ts';
import { digestOf } from './digest.ts';
import type { ImportedBugs } from './memory.ts';
import { type PlannedJob, planPages } from './page-jobs.ts';
import { privacyReportFile } from './privacy-report.ts';
import { prune } from './prune.ts';
import { readInputs } from './read-inputs.ts';
import { refuseUnmarkedExports } from './unmarked-exports.ts';
import { clearStoreOfCopies } from './withhold-copies.ts';
import type { Workspace } from './workspace.ts';

export interface ImportResult {
  bugs: ImportedBugs;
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
  last: ImportedBugs,
): Promise<ImportResult> {
  const { site, store, report, threads, progress } = workspace;
  const bytes = files.reduce((sum, { path }) => sum + fs.statSync(path).size, 0);
  if (Object.keys(last).length === 0)
    threads.prepare(bytes / BYTES_PER_BUG, 'makePage', 'renderText');
  const inputs = await readInputs(files, report, progress('Reading exports', files.length));
  if (inputs.bugs.size + inputs.notes.length === 0) {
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
  const digests = new Map(
    jobs.map((job) => [job, digestOf(JSON.stringify({ ...job, stored: undefined }))]),
  );
  const digestWithPage = (job: PlannedJob): string =>
    `${digests.get(job)} ${store.digestOf(job.id)}`;
  const bugs: ImportedBugs = {};
  const pending = jobs.filter((job) => {
    const known = Object.hasOwn(last, job.id) ? last[job.id] : undefined;
    if (known?.[0] === digestWithPage(job) && !store.isEdited(job.id)) bugs[job.id] = known;
    return !Object.hasOwn(bugs, job.id);
  });

  const results = await threads.map(
    'makePage',
    pending,
    site.settings,
    progress('Writing pages', pending.length),
  );
  for (const [index, { page, tally, diagnostics }] of results.entries()) {
    const job = pending[index] as PlannedJob;
    store.put(job.id, page);
    bugs[job.id] = [
      digestWithPage(job),
      { ...tally, ...tallyOfBug([tally, { withheld: { 'orphaned comment': job.orphans } }]) },
      diagnostics,
    ];
  }

  const tallies = new Map<string, Tally>();
  for (const [id, [, tally, diagnostics]] of Object.entries(bugs)) {
    diagnostics.forEach(report);
    tallies.set(id, tally);
  }
  clearStoreOfCopies(workspace, inputs.bugs, tallies);
  if (inputs.notes.length > 0)
    tallies.set('release notes', importNotes(inputs.notes, store, site.settings.masking));
  noticesOf(totalOf([...tallies.values()]), displayPath(privacyReportFile(site))).forEach(report);
  // Notes may include files that are not inputs, and a stub is dated by the day of its import.
  const hasStub = jobs.some(({ records }) =>
    records.some(({ record }) => record.restriction && !record.fields.updated),
  );
  return {
    bugs,
    tallies,
    isRepeatable:
      !hasStub &&
      !files.some(({ isNamed, path }) => isNamed && notesSyntaxOf('', path) === 'asciidoc'),
  };
}
