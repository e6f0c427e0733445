import type { BugRecord } from '../bug/record.ts';
import { idOf, mayShareTracker } from '../trackers/reference.ts';
import { liftRestrictions, restrictedSince } from '../privacy/learn.ts';
import type { Restrictions } from '../privacy/restrictions.ts';
import type { PageStore } from '../store/page-store.ts';
import type { Sourced } from './read-inputs.ts';
import { findTracker } from '../trackers/table.ts';

type Bugs = Map<string, { records: Sourced<BugRecord>[] }>;

/**
 * A moved bug may have pages under its key, a former key and its bare number. Restricts them all
 * together, and returns the ids that it restricted.
 */
export function restrictOtherNames(bugs: Bugs, store: PageStore, now: Date): string[] {
  for (const [id, { records }] of bugs)
    for (const input of records) shareWithNumber(id, input, store.restrictions);
  return restrictNamesakes(bugs, store, now);
}

/** Copies a restriction between a bug's key and its bare number, in both directions. */
function shareWithNumber(
  id: string,
  { record, source }: Sourced<BugRecord>,
  restrictions: Restrictions,
): void {
  const { number } = record.reference;
  const numbered = number && idOf({ ...record.reference, key: number }, source.prefix);
  if (numbered && restrictions.has(id)) restrictions.setKeyedId(numbered, id);
  const other = numbered ?? restrictions.keyedId(id);
  const since = other && restrictions.since(other);
  if (!since) return;
  restrictions.add(id, since);
  liftRestrictions(other, record, restrictions);
  if (!restrictions.has(other)) liftRestrictions(id, record, restrictions);
}

/** Restricts the former keys of restricted issues, and all else that has the same number. */
function restrictNamesakes(bugs: Bugs, store: PageStore, now: Date): string[] {
  const all = [...bugs].flatMap(([id, { records }]) =>
    records.map(({ record, source }) => ({ id, record, source })),
  );
  const restricted = all.filter(
    ({ id, record }) =>
      record.restriction && findTracker(record.reference)?.movesBugs && store.restrictions.has(id),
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
      ...(record.fields.aliases ?? []).map((key) =>
        idOf({ ...record.reference, key }, source.prefix),
      ),
    ].filter((other) => other !== id);
    for (const other of former) store.restrictions.add(other, restrictedSince(record, now));
    return former;
  });
}
