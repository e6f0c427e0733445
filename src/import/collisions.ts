import { InputError } from '../problems/diagnostic.ts';
import { mayBeSameBug } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import { findTracker } from '../trackers/table.ts';

/** The facts by which two bugs with the same id can be told apart. */
export interface Identity {
  file: string;
  reference: Reference;
  created?: string | null;
  title?: string | null;
  lineage?: string;
}

/** Exports without time zones differ by hours; further apart, they are different bugs. */
const CREATION_TOLERANCE = 36 * 3600 * 1000;

function differ(a: Identity, b: Identity): boolean {
  if (a.lineage && b.lineage)
    return !a.lineage.startsWith(b.lineage) && !b.lineage.startsWith(a.lineage);
  // A source's `id` may give a bare thread the id of the bug that it belongs to.
  if (a.lineage || b.lineage) return false;
  if (!mayBeSameBug(a.reference, b.reference)) return true;
  if (a.reference.origin && b.reference.origin) return false;
  if (a.created && b.created)
    return Math.abs(Date.parse(a.created) - Date.parse(b.created)) > CREATION_TOLERANCE;
  // Two repositories can each have a bug with this number, so compare the titles.
  return (
    findTracker(a.reference)?.numbering === 'repository' &&
    a.title !== b.title &&
    !a.reference.origin
  );
}

/** Stops the import rather than let two different bugs share a page. */
export function checkCollisions(id: string, identities: Identity[]): void {
  if (identities.length < 2) return;
  const distinct = [
    ...new Map(identities.map((each) => [JSON.stringify({ ...each, file: '' }), each])).values(),
  ];
  for (const [index, first] of distinct.entries()) {
    const second = distinct.slice(index + 1).find((other) => differ(first, other));
    if (!second) continue;
    throw new InputError({
      file: second.file,
      message: first.lineage
        ? `opens like the thread in ${first.file} and then differs, so both would be ${id}`
        : `${id} is a different bug here than in ${first.file}`,
      hint: first.lineage
        ? 'Give one of them a source with its own `id` in content/site.yaml. If this is a corrected copy, delete the other.'
        : 'Give one of the two trackers a source with its own `prefix` in content/site.yaml.',
    });
  }
}
