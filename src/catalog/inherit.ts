import type { History } from '../versions/history.ts';
import { streamKey } from '../versions/version.ts';
import type { Entry } from './entry.ts';
import { canonicalOf } from './relations.ts';

/** People also clone a bug to report its like in another component, and that is no backport. */
function isBackport(a: Entry, b: Entry): boolean {
  const [left = [], right = []] = [a.bug.components, b.bug.components];
  const isFromNotes = a.record.isFromNotes || b.record.isFromNotes;
  return (
    Boolean(isFromNotes) ||
    left.length === 0 ||
    right.length === 0 ||
    left.some((name) => right.includes(name))
  );
}

/** Adds what `other` knows about the streams in which `history` has no fix of its own. */
function borrow(history: History, other: History, via: string): History {
  const fixed = new Set(history.fixes.map(({ stream }) => streamKey(stream)));
  const seen = new Set(history.sightings.map(({ version }) => version));
  return {
    ...history,
    sightings: [
      ...history.sightings,
      ...other.sightings
        .filter(({ version }) => !fixed.has(streamKey(version)) && !seen.has(version))
        .map((each) => ({ via, ...each })),
    ],
    fixes: [
      ...history.fixes,
      ...other.fixes
        .filter(({ stream }) => !fixed.has(streamKey(stream)))
        .map((each) => ({ via, ...each })),
    ],
  };
}

/** Beyond this, a family is a template that people clone, and not one bug in several streams. */
const MAX_FAMILY = 30;

/** A backport's fix answers for its stream, and a duplicate shares the fate of its original. */
export function inheritHistories(entries: Entry[]): void {
  const own = new Map(entries.map((entry) => [entry, new Map(entry.histories)]));
  for (const entry of entries.filter(({ family }) => family.length <= MAX_FAMILY)) {
    for (const relative of entry.family.filter(
      (other) => other !== entry && isBackport(entry, other),
    )) {
      for (const [product, history] of entry.histories) {
        const other = own.get(relative)?.get(product);
        if (other) entry.histories.set(product, borrow(history, other, relative.label));
      }
    }
  }
  for (const entry of entries) {
    const canonical = canonicalOf(entry);
    for (const [product, history] of canonical ? entry.histories : []) {
      const other = canonical?.histories.get(product);
      if (!other || !canonical) continue;
      entry.histories.set(product, {
        ...borrow(history, other, canonical.label),
        standing: other.standing,
        fixedOn: other.fixedOn,
        rejectedAs: other.rejectedAs,
        testBuilds: other.testBuilds,
      });
    }
  }
}
