import { type BugRecord, type Comment, dateOf, type TrackerRecord } from '../bug/record.ts';
import { BY_FIELD, BY_TAG, commentKey, type Restrictions } from './restrictions.ts';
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

/** What a later export must show to lift this record's restriction, besides groups or a level. */
function groundOf({ restriction, fields, hasEmbargoFlag }: BugRecord): string | undefined {
  if (hasEmbargoFlag) return BY_FIELD;
  const isLabelled = fields.labels?.some((label) => /embargo/i.test(label));
  return restriction === 'embargoed' && isLabelled ? BY_TAG : undefined;
}

/** Lifts each older restriction of a bug that this record would have shown, and does not. */
export function liftRestrictions(id: string, record: BugRecord, restrictions: Restrictions): void {
  if (record.restriction || record.unmarked?.includes('bug')) return;
  const date = dateOf(record.fields);
  restrictions.liftIfLater(id, date);
  if (record.fields.labels !== undefined) restrictions.liftIfLater(id, date, BY_TAG);
  if (record.hasEmbargoFlag === false) restrictions.liftIfLater(id, date, BY_FIELD);
}

/** Updates the restrictions from all the records of one bug, in a way that ignores their order. */
export function learnRestrictions(
  id: string,
  records: TrackerRecord[],
  restrictions: Restrictions,
  now: Date,
): void {
  for (const record of records) {
    if (record.kind === 'bug' && record.restriction)
      restrictions.add(id, restrictedSince(record, now), groundOf(record));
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
    liftRestrictions(id, record, restrictions);
    if (record.unmarked?.includes('comments')) continue;
    const date = dateOf(record.fields);
    for (const comment of commentsOf(record)) {
      const isPrivate = comment.isPrivate ?? findTracker(record.reference)?.mayOmitCommentPrivacy;
      if (isPrivate || comment.isUnmarked) continue;
      restrictions.liftIfLater(id, date, commentKey(comment));
      if (comment.isSpam === false)
        restrictions.liftIfLater(id, date, commentKey(comment) + BY_TAG);
    }
  }
}
