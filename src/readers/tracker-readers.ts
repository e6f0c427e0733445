import type { ExportedRecord, TrackerRecord } from '../bug/record.ts';
import type { CsvTable } from './containers/csv.ts';
import type { JsonObject } from './containers/json.ts';
import type { ReadContext } from './context.ts';

/** Why a file is not read, and what to do. */
export interface Unsupported {
  message: string;
  hint: string;
}

/** What `trackers/NAME/read/index.ts` exports as `readers`: one for each format that it has. */
export interface TrackerReaders {
  json?: {
    recognises(value: JsonObject): boolean;
    /** `siblings` are all the values of the file. */
    read(value: JsonObject, context: ReadContext, siblings: unknown[]): ExportedRecord[];
  };
  xml?: {
    root: string;
    /** Gives `undefined` for another kind of file with the same root element. */
    read(text: string, context: ReadContext): Iterable<TrackerRecord> | undefined;
  };
  csv?: {
    recognises(columns: Set<string>): boolean;
    read(table: CsvTable, context: ReadContext): Iterable<TrackerRecord>;
  };
  /** The text of a bug's page, copied from a browser. */
  page?: {
    recognises(text: string, context: ReadContext): boolean;
    read(text: string, context: ReadContext): TrackerRecord | TrackerRecord[];
  };
  /** Finds an export within other text. Read as a thread, its private parts would be published. */
  exportSyntax: RegExp;
  /** Explains a file that comes from this tracker, but that no reader can read safely. */
  refuse?(text: string): Unsupported | undefined;
  hints: {
    /** What to export, as in "Use XML from Tracker". */
    formats: string;
    /** How to get an export in place of a saved web page or a Word document. */
    howToExport?: string;
    /** For an export that lacks the field which restricts a bug. */
    unmarked?: { field: string; remedy: string; alsoPublished?: string };
  };
}
