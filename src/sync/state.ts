import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { parseJson } from '../schema/parse.ts';
import { readingSchema } from '../settings/trackers.ts';
import { InputError, NewerFormatError } from '../problems/diagnostic.ts';
import { TRACKER_NAMES } from '../trackers/table.ts';
import { storedFormatVersion } from '../schema/format-version.ts';
import { displayPath } from '../files/paths.ts';
import { readText } from '../files/read.ts';

const STATE = '.state.json';

/** Parsing tracker settings with this leaves out everything about the login. */
export const subjectSchema = readingSchema.extend({
  type: z.enum(TRACKER_NAMES),
  url: z.string(),
  query: z.string(),
  publishPrivate: z.boolean().optional(),
});

const stateSchema = z.object({
  formatVersion: storedFormatVersion,
  subject: subjectSchema,
  /** Set when an address on the command line filled the folder, not the settings. */
  isOneOff: z.boolean(),
  /** Whether a run has ever reached its end. */
  hasFinished: z.boolean(),
  cursor: z.iso.datetime().optional(),
  stamps: z.record(z.string(), z.string()),
  /** When each bug was last fetched, in epoch milliseconds. */
  fetched: z.record(z.string(), z.number()).default({}),
});

/** What a folder of replies is about, and how they are read. */
export type SyncedQuery = z.infer<typeof subjectSchema>;
export type SyncState = z.infer<typeof stateSchema>;

/** A lost or damaged state costs only a full fetch. */
export function readState(folder: string): SyncState | undefined {
  const file = path.join(folder, STATE);
  if (!fs.existsSync(file)) return undefined;
  try {
    return parseJson(readText(file), stateSchema, displayPath(file));
  } catch (error) {
    if (error instanceof InputError && !(error instanceof NewerFormatError)) return undefined;
    throw error;
  }
}

export function writeState(folder: string, state: SyncState): void {
  writeWhole(path.join(folder, STATE), state);
}

/**
 * Writes a temporary file and renames it. That file is in the same folder, so that it is on the
 * same disk.
 */
export function writeWhole(file: string, value: object, indent = 0): void {
  const draft = path.join(path.dirname(file), '.draft');
  fs.writeFileSync(draft, `${JSON.stringify(value, undefined, indent)}\n`);
  fs.renameSync(draft, file);
}
