import type { Source } from '../config/settings.ts';
import { type Diagnostic, RecordError, skipped } from '../model/diagnostic.ts';

export interface ReadContext {
  /** The file as messages name it. */
  file: string;
  path: string;
  /** The source's folder, outside which nothing may be included. */
  folder: string;
  source: Omit<Source, 'path'>;
  /** Reports something about this file. */
  report: (diagnostic: Omit<Diagnostic, 'file'>) => void;
}

/** Reads one record. An odd one is a warning, so that it does not cost the others. */
export function readRecord<Result>(
  context: ReadContext,
  place: string,
  read: () => Result[],
): Result[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    context.report(skipped(place, error));
    return [];
  }
}
