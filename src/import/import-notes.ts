import type { NotesRecord } from '../bug/record.ts';
import { LISTING_KINDS, type Shipment } from '../bug/shipment.ts';
import { pageOfNote } from '../enrich/note-page.ts';
import { combineShipments, possibleKeys, shipmentKey, sortShipments } from '../enrich/shipments.ts';
import { maskReference } from '../privacy/masking/fields.ts';
import { Masker } from '../privacy/masking/masker.ts';
import type { Tally } from '../privacy/tally.ts';
import type { MaskingSettings } from '../settings/masking.ts';
import type { PageStore } from '../store/page-store.ts';
import { readHeader } from '../store/read.ts';
import { writePage } from '../store/write.ts';
import { maskNotes } from './note-listings.ts';
import type { Sourced } from './read-inputs.ts';

function replaceShipments(stored: Shipment[], incoming: Shipment[]): Shipment[] {
  // Notes first imported without a product's name are replaced once the settings give it.
  const guessedKey = (shipment: Shipment): string => shipmentKey({ ...shipment, product: '' });
  const [keys, guessedKeys] = [
    new Set(incoming.map(shipmentKey)),
    new Set(incoming.filter((each) => !each.isProductGuessed).map(guessedKey)),
  ];
  const kept = stored.filter(
    (each) =>
      !possibleKeys(each).some((key) => keys.has(key)) &&
      !(each.isProductGuessed && guessedKeys.has(guessedKey(each))),
  );
  return sortShipments([...kept, ...incoming]);
}

/** The entries that list each bug, with those that say most about it first. */
function listingsById(shipments: Shipment[]) {
  const citations = shipments
    .flatMap(({ product, listings }) =>
      listings.flatMap((listing) => listing.bugs.map(({ id }) => ({ id, product, listing }))),
    )
    .toSorted(
      (a, b) => LISTING_KINDS.indexOf(a.listing.kind) - LISTING_KINDS.indexOf(b.listing.kind),
    );
  return Map.groupBy(citations, ({ id }) => id);
}

/** Stores the releases of this run's notes, and makes a page for each bug that has no record. */
export function importNotes(
  notes: Sourced<NotesRecord>[],
  store: PageStore,
  masking: MaskingSettings,
): Tally {
  const { shipments, references, tally } = maskNotes(notes, masking);
  const before = listingsById(store.shipments);
  store.shipments = replaceShipments(store.shipments, combineShipments(shipments));
  const after = listingsById(store.shipments);

  for (const [id, reference] of references) {
    const citations = after.get(id) ?? [];
    const listings = citations.map(({ listing }) => listing);
    // Changelogs list chores by their numbers alone, which would make empty pages.
    const isTold = listings.some(({ kind, title, note }) => kind !== 'feature' || title || note);
    if (citations[0] && isTold && !store.restrictions.has(id) && !hasRecord(id, store)) {
      const masked = maskReference(reference, new Masker(masking));
      store.put(id, writePage(pageOfNote(id, masked, citations[0].product, listings)));
    }
  }
  // A page made from a note goes when no release lists it any more.
  for (const id of before.keys())
    if (!after.has(id) && !hasRecord(id, store)) store.put(id, undefined);
  return tally;
}

function hasRecord(id: string, store: PageStore): boolean {
  return store.has(id) && !readHeader(store.stored(id)).record.isFromNotes;
}
