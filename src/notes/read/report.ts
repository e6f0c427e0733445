import type { NotesListing } from '../../bug/record.ts';
import type { ListingKind } from '../../bug/shipment.ts';
import type { ReadContext } from '../../readers/context.ts';
import { listSome, plural } from '../../text/plural.ts';
import type { NotedRelease } from './outline.ts';

interface Reading {
  shipped: NotedRelease[];
  unreleased: NotedRelease[];
  undated: NotedRelease[];
  /** Those under `undefined` are outside any release. */
  listings: Map<NotedRelease | undefined, NotesListing[]>;
  /** Labels, by the address that they disagree with. */
  unclearLinks: Map<string, string>;
  unclearHeadings: string[];
}

/** Says what a file gave, what was left out, and what was not understood. */
export function reportReading({ report }: ReadContext, reading: Reading): void {
  const { shipped, unreleased, undated, listings, unclearLinks, unclearHeadings } = reading;
  const stored = shipped.flatMap((release) => listings.get(release) ?? []);
  const count = (wanted: ListingKind): number =>
    stored.filter(({ kind }) => kind === wanted).length;
  const releases = new Set(
    shipped.map(
      ({ name, version, advisories }) => `${name?.toLowerCase()} ${version ?? advisories[0]}`,
    ),
  );
  report({
    severity: 'notice',
    message: `gave ${plural(releases.size, 'release')}, ${plural(count('fixed'), 'fix', 'fixes')}, ${plural(count('known'), 'known issue')} and ${plural(count('feature'), 'other change')}`,
  });
  for (const release of unreleased) {
    const { length } = listings.get(release) ?? [];
    if (length > 0 || release.version)
      report({
        severity: 'notice',
        message: `"${release.heading}" has not shipped, so it is left out with ${plural(length, 'change')}`,
      });
  }

  const warn = (message: string, texts: string[], hint: string): void => {
    const quoted = listSome(texts.map((text) => `"${text}"`));
    if (quoted) report({ severity: 'warning', message: `${message}: ${quoted}`, hint });
  };
  const stray = (listings.get(undefined) ?? []).filter(({ kind }) => kind !== 'feature');
  warn(
    'headings with a version were not understood as releases',
    unclearHeadings,
    'Set `product` for this source to the name that they use.',
  );
  // Their text has not been masked, so it is not quoted.
  if (stray.length > 0)
    report({
      severity: 'warning',
      message: `left out ${plural(stray.length, 'fix or known issue', 'fixes or known issues')} under no release`,
      hint: 'Put each under a heading with its version.',
    });
  warn(
    'dates were not understood, so these releases have none',
    undated.map(({ heading }) => heading),
    'A date needs its day. If the day or the month could be first, set `dateOrder` for this source.',
  );
  for (const [url, label] of unclearLinks)
    report({
      severity: 'warning',
      message: `the link labelled ${label} goes to ${url}, so its entry is attached to neither bug`,
      hint: '`bugbook check` gives the line.',
    });
}
