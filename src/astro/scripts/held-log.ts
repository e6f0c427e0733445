// A dropped file or a long paste is held by the tab, and the address has only a tag for it.
import { hashOf } from '../../search/hash.ts';
import { plainLog, readShapes } from '../../search/query/log-shapes.ts';

export interface HeldLog {
  text: string;
  /** The files that it was joined from, each with the number of its first line. */
  files: { name: string; start: number }[];
}

const KEY = 'bugbook-log';

/** Browsers store about 5 MB. */
const MAX_STORED = 2_000_000;

let held: (HeldLog & { tag: string }) | undefined;

/** Empties the lines that repeat an earlier one, so the rest keep their numbers. */
function withoutRepeats(log: string): string {
  const [text, seen, lines] = [plainLog(log), new Set<number>(), [] as string[]];
  readShapes(text, (shape, index, start, end) => {
    if (!seen.has(shape)) lines[index] = text.slice(start, end);
    seen.add(shape);
  });
  return lines.join('\n');
}

/** Holds a log in place of any other, and gives its tag. */
export function holdLog({ text, files }: HeldLog): string {
  held = { text, files, tag: hashOf(text).toString(36) };
  try {
    sessionStorage.removeItem(KEY);
    const stored = text.length > MAX_STORED ? withoutRepeats(text) : text;
    sessionStorage.setItem(KEY, JSON.stringify({ ...held, text: stored }));
  } catch {
    // Then it lasts only as long as this page.
  }
  return held.tag;
}

export function heldLog(): typeof held {
  try {
    held ??= JSON.parse(sessionStorage.getItem(KEY) ?? 'null') ?? undefined;
  } catch {
    // Storage is turned off.
  }
  return held;
}

const MAX_IN_ADDRESS = 2000;

/** The part of the address that stands for a query. */
export function queryParameter(text: string): { q: string } | { log: string } {
  if (text && text === heldLog()?.text) return { log: heldLog()?.tag ?? '' };
  return text.length > MAX_IN_ADDRESS ? { log: holdLog({ text, files: [] }) } : { q: text };
}

/** Where a line of the query is: in which file, if it came from files. */
export function describePlace(query: string, line: number): string {
  const file = held?.text === query ? held.files.findLast(({ start }) => start <= line) : undefined;
  const number = (line - (file?.start ?? 1) + 1).toLocaleString('en');
  return file ? `${file.name}, line ${number}` : `Line ${number}`;
}
