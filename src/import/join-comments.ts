import { type BugRecord, type Comment, type CommentsRecord, splitThread } from '../bug/record.ts';

const lastDate = ({ comments }: CommentsRecord): string => comments.at(-1)?.created ?? '';

/** Attaches the comments that the tracker sent separately from the bug. */
export function joinComments(record: BugRecord, replies: CommentsRecord[]): BugRecord {
  if (!record.awaitsComments || replies.length === 0) return record;

  // If two complete threads end on the same date, prefer the shorter: a comment has since been hidden.
  const [newest] = replies
    .filter(({ isWhole }) => isWhole)
    .toSorted(
      (a, b) => lastDate(b).localeCompare(lastDate(a)) || a.comments.length - b.comments.length,
    );
  if (newest) return { ...record, ...splitThread(newest.comments) };

  const byEdit = replies.toSorted((a, b) => (a.edited ?? '').localeCompare(b.edited ?? ''));
  const distinct = new Map(
    byEdit.flatMap(({ comments }) => comments).map((comment) => [comment.key, comment]),
  );
  const comments = [...distinct.values()]
    .toSorted(
      (a, b) => (a.created ?? '').localeCompare(b.created ?? '') || Number(a.key) - Number(b.key),
    )
    .map((comment, index): Comment => ({ ...comment, number: index + 1 }));
  return {
    ...record,
    discussion: { comments, isWhole: comments.length >= (record.awaitsComments.count ?? Infinity) },
  };
}
