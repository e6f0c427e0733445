import { z } from 'zod';
import { RecordError } from '../problems/diagnostic.ts';
import { storedFormatVersion } from '../schema/format-version.ts';
import type { BugRecord } from '../bug/record.ts';
import { TRACKER_NAMES } from '../trackers/table.ts';
import type { JsonObject } from './containers/json.ts';

const tombstoneSchema = z.strictObject({
  formatVersion: storedFormatVersion,
  /**
   * `hidden`: the tracker now refuses to show it. `removed`: deleted, or no longer in the query.
   * `returned`: shown again, which opening a whole project does without changing the bug's date.
   */
  tombstone: z.enum(['hidden', 'removed', 'returned']),
  reference: z.strictObject({
    tracker: z.enum(TRACKER_NAMES),
    key: z.string().max(140),
    origin: z.string().optional(),
  }),
  confirmed: z.iso.datetime({ precision: 0 }),
});

/** What `sync` stores in place of a bug that it has confirmed to be gone. */
export type Tombstone = z.infer<typeof tombstoneSchema>;

const OUTCOMES = {
  hidden: { restriction: 'not permitted' },
  removed: { isRemoved: true },
  returned: { isReturned: true },
} as const;

export const isTombstone = (value: JsonObject): boolean => 'tombstone' in value;

export function readTombstone(value: JsonObject): BugRecord[] {
  const { data } = tombstoneSchema.safeParse(value);
  if (!data) throw new RecordError('it is not a tombstone that this bugbook can read');
  const outcome = OUTCOMES[data.tombstone];
  return [
    { kind: 'bug', reference: data.reference, fields: { updated: data.confirmed }, ...outcome },
  ];
}
