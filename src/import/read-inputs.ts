import type { Source } from '../settings/settings.ts';
import { type Reference, repositoryNamedBy } from '../bug/reference.ts';
import { type Diagnostic, InputError, RecordError, type Report } from '../problems/diagnostic.ts';
import type {
  ClosingRecord,
  ExportedRecord,
  NotesRecord,
  ReleaseRecord,
  TrackerRecord,
} from '../bug/record.ts';
import { idOf } from '../trackers/reference.ts';
import type { ReadContext, ResultPage } from '../readers/context.ts';
import { findRepository } from './find-repository.ts';
import { readRecords } from './formats.ts';
import { refusedText, UNRECOGNISED, unsupportedFile } from './unsupported.ts';
import { type Content, unpack } from './archives.ts';
import { displayPath } from '../files/paths.ts';
import { decode, readBytes } from '../files/read.ts';
import type { InputFile } from './inputs.ts';
import { joinClosings } from './join-closings.ts';

export interface Sourced<Record = TrackerRecord> {
  record: Record;
  source: Source;
  file: string;
}

export type SavedPage = ResultPage & { file: string };

/** A file that has bugs of a repository, and one of those. A bare `#22` in release notes may mean another. */
export interface Origin {
  file: string;
  reference: Reference;
}

/** What an export holds, without its text. */
export interface Outline {
  ids: string[];
  origins: Origin[];
  /** The replies to searches, which say whether the input holds all that was found. */
  pages: SavedPage[];
}

export interface Export extends Outline {
  records: Sourced<ExportedRecord | NotesRecord>[];
  diagnostics: Diagnostic[];
}

export interface Inputs extends Pick<Outline, 'pages'> {
  /** The bugs of the exports that were not read. */
  settledIds: Set<string>;
  /** Every record of each bug that was read, by id. */
  bugs: Map<string, Sourced[]>;
  notes: Sourced<NotesRecord>[];
  releases: Sourced<ReleaseRecord>[];
  /** Exports of which some or all was skipped, so that a bug's absence proves nothing. */
  unreadFiles: Set<string>;
}

const EXPORT_NAME = /\.(xml|jsonl?|ndjson|[ct]sv|gz|zip)$/i;

function idIn({ record, source }: Sourced<TrackerRecord | ClosingRecord>): string {
  return (record.kind !== 'closing' && source.id) || idOf(record.reference, source.prefix);
}

function outline(records: Export['records']): Omit<Outline, 'pages'> {
  const [ids, origins] = [new Set<string>(), new Map<string, Origin>()];
  for (const { record, source, file } of records) {
    if (record.kind === 'notes' || record.kind === 'release') continue;
    ids.add(idIn({ record, source, file }));
    const repository = record.kind !== 'closing' && repositoryNamedBy(record.reference);
    if (repository)
      origins.getOrInsert(`${file} ${repository}`, { file, reference: record.reference });
  }
  return { ids: [...ids], origins: [...origins.values()] };
}

/** Reads one file. `beside` gives the origins of the bugs in the others. */
export async function readExport(
  input: InputFile,
  report: Report,
  beside: () => Origin[],
): Promise<Export> {
  const read: Omit<Export, 'ids' | 'origins'> = { records: [], diagnostics: [], pages: [] };
  const { source, folder } = input;
  let file = displayPath(input.path);
  try {
    for await (const content of unpack(input, readBytes(input.path))) {
      file = displayPath(content.path);
      const context: ReadContext = {
        file,
        path: content.path,
        folder,
        source,
        report(diagnostic) {
          read.diagnostics.push({ file, ...diagnostic });
          report({ file, ...diagnostic });
        },
        findRepository: (name) =>
          findRepository([...beside(), ...outline(read.records).origins], file, name),
        notePage: (page) => read.pages.push({ ...page, file }),
      };
      for (const record of await readContent(content, context))
        read.records.push({ record, source, file });
    }
  } catch (error) {
    throw error instanceof RecordError ? new InputError({ file, message: error.message }) : error;
  }
  return { ...read, ...outline(read.records) };
}

/** Joins the records of some exports, and the outlines of those and of any that were not read. */
export function joinExports(exports: (Export | Outline)[]): Inputs {
  const read = exports.filter((each) => 'records' in each);
  const skips = read.flatMap(({ diagnostics }) => diagnostics.filter(({ isSkip }) => isSkip));
  const inputs: Inputs = {
    settledIds: new Set(exports.flatMap((each) => ('records' in each ? [] : each.ids))),
    pages: exports.flatMap(({ pages }) => pages),
    bugs: new Map(),
    notes: [],
    releases: [],
    unreadFiles: new Set(skips.flatMap(({ file }) => file ?? [])),
  };
  const closings: Sourced<ClosingRecord>[] = [];
  for (const { record, source, file } of read.flatMap(({ records }) => records)) {
    if (record.kind === 'notes') inputs.notes.push({ record, source, file });
    else if (record.kind === 'release') inputs.releases.push({ record, source, file });
    else if (record.kind === 'closing') closings.push({ record, source, file });
    else inputs.bugs.getOrInsert(idIn({ record, source, file }), []).push({ record, source, file });
  }
  joinClosings(inputs.bugs, closings);
  return inputs;
}

async function readContent(
  { bytes, isNamed }: Content,
  context: ReadContext,
): Promise<Iterable<ExportedRecord | NotesRecord>> {
  const { file } = context;
  const unsupported = unsupportedFile(bytes);
  const text = unsupported ? '' : decode(bytes);
  const isBlank = !/\S/.test(text);
  if (!unsupported && isBlank && (isNamed || EXPORT_NAME.test(file))) {
    throw new InputError({ file, message: 'is empty', hint: 'Export it again.' });
  }

  const records = !isBlank && (await readRecords(text, context));
  if (records) return records;
  const known = unsupported ?? refusedText(text);
  const problem = known ?? UNRECOGNISED;
  if (isNamed) throw new InputError({ file, ...problem });
  // These files may be failed exports, so `--prune` must not take their bugs for gone.
  const isSkip = known !== undefined || isBlank || EXPORT_NAME.test(file);
  context.report({ severity: 'warning', ...problem, ...(isSkip && { isSkip }) });
  return [];
}
