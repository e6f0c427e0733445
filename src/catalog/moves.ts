import { idOf, mayShareTracker } from '../trackers/reference.ts';
import { type Entry, newestFirst } from './entry.ts';
import { findTracker } from '../trackers/table.ts';

/**
 * Leaves one page for a bug that was imported under two keys. Its number survives a move
 * to another project, and its history names its former keys.
 */
export function retireMovedIssues(entries: Map<string, Entry>): void {
  const issues = newestFirst(
    [...entries.values()].filter(({ record }) => findTracker(record)?.movesBugs),
  );
  const byNumber = Map.groupBy(issues, ({ record }) => record.number ?? record.key);
  for (const current of issues) {
    if (!entries.has(current.bug.id)) continue;
    const formerKeys =
      current.bug.aliases?.flatMap((key) => entries.get(idOf({ ...current.record, key })) ?? []) ??
      [];
    // Numbers repeat between trackers, so without addresses the creation times must agree too.
    const sameNumber = (byNumber.get(current.record.number ?? '') ?? []).filter(
      ({ record, bug }) =>
        (record.origin && current.record.origin) ||
        (bug.created && bug.created === current.bug.created),
    );
    for (const former of [...formerKeys, ...sameNumber]) {
      if (
        former === current ||
        !mayShareTracker(former.record, current.record) ||
        !entries.delete(former.bug.id)
      )
        continue;
      current.formerIds.push(former.bug.id);
    }
  }
}
