import type { Source } from '../settings/settings.ts';
import { InputError, type Problem, RecordError, type Report } from '../problems/diagnostic.ts';
import type {
  ClosingRecord,
  ExportedRecord,
  NotesRecord,
  ReleaseRecord,
  TrackerRecord,
} from '../bug/record.ts';
import { idOf } from '../trackers/reference.ts';
import type { ReadContext, ResultPage } from '../readers/context.ts';
import { notesSyntaxOf } from '../notes/read/read.ts';
import { findRepository } from './find-repository.ts';
import { readRecords } from './formats.ts';
import { refusedText, UNRECOGNISED, unsupportedFile } from './unsupported.ts';
import { type Content, unpack } from './archives.ts';
import { problemsOf } from '../files/errors.ts';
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

export interface Inputs {
  /** Every record of each bug, by id. */
  bugs: Map<string, Sourced[]>;
  notes: Sourced<NotesRecord>[];
  releases: Sourced<ReleaseRecord>[];
  /** Exports of which some or all was skipped, so that a bug's absence proves nothing. */
  unreadFiles: Set<string>;
  /** The replies to searches, which say whether the input holds all that was found. */
  pages: SavedPage[];
}

const EXPORT_NAME = /\.(xml|jsonl?|ndjson|[ct]sv|gz|zip)$/i;

/** Reads every file, and reports all the bad ones together. */
export async function readInputs(
  files: InputFile[],
  report: Report,
  onFile?: (count: number) => void,
): Promise<Inputs> {
  const inputs: Inputs = {
    bugs: new Map(),
    notes: [],
    releases: [],
    unreadFiles: new Set(),
    pages: [],
  };
  const closings: Sourced<ClosingRecord>[] = [];
  const problems: Problem[] = [];
  // Notes come last, since a bare `#22` in them may mean a record beside them.
  const isNotes = ({ path }: InputFile): number => Number(notesSyntaxOf('', path) !== undefined);
  for (const input of files.toSorted((a, b) => isNotes(a) - isNotes(b))) {
    onFile?.(1);
    const { source } = input;
    let file = displayPath(input.path);
    try {
      for await (const content of unpack(input, readBytes(input.path))) {
        file = displayPath(content.path);
        const context: ReadContext = {
          file,
          path: content.path,
          folder: input.folder,
          source,
          report(diagnostic) {
            if (diagnostic.isSkip) inputs.unreadFiles.add(file);
            report({ file, ...diagnostic });
          },
          findRepository: (name) => findRepository(inputs.bugs, file, name),
          notePage: (page) => inputs.pages.push({ ...page, file }),
        };
        for (const record of await readContent(content, context)) {
          if (record.kind === 'notes') inputs.notes.push({ record, source, file });
          else if (record.kind === 'release') inputs.releases.push({ record, source, file });
          else if (record.kind === 'closing') closings.push({ record, source, file });
          else {
            const id = source.id ?? idOf(record.reference, source.prefix);
            if (!inputs.bugs.get(id)?.push({ record, source, file }))
              inputs.bugs.set(id, [{ record, source, file }]);
          }
        }
      }
    } catch (error) {
      problems.push(
        ...(error instanceof RecordError ? [{ file, message: error.message }] : problemsOf(error)),
      );
    }
  }
  if (problems.length > 0) throw new InputError(...problems);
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
