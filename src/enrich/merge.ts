import { type Draft, type PartName, type Parts, statedNames } from '../bug/draft.ts';
import { ascending } from '../text/order.ts';

/** Of two whole threads from the same moment, the shorter has had a comment hidden. */
function compareLengths(a: Draft, b: Draft): number {
  const isComparable = [a, b].every(
    ({ parts, isEdited }) => parts.updated && parts.discussion?.isWhole && !isEdited,
  );
  return isComparable
    ? ascending(b.parts.discussion?.posts.length ?? 0, a.parts.discussion?.posts.length ?? 0)
    : 0;
}

/** Positive when the first draft's part is to be used. Zero leaves it to their rank. */
function comparePart(name: PartName, a: Draft, b: Draft): number {
  // A gap in a whole thread is a hidden comment, but a partial thread says nothing by its gaps.
  const wholeness = (draft: Draft): number =>
    Number(name === 'discussion' && draft.parts.discussion?.isWhole);
  return (
    wholeness(a) - wholeness(b) ||
    ascending(a.dates[name] ?? '', b.dates[name] ?? '') ||
    ascending(a.lineage?.length ?? 0, b.lineage?.length ?? 0) ||
    (name === 'discussion' ? compareLengths(a, b) : 0)
  );
}

/** Among records of one date the fuller is better, and their content settles the rest. */
function compareDrafts(a: Draft, b: Draft): number {
  return (
    statedNames(a.parts).length - statedNames(b.parts).length ||
    ascending(JSON.stringify(a), JSON.stringify(b))
  );
}

/**
 * Merges the records of one bug, in any order, with the page stored for it: the newest wins per
 * part. On a tie a record beats the page, so that importing again applies changed settings.
 */
export function mergeDrafts(records: Draft[], stored: Draft | undefined): Draft | undefined {
  const ranked = [...(stored ? [stored] : []), ...records.toSorted(compareDrafts)];
  const best = ranked.at(-1);
  if (!best || ranked.length === 1) return best;

  const winners = new Map<PartName, Draft>();
  for (const draft of ranked) {
    for (const name of statedNames(draft.parts)) {
      const holder = winners.get(name);
      if (!holder || comparePart(name, draft, holder) >= 0) winners.set(name, draft);
    }
  }
  return {
    id: best.id,
    reference: (winners.get('sourceUrl') ?? best).reference,
    parts: Object.fromEntries(
      [...winners].map(([name, draft]) => [name, draft.parts[name]]),
    ) as Parts,
    dates: Object.fromEntries([...winners].map(([name, draft]) => [name, draft.dates[name]])),
    lineage: winners.get('discussion')?.lineage,
  };
}
