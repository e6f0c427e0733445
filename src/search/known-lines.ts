import type { Bug } from '../bug/bug.ts';

/** How surely a line is a bug's symptom. `context` shows no trouble, or is too vague to tell which. */
export const SURENESS = { context: 0, comment: 1, report: 2, error: 3 } as const;

/** A line of one bug. `key` is its steady words, divided by spaces. */
export type BugLine = [key: string, text: string, sureness: number];

export type Holder = [bug: number, text: string, sureness: number];

/** The lines of all bugs that differ only in what varies between machines. */
export type KnownLine = [key: string, holders: Holder[]];

/** What a scan says of a bug, as its page does. */
export type BugAnswer = Pick<Bug, 'id' | 'title' | 'state' | 'fixedIn' | 'workaround' | 'cause'>;

/** All that a scan needs but verdicts. It is one file, so fetching it says nothing of the log. */
export interface ScanData {
  lines: KnownLine[];
  /** By the bug's number. */
  answers: BugAnswer[];
}

/** A run of words that more lines have than this tells them apart no better with the rest. */
export const MAX_LINES_PER_TERM = 24;

export const LINES_PER_FILE = 24;

export function joinLines(linesByBug: BugLine[][]): KnownLine[] {
  const known = new Map<string, Holder[]>();
  for (const [bug, lines] of linesByBug.entries()) {
    for (const [key, text, sureness] of lines) {
      if (!known.has(key)) known.set(key, []);
      known.get(key)?.push([bug, text, sureness]);
    }
  }
  return [...known];
}

export const showsTrouble = ([, holders]: KnownLine): boolean =>
  holders.some(([, , sureness]) => sureness > SURENESS.context);
