import type { Listing, Shipment } from '../bug/shipment.ts';
import { compareVersions } from '../versions/version.ts';

/** An entry of the notes that undoes an earlier change. */
export interface Revert {
  shipment: Shipment;
  listing: Listing;
  /** The bugs that it names. Its own pull request is often among them. */
  ids: string[];
}

/** A change's words, without what a revert adds around them. */
const gistOf = (note: string): string =>
  (/^\W*(?:revert\w*\W+?)?"([^"]+)"/i.exec(note)?.[1] ?? note)
    .replace(/^\W*revert(?:s|ed)?\b\W*/i, '')
    .replace(/^\W*(?:[\w-]+(?:\([^()]*\))?:|(?:the )?fix(?:e[sd])?(?: to| for)?\b)\W*/i, '')
    .replaceAll(/\]\([^()]*\)|#\d+|[^\p{L}\d]/gu, '')
    .toLowerCase();

/**
 * A revert that names or quotes an earlier fix brings the bug back, so it becomes a known issue.
 * A fix that is reverted within its own release never shipped.
 */
export function applyReverts(reverts: Revert[], shipments: Shipment[]): void {
  if (reverts.length === 0) return;
  const fixes = Map.groupBy(
    shipments.flatMap((shipment) =>
      shipment.listings
        .filter(({ kind }) => kind === 'fixed')
        .flatMap((listing) =>
          [gistOf(listing.note), ...listing.bugs.map(({ id }) => id)].map((key) => ({
            key: `${shipment.product} ${key}`,
            shipment,
            listing,
          })),
        ),
    ),
    ({ key }) => key,
  );
  for (const { shipment, listing, ids } of reverts) {
    const undone = [gistOf(listing.note), ...ids].flatMap(
      (key) => (key && fixes.get(`${shipment.product} ${key}`)) || [],
    );
    const earlier = undone.find(
      (fix) => compareVersions(fix.shipment.version ?? '', shipment.version ?? '') < 0,
    );
    const alongside = undone.filter((fix) => fix.shipment === shipment);
    if (!/^\W*revert/i.test(listing.note)) listing.note = `Reverted: ${listing.note}`;
    // With an earlier fix too, the release may have undone that one and made a better one.
    if (!earlier)
      for (const fix of alongside) Object.assign(fix.listing, { kind: 'feature', bugs: [] });
    else if (alongside.length === 0)
      Object.assign(listing, { kind: 'known', bugs: earlier.listing.bugs });
  }
}
