import { productWords, wordsOf } from '../bug/product.ts';
import type { Shipment } from '../bug/shipment.ts';
import { shipmentKey, sortShipments } from '../enrich/shipments.ts';
import type { Report } from '../problems/diagnostic.ts';
import { versionInLabel } from '../readers/version-labels.ts';
import type { PageStore } from '../store/page-store.ts';
import { distinct } from '../text/distinct.ts';
import { isWildcard, splitTyped, streamOf } from '../versions/version.ts';
import type { Inputs } from './read-inputs.ts';

/** Stores the releases that a tracker lists, beside those that release notes announce. */
export function importReleases(
  { releases, bugs, settledIds }: Inputs,
  store: PageStore,
  report: Report,
): void {
  if (releases.length === 0) return;
  const products = distinct(
    [...bugs.keys(), ...settledIds].flatMap((id) => store.header(id)?.bug.product ?? []),
  );
  const onlyProduct = products.length === 1 ? products[0] : undefined;
  const unplaced = new Set<string>();
  const incoming = releases.flatMap(({ record, source, file }): Shipment[] => {
    const product = source.product ?? record.product ?? onlyProduct;
    if (!product) {
      unplaced.add(file);
      return [];
    }
    const names = [product, record.product ?? product].map((name) => name.replace(/.*\//, ''));
    const { name = '', version } = splitTyped(versionInLabel(record.label, names) ?? '') ?? {};
    // The releases of a repository's other packages are known from its tags, not from this list.
    const isOwn = wordsOf(name).every((word) => productWords(names).has(word));
    if (!version || !isOwn || isWildcard(version)) return [];
    return [
      {
        product,
        stream: streamOf(version),
        version,
        date: record.date,
        isFromTracker: true,
        isPrerelease: record.isPrerelease || undefined,
        advisories: [],
        listings: [],
      },
    ];
  });
  for (const file of unplaced) {
    report({
      severity: 'warning',
      file,
      message: 'does not say whose releases these are, so they were left out',
      hint: "List it under `sources` in content/site.yaml, with the repository's `url`.",
    });
  }
  const byKey = new Map([...store.shipments, ...incoming].map((each) => [shipmentKey(each), each]));
  store.shipments = sortShipments([...byKey.values()]);
}
