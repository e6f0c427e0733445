import { hash } from 'node:crypto';
import { ascending } from '../text/order.ts';
import { slugOf } from '../text/slug.ts';

const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/** Gives each name a folder of its own, although `C`, `C++` and `c` would spell theirs alike. */
export function slugsFor(names: string[]): Map<string, string> {
  const slugs = new Map<string, string>();
  for (const [slug, rivals] of Map.groupBy(names, slugOf)) {
    // The plainest name keeps the plain address, so that it does not move when a rival appears.
    const [plainest] = rivals.toSorted((a, b) => a.length - b.length || ascending(a, b));
    for (const name of rivals) {
      const isFree = name === plainest && slug !== '' && !RESERVED_ON_WINDOWS.test(slug);
      slugs.set(
        name,
        isFree ? slug : [slug, hash('sha256', name).slice(0, 6)].filter(Boolean).join('-'),
      );
    }
  }
  return slugs;
}
