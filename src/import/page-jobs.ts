import { ascending } from '../text/order.ts';
import { type BugRecord, dateOf } from '../bug/record.ts';
import { learnRestrictions } from '../privacy/learn.ts';
import type { Restrictions } from '../privacy/restrictions.ts';
import { restrictOtherNames } from './moved-bugs.ts';
import { joinComments } from './join-comments.ts';
import type { PageJob } from './make-page.ts';
import type { PageStore } from '../store/page-store.ts';
import type { Sourced } from './read-inputs.ts';

export interface PlannedJob extends PageJob {
  /** Comments that came without their bug's record. */
  orphans: number;
}

/** Plans one job for each page, after recording the restrictions of the whole input. */
export function planPages(bugs: Map<string, Sourced[]>, store: PageStore, now: Date): PlannedJob[] {
  const joined = new Map<string, Pick<PlannedJob, 'records' | 'orphans'>>();
  for (const [id, inputs] of bugs) {
    const replies = inputs.flatMap(({ record }) => (record.kind === 'comments' ? record : []));
    const records = inputs.flatMap((input): Sourced<BugRecord>[] =>
      input.record.kind === 'bug'
        ? [{ ...input, record: joinComments(input.record, replies) }]
        : [],
    );
    const isJoined = records.some(({ record }) => record.awaitsComments);
    const hidden = replies.map((reply) => ({
      ...reply,
      comments: reply.comments.filter(({ isPrivate }) => isPrivate),
    }));
    learnRestrictions(
      id,
      [...records.map(({ record }) => record), ...hidden],
      store.restrictions,
      now,
    );
    joined.set(id, {
      records,
      orphans: isJoined ? 0 : replies.flatMap(({ comments }) => comments).length,
    });
  }
  for (const id of restrictOtherNames(joined, store, now))
    joined.getOrInsert(id, { records: [], orphans: 0 });

  for (const [id, { records }] of joined) rememberFixes(id, records, store.restrictions);

  return [...joined].map(([id, inputs]) => ({
    id,
    ...inputs,
    stored: store.has(id) ? store.stored(id) : undefined,
    isRestricted: store.restrictions.has(id),
    restrictedComments: store.restrictions.commentsOf(id),
  }));
}

function rememberFixes(
  id: string,
  records: Sourced<BugRecord>[],
  restrictions: Restrictions,
): void {
  if (!restrictions.has(id)) return;
  const newest = records
    .filter(({ record }) => record.fields.fixedIn !== undefined)
    .toSorted((a, b) => ascending(dateOf(a.record.fields), dateOf(b.record.fields)))
    .at(-1);
  if (!newest) return;
  const { product, fixedIn } = newest.record.fields;
  restrictions.setFixes(id, newest.source.product ?? product ?? '', fixedIn ?? []);
}
