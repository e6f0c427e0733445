import { type BugRecord, type Comment, dateOf, type TrackerRecord } from '../bug/record.ts';
import { BY_TAG, commentKey, type Restrictions } from './restrictions.ts';
import { findTracker } from '../trackers/table.ts';

export function commentsOf(record: TrackerRecord): Comment[] {
  if (record.kind === 'comments') return record.comments;
  return [
    ...(record.description ? [record.description] : []),
    ...(record.discussion?.comments ?? []),
  ];
}

/** The date from which a record's restrictions apply. An undated record counts as the end of today. */
export function restrictedSince(record: TrackerRecord, now: Date): string {
  return (
    (record.kind === 'bug' && record.fields.updated) ||
    `${now.toISOString().slice(0, 10)}T23:59:59Z`
  );
}

const MAX_GAP = 1000;

/** Where comments keep their numbers, a hidden one shows only as a gap. */
function gapsIn(record: TrackerRecord): number[] {
  if (
    record.kind !== 'bug' ||
    !findTracker(record.reference)?.hasStableCommentNumbers ||
    !record.fields.updated ||
    record.restriction
  )
    return [];
  if (record.discussion?.isWhole && commentsOf(record).length === 0) return [0];
  return commentsOf(record).flatMap(({ number }, index, all) => {
    const first = Math.max((all[index - 1]?.number ?? -1) + 1, number - MAX_GAP);
    return Array.from({ length: number - first }, (_, offset) => first + offset);
  });
}

const isLabelled = ({ restriction, fields }: BugRecord): boolean =>
  restriction === 'embargoed' && Boolean(fields.labels?.some((label) => /embargo/i.test(label)));

/** Updates the restrictions from all the records of one bug, in a way that ignores their order. */
export function learnRestrictions(
  id: string,
  records: TrackerRecord[],
  restrictions: Restrictions,
  now: Date,
): void {
  for (const record of records) {
    if (record.kind === 'bug' && record.restriction)
      restrictions.add(id, restrictedSince(record, now), isLabelled(record) ? BY_TAG : undefined);
    else {
      for (const comment of commentsOf(record).filter(({ isPrivate }) => isPrivate)) {
        const key = commentKey(comment) + (comment.isSpam ? BY_TAG : '');
        restrictions.add(id, restrictedSince(record, now), key);
      }
    }
  }

  for (const record of records) {
    for (const number of gapsIn(record))
      restrictions.add(id, restrictedSince(record, now), String(number));
  }

  for (const record of records) {
    if (record.kind !== 'bug' || record.restriction || record.isRemoved) continue;
    // A bug that can be read may still carry a security level.
    if (record.isReturned && records.some((each) => each.kind === 'bug' && each.restriction))
      continue;
    const date = dateOf(record.fields);
    // An export without the field for restrictions cannot lift one.
    if (!record.unmarked?.includes('bug')) {
      restrictions.liftIfLater(id, date);
      if (record.fields.labels !== undefined) restrictions.liftIfLater(id, date, BY_TAG);
    }
    if (record.unmarked?.includes('comments')) continue;
    for (const comment of commentsOf(record)) {
      const isPrivate = comment.isPrivate ?? findTracker(record.reference)?.mayOmitCommentPrivacy;
      if (isPrivate || comment.isUnmarked) continue;
      restrictions.liftIfLater(id, date, commentKey(comment));
      if (comment.isSpam === false)
        restrictions.liftIfLater(id, date, commentKey(comment) + BY_TAG);
    }
  }
}
