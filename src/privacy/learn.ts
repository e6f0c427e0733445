import { type Comment, dateOf, type TrackerRecord } from '../model/record.ts';
import { commentName, type Restrictions } from './restrictions.ts';

export function commentsOf(record: TrackerRecord): Comment[] {
  if (record.kind === 'comments') return record.comments;
  return [
    ...(record.description ? [record.description] : []),
    ...(record.discussion?.comments ?? []),
  ];
}

/** Updates the restrictions from all the records of one bug, in a way that ignores their order. */
export function learnRestrictions(
  id: string,
  records: TrackerRecord[],
  restrictions: Restrictions,
  now: Date,
): void {
  // A stub has no date. It counts from the day it is imported, and for all of that day.
  const today = `${now.toISOString().slice(0, 10)}T23:59:59Z`;
  for (const record of records) {
    const date = (record.kind === 'bug' && record.fields.updated) || today;
    if (record.kind === 'bug' && record.restriction) restrictions.add(id, date);
    else
      for (const comment of commentsOf(record))
        if (comment.isPrivate) restrictions.add(commentName(id, comment), date);
  }

  for (const record of records) {
    if (record.kind !== 'bug' || record.restriction || record.isRemoved) continue;
    const date = dateOf(record.fields);
    // An export that would not mark a restriction does not show that there is none.
    if (!record.unmarked?.includes('bug')) restrictions.liftIfLater(id, date);
    if (record.unmarked?.includes('comments')) continue;
    for (const comment of commentsOf(record)) {
      if (!comment.isPrivate) restrictions.liftIfLater(commentName(id, comment), date);
    }
  }
}
