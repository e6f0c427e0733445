import type { Reference } from '../bug/reference.ts';
import type { Source } from '../settings/settings.ts';
import { type FileDiagnostic, RecordError, skipped } from '../problems/diagnostic.ts';

/** What one reply to a search says about the whole result. */
export interface ResultPage {
  tracker: string;
  /** The keys of the bugs in the reply. */
  keys: string[];
  /** The size of the whole result. */
  total?: number;
  /** The position of the page's first bug in the result, counted from 0. */
  start?: number;
  /** Where a reply gives no total: false if more pages follow. */
  isLast?: boolean;
  /** The tracker gave up before it had found everything. */
  isCutShort?: boolean;
}

export interface ReadContext {
  /** The file as messages name it. */
  file: string;
  path: string;
  /** The source's folder, outside which nothing may be included. */
  folder: string;
  source: Omit<Source, 'path'>;
  /** Reports something about this file. */
  report: (diagnostic: FileDiagnostic) => void;
  /** The repository of the records beside the file, or else of those whose repository has this name. */
  findRepository?: (name: string | undefined) => Reference | undefined;
  /** Notes that the file holds a page of a search's results. */
  notePage?: (page: ResultPage) => void;
}

/** Reads one record. A malformed one is skipped with a warning, so that the others are still read. */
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
