// How a page lays out its thread: the comments that its answer rests on stay in sight.
import type { Bug, Evidence } from '../bug/bug.ts';
import { distinct } from '../text/distinct.ts';
import type { RenderedBody } from './body.ts';

const MARKS: Partial<Record<Evidence['fact'], string>> = {
  error: 'Error',
  workaround: 'Workaround',
  cause: 'Cause',
  changes: 'Fix',
  mergedIn: 'Fix',
  fixedIn: 'Fix',
  verifiedIn: 'Verified',
};

/** A thread with no more comments than this is shown whole. */
const SHORT_THREAD = 8;

type MarkedComment = RenderedBody['comments'][number] & { marks: string[] };

export interface Stretch {
  isFolded: boolean;
  comments: MarkedComment[];
}

/** Divides a thread into stretches. In a long one, all is folded but the marked comments and the last word. */
export function arrangeThread(
  comments: RenderedBody['comments'],
  { evidence = [] }: Bug,
): Stretch[] {
  const cited = Map.groupBy(evidence, ({ comment }) => comment);
  const said = comments.filter(({ isNotice }) => !isNotice);
  const stretches: Stretch[] = [];
  for (const comment of comments) {
    const marks = distinct(
      cited.get(comment.number)?.flatMap(({ fact }) => MARKS[fact] ?? []) ?? [],
    );
    // Many notices are no reason to fold the few things that people said.
    const isLong = (comment.isNotice ? comments : said).length > SHORT_THREAD;
    const isFolded = isLong && marks.length === 0 && comment !== said.at(-1);
    if (stretches.at(-1)?.isFolded !== isFolded) stretches.push({ isFolded, comments: [] });
    stretches.at(-1)?.comments.push({ ...comment, marks });
  }
  // A fold around one comment would hide about as much as it takes up.
  return stretches.map((each) => ({
    ...each,
    isFolded: each.isFolded && each.comments.length > 1,
  }));
}
