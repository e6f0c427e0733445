import type { Shipment } from '../bug/shipment.ts';
import type { Directory } from './directory.ts';
import type { Entry } from './entry.ts';

/** Gives notes that no setting assigned to a product the one that all their known bugs are in. */
export function adoptProducts(
  shipments: Shipment[],
  entries: Map<string, Entry>,
  directory: Directory,
): Shipment[] {
  const adopted = new Map<string, string>();
  for (const [guess, own] of Map.groupBy(
    shipments.filter((each) => each.isProductGuessed),
    ({ product }) => product,
  )) {
    const listed = own.flatMap(({ listings }) =>
      listings.flatMap(({ bugs }) =>
        bugs.flatMap((bug) => entries.get(directory.byLink(bug) ?? '') ?? []),
      ),
    );
    const [product, other] = new Set(
      listed.flatMap(({ bug, record }) => (!record.isFromNotes && bug.product) || []),
    );
    // A package such as `@kettle/cli` shares its repository's tracker, but not its versions.
    if (!product || other || guess.startsWith('@')) continue;
    adopted.set(guess, product);
    for (const entry of listed) if (entry.record.isFromNotes) entry.bug = { ...entry.bug, product };
  }
  return shipments.map((shipment) => ({
    ...shipment,
    product: (shipment.isProductGuessed && adopted.get(shipment.product)) || shipment.product,
  }));
}
