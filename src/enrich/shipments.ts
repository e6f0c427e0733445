import { advisoryKey } from '../versions/advisory.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';
import type { Shipment } from '../bug/shipment.ts';
import { compareVersions, streamKey, versionKey } from '../versions/version.ts';

/** Two advisories can ship one version, and their fixes are told apart. */
export function shipmentKey({
  product,
  stream,
  version,
  advisories,
  isFromTracker,
  isFromKnownIssues,
}: Shipment): string {
  return JSON.stringify([
    product,
    streamKey(stream),
    version && versionKey(version),
    advisoryKey(advisories[0] ?? ''),
    isFromTracker,
    isFromKnownIssues,
  ]);
}

/** A stored shipment's key, and those that it would have if its notes were corrected to lead with another advisory. */
export const possibleKeys = (shipment: Shipment): string[] =>
  [shipment.advisories[0] ?? '', ...(shipment.version ? shipment.advisories : [])].map((name) =>
    shipmentKey({ ...shipment, advisories: [name] }),
  );

function combine(a: Shipment, b: Shipment): Shipment {
  const listings = new Map(
    [...a.listings, ...b.listings].map((listing) => [JSON.stringify(listing), listing]),
  );
  return {
    ...a,
    version: (b.version?.length ?? 0) > (a.version?.length ?? 0) ? b.version : a.version,
    date: a.date ?? b.date,
    isYanked: a.isYanked ?? b.isYanked,
    advisories: distinct([...a.advisories, ...b.advisories]),
    listings: [...listings.values()],
  };
}

/** Notes announce a stream's first release twice: at the top, and again among its errata with a date. */
function announcesAgain(a: Shipment, b: Shipment): boolean {
  if (a.product !== b.product || streamKey(a.stream) !== streamKey(b.stream)) return false;
  if (a.isFromKnownIssues !== b.isFromKnownIssues) return false;
  const isSameVersion =
    a.version !== undefined &&
    b.version !== undefined &&
    versionKey(a.version) === versionKey(b.version);
  const sharesAdvisory = a.advisories.map(advisoryKey).includes(advisoryKey(b.advisories[0] ?? ''));
  return isSameVersion
    ? sharesAdvisory || a.advisories.length === 0 || b.advisories.length === 0
    : sharesAdvisory && !b.version;
}

export function combineShipments(shipments: Shipment[]): Shipment[] {
  const combined: Shipment[] = [];
  for (const shipment of shipments) {
    const index = combined.findIndex((earlier) => announcesAgain(earlier, shipment));
    const earlier = combined[index];
    if (earlier) combined[index] = combine(earlier, shipment);
    else combined.push(shipment);
  }
  return combined;
}

export function sortShipments(shipments: Shipment[]): Shipment[] {
  return shipments.toSorted(
    (a, b) =>
      compareNames(a.product, b.product) ||
      compareVersions(a.stream, b.stream) ||
      compareNames(a.date ?? '', b.date ?? '') ||
      compareVersions(a.version ?? '', b.version ?? '') ||
      compareNames(shipmentKey(a), shipmentKey(b)),
  );
}
