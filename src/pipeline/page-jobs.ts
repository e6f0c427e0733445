import { ascending } from '../model/name.ts';
import { type BugRecord, dateOf } from '../model/record.ts';
import { idOf, mayShareTracker } from '../model/reference.ts';
import { learnRestrictions, restrictedSince } from '../privacy/learn.ts';
import type { Restrictions } from '../privacy/restrictions.ts';
import { joinComments } from './join-comments.ts';
import type { PageJob } from './make-page.ts';
import type { PageStore } from './page-store.ts';
import type { Sourced } from './read-inputs.ts';

export interface PlannedJob extends PageJob {
  /** Comments that came without their bug's record. */
  orphans: number;
}

/** Learns what all the input restricts, and only then says what each bug's page is to be made from. */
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
  for (const [id, { records }] of joined) applyNumberedRestriction(id, records, store.restrictions);
  for (const id of restrictFormerKeys(joined, store, now))
    joined.set(id, joined.get(id) ?? { records: [], orphans: 0 });

  for (const [id, { records }] of joined) rememberFixes(id, records, store.restrictions);

  return [...joined].map(([id, inputs]) => {
    return {
      id,
      ...inputs,
      stored: store.get(id) === undefined ? undefined : store.stored(id),
      isRestricted: store.restrictions.has(id),
      restrictedComments: store.restrictions.commentsOf(id),
    };
  });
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

/** A restriction that came with only an issue's number also holds for records that have its key. */
function applyNumberedRestriction(
  id: string,
  records: Sourced<BugRecord>[],
  restrictions: Restrictions,
): void {
  for (const { record, source } of records) {
    if (!record.reference.number) continue;
    const numbered = idOf({ tracker: 'jira', key: record.reference.number }, source.prefix);
    const since = restrictions.since(numbered);
    if (!since) continue;
    restrictions.add(id, since);
    if (record.restriction || record.unmarked?.includes('bug')) continue;
    for (const each of [id, numbered]) restrictions.liftIfLater(each, dateOf(record.fields));
  }
}

/**
 * A restricted Jira issue must not stay under another name: the key that it had before it moved,
 * its bare number, or its key when the record has only the number.
 */
function restrictFormerKeys(
  bugs: Map<string, Pick<PlannedJob, 'records'>>,
  store: PageStore,
  now: Date,
): string[] {
  const all = [...bugs].flatMap(([id, { records }]) =>
    records.map(({ record, source }) => ({ id, record, source })),
  );
  const restricted = all.filter(
    ({ id, record }) =>
      record.restriction && record.reference.tracker === 'jira' && store.restrictions.has(id),
  );
  if (restricted.length === 0) return [];

  const known = [
    ...all.map(({ id, record }) => ({ id, reference: record.reference })),
    ...store.ids().flatMap((id) => {
      const reference = store.header(id)?.record;
      return reference ? { id, reference } : [];
    }),
  ];
  const byNumber = Map.groupBy(known, ({ reference }) => reference.number ?? reference.key);
  return restricted.flatMap(({ id, record, source }) => {
    const namesakes = (byNumber.get(record.reference.number ?? record.reference.key) ?? []).filter(
      ({ reference }) => mayShareTracker(reference, record.reference),
    );
    const former = [
      ...namesakes.map((other) => other.id),
      ...(record.fields.aliases ?? []).map((key) => idOf({ tracker: 'jira', key }, source.prefix)),
    ].filter((other) => other !== id);
    for (const other of former) store.restrictions.add(other, restrictedSince(record, now));
    return former;
  });
}
