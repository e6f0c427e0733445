import { distinct } from '../text/distinct.ts';
import type { ClosingRecord, RecordFields } from './record.ts';

/** A tracker closes a bug a moment after the merge that fixes it. */
const MAX_DELAY = 60_000;

/** The changes that closed a bug at this time. Those of an earlier closing did not hold. */
export function changesAt(closed: string, closings: ClosingRecord[]): string[] {
  const last = closings.filter(
    ({ at }) => Math.abs(Date.parse(closed) - Date.parse(at)) <= MAX_DELAY,
  );
  return distinct(last.flatMap(({ changes }) => changes)).toSorted();
}

/** Adds the changes that closed a bug. They show a fix where no outcome is stated, or only staleness. */
export function withChanges(fields: RecordFields, changes: string[]): RecordFields {
  const { state, resolution } = fields;
  const isStale = state === 'closed' && /^stale$/i.test(resolution ?? '');
  const mayBeFixed = state === 'fixed' || state === 'unknown' || isStale;
  if (!mayBeFixed) return state ? { ...fields, changes: null } : fields;
  if (changes.length === 0) return fields;
  return {
    ...fields,
    state: 'fixed',
    resolution: isStale ? null : resolution,
    changes: distinct([...(fields.changes ?? []), ...changes]),
  };
}
