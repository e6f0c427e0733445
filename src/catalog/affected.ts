import { Timeline } from '../versions/timeline.ts';
import { type Verdict, verdictOf } from '../versions/verdict.ts';
import type { Catalog } from './catalog.ts';
import { findEntry } from './look-up.ts';
import { historyIn, type Product } from './products.ts';

export interface BugVerdict extends Verdict {
  id: string;
  product?: string;
  version: string;
}

/** The verdict for a version of the named product or, without one, of the bug's own. */
export function answerFor(
  catalog: Catalog,
  typedId: string,
  version: string,
  named?: Product,
): BugVerdict {
  const entry = findEntry(catalog, typedId);
  const [withVersions = ''] = [
    ...entry.histories
      .entries()
      .filter(([, { sightings, fixes }]) => sightings.length + fixes.length > 0)
      .map(([name]) => name),
    ...entry.histories.keys(),
  ];
  const product = named ?? catalog.productsByName.get(withVersions);
  const verdict = verdictOf(
    historyIn(entry, { name: product?.name ?? '' }),
    version,
    product?.timeline ?? new Timeline([]),
  );
  const builds = entry.bug.fixedInBuilds?.join(', ');
  if (builds && verdict.answer !== 'fixed')
    verdict.evidence.push(`Builds with the fix: ${builds}.`);
  return { id: entry.bug.id, product: product?.name, version, ...verdict };
}
