import type { Source } from '../config/settings.ts';
import { InputError, type Problem, RecordError, type Report } from '../model/diagnostic.ts';
import type { NotesRecord, TrackerRecord } from '../model/record.ts';
import { idOf } from '../model/reference.ts';
import { readRecords } from '../readers/formats.ts';
import { UNRECOGNISED, unsupportedFile } from '../readers/unsupported.ts';
import { decode, displayPath, problemsOf, readBytes } from './files.ts';
import type { InputFile } from './inputs.ts';

export interface Sourced<Record = TrackerRecord> {
  record: Record;
  source: Source;
  file: string;
}

export interface Inputs {
  /** Every record of each bug, by id. */
  bugs: Map<string, Sourced[]>;
  notes: Sourced<NotesRecord>[];
  /** Whether some record could not be read, so that absence from the input proves nothing. */
  hasGaps: boolean;
}

/** Reads every file, and reports all the bad ones together. */
export async function readInputs(
  files: InputFile[],
  report: Report,
  onFile?: (count: number) => void,
): Promise<Inputs> {
  const inputs: Inputs = { bugs: new Map(), notes: [], hasGaps: false };
  const problems: Problem[] = [];
  const noteGaps: Report = (diagnostic) => {
    inputs.hasGaps ||= Boolean(diagnostic.isSkip);
    report(diagnostic);
  };
  for (const input of files) {
    onFile?.(1);
    const [{ source }, file] = [input, displayPath(input.path)];
    try {
      for (const record of await readFile(input, noteGaps)) {
        if (record.kind === 'notes') inputs.notes.push({ record, source, file });
        else {
          const id = source.id ?? idOf(record.reference, source.prefix);
          if (!inputs.bugs.get(id)?.push({ record, source, file }))
            inputs.bugs.set(id, [{ record, source, file }]);
        }
      }
    } catch (error) {
      problems.push(
        ...(error instanceof RecordError ? [{ file, message: error.message }] : problemsOf(error)),
      );
    }
  }
  if (problems.length > 0) throw new InputError(...problems);
  return inputs;
}

async function readFile(
  { path, folder, source, isNamed }: InputFile,
  report: Report,
): Promise<Iterable<TrackerRecord | NotesRecord>> {
  const file = displayPath(path);
  const bytes = readBytes(path);
  const unsupported = unsupportedFile(bytes);
  const text = unsupported ? '' : decode(bytes);
  const isBlank = !/\S/.test(text);
  if (!unsupported && isBlank && (isNamed || /\.(xml|jsonl?|csv)$/i.test(path))) {
    throw new InputError({ file, message: 'is empty', hint: 'Export it again.' });
  }

  const records =
    !isBlank &&
    (await readRecords(text, {
      file,
      path,
      folder,
      source,
      report: (diagnostic) => report({ file, ...diagnostic }),
    }));
  if (records) return records;
  const problem = { file, ...(unsupported ?? UNRECOGNISED) };
  if (isNamed) throw new InputError(problem);
  report({ severity: 'warning', ...problem });
  return [];
}
