import type { Shipment } from '../bug/shipment.ts';
import { versionKey } from '../versions/version.ts';

const releaseKey = ({ product, version = '' }: Shipment): string =>
  `${product}\n${versionKey(version)}`;

/**
 * Release notes outrank a tracker's list of releases, which only supplies what they lack. A list
 * makes no product by itself, so it goes when its bugs are withheld or their repository is renamed.
 */
export function mergeTrackerReleases(all: Shipment[], products: Set<unknown>): Shipment[] {
  const { listed = [], noted = [] } = Object.groupBy(all, ({ isFromTracker }) =>
    isFromTracker ? 'listed' : 'noted',
  );
  const dates = new Map(
    [...listed, ...noted].flatMap((each) => (each.date ? [[releaseKey(each), each.date]] : [])),
  );
  const [isListed, isNoted] = [new Set(listed.map(releaseKey)), new Set(noted.map(releaseKey))];
  return [
    ...noted.map((each) =>
      !each.date && isListed.has(releaseKey(each))
        ? { ...each, date: dates.get(releaseKey(each)) }
        : each,
    ),
    ...listed.filter((each) => products.has(each.product) && !isNoted.has(releaseKey(each))),
  ];
}
