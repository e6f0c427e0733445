import { InputError, type Report } from '../model/diagnostic.ts';
import { plural } from '../model/name.ts';
import { Tally } from '../privacy/tally.ts';
import { displayPath } from './files.ts';
import { importBug } from './import-bug.ts';
import { importNotes } from './import-notes.ts';
import { inputFiles } from './inputs.ts';
import type { Changes, PageStore } from './page-store.ts';
import { stagePrivacyReport } from './privacy-report.ts';
import { type Inputs, readInputs } from './read-inputs.ts';
import type { SiteFolder } from './site-folder.ts';

export interface ImportOptions {
  inputs: string[];
  /** Drops the pages of bugs that the input lacks. */
  prune?: boolean;
}

export interface ImportSummary extends Changes {
  files: number;
  pages: number;
  withheld: ReturnType<Tally['totals']>;
}

/** Updates the pages in `store` from exports. Nothing is written until the store is staged. */
export async function importExports(
  site: SiteFolder,
  store: PageStore,
  options: ImportOptions,
  report: Report,
): Promise<{ summary: ImportSummary; stage: () => () => void }> {
  const files = inputFiles(site, options.inputs);
  const inputs = await readInputs(files, report);
  if (inputs.bugs.size + inputs.notes.length === 0) {
    throw new InputError({
      message: `There are no bug records in ${options.inputs.join(', ') || (site.settings.sources.length > 0 ? 'the configured sources' : displayPath(site.sources))}.`,
      hint: 'Name an export, or save one in content/sources. To make the site from its pages alone, run `bugbook render`.',
    });
  }
  reportUnmarked(inputs, report);

  const run = { settings: site.settings, store, tally: new Tally(), report, now: new Date() };
  if (options.prune) prune(store, inputs);
  const imported = new Set(inputs.bugs.keys());
  for (const [id, records] of inputs.bugs) {
    importBug(id, records, run);
    inputs.bugs.delete(id);
  }
  if (inputs.notes.length > 0) importNotes(inputs.notes, store);
  run.tally.notices().forEach(report);
  const isUntouched = (id: string): boolean =>
    !imported.has(id) && (store.get(id) !== undefined || store.restrictions.has(id));
  return {
    summary: {
      files: files.length,
      pages: store.ids().length,
      ...store.changes(),
      withheld: run.tally.totals(),
    },
    stage() {
      const commits = [store.stage(report), stagePrivacyReport(site, run.tally, isUntouched)];
      return () => commits.forEach((commit) => commit());
    },
  };
}

function prune(store: PageStore, { bugs, hasGaps }: Inputs): void {
  const absent = store.ids().filter((id) => !bugs.has(id));
  if (hasGaps && absent.length > 0) {
    throw new InputError({
      message: `--prune would drop ${plural(absent.length, 'page')}, but a skipped record may be one of them.`,
      hint: 'Mend or remove the skipped records first.',
    });
  }
  for (const id of absent) store.delete(id);
  store.shipments = [];
}

function reportUnmarked({ bugs }: Inputs, report: Report): void {
  const unmarked = [...bugs.values()]
    .flat()
    .filter(
      ({ record, source }) =>
        record.kind === 'bug' && record.unmarked?.includes('bug') && !source.public,
    );
  for (const file of new Set(unmarked.map((input) => input.file))) {
    report({
      severity: 'notice',
      file,
      message: 'has no field for groups or a security level, so its bugs are taken to be public',
      hint: 'Export that field too, or export while logged out. `public: true` on the source says that you have checked.',
    });
  }
}
