import { pageOfNote } from '../enrich/note-page.ts';
import { combineShipments, possibleKeys, shipmentKey, sortShipments } from '../enrich/shipments.ts';
import { toMarkdown } from '../markup/serialise.ts';
import { tidy } from '../markup/tidy.ts';
import { readHeader } from '../store/read.ts';
import { writePage } from '../store/write.ts';
import type { NotesRecord } from '../bug/record.ts';
import { idOf, urlOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import { LISTING_KINDS, type Shipment } from '../bug/shipment.ts';
import type { MaskingSettings } from '../settings/masking.ts';
import { maskReference } from '../privacy/masking/fields.ts';
import { Masker } from '../privacy/masking/masker.ts';
import { type Tally, totalOf } from '../privacy/tally.ts';
import type { PageStore } from '../store/page-store.ts';
import type { Sourced } from './read-inputs.ts';

function idsInNotes(notes: Sourced<NotesRecord>[]): Map<string, Reference> {
  return new Map(
    notes.flatMap(({ record, source }) =>
      record.shipments.flatMap(({ listings }) =>
        listings.flatMap(({ targets }) =>
          targets.map((target) => [idOf(target, source.prefix), target] as const),
        ),
      ),
    ),
  );
}

function shipmentsOf(
  { record, source }: Sourced<NotesRecord>,
  newMasker: () => Masker,
): Shipment[] {
  return record.shipments.map((shipment) => ({
    ...shipment,
    product: record.product,
    isProductGuessed: record.isProductGuessed || undefined,
    listings: shipment.listings.map(({ kind, targets, component, blocks }) => {
      const masker = newMasker();
      const urls = new Map(
        targets.map((target) => [idOf(target, source.prefix), masker.url(urlOf(target))]),
      );
      return {
        kind,
        bugs: [...urls].map(([id, url]) => ({ id, url })),
        component: component && masker.text(component),
        note: toMarkdown(masker.blocks(tidy(blocks, {}))).trim(),
      };
    }),
  }));
}

/** Stores the releases of this run's notes, and makes a page for each bug that has no record. */
export function importNotes(
  notes: Sourced<NotesRecord>[],
  store: PageStore,
  masking: MaskingSettings,
): Tally {
  const maskers: Masker[] = [];
  const newMasker = (): Masker => maskers[maskers.push(new Masker(masking)) - 1] as Masker;
  const incoming = combineShipments(notes.flatMap((each) => shipmentsOf(each, newMasker)));
  // Notes first imported without a product's name are replaced once the settings give it.
  const guessedKey = (shipment: Shipment): string => shipmentKey({ ...shipment, product: '' });
  const [keys, guessedKeys] = [
    new Set(incoming.map(shipmentKey)),
    new Set(incoming.filter((each) => !each.isProductGuessed).map(guessedKey)),
  ];
  const kept = store.shipments.filter(
    (each) =>
      !possibleKeys(each).some((key) => keys.has(key)) &&
      !(each.isProductGuessed && guessedKeys.has(guessedKey(each))),
  );
  store.shipments = sortShipments([...kept, ...incoming]);

  const citations = store.shipments
    .flatMap(({ product, listings }) =>
      listings.flatMap((listing) => listing.bugs.map(({ id }) => ({ id, product, listing }))),
    )
    .toSorted(
      (a, b) => LISTING_KINDS.indexOf(a.listing.kind) - LISTING_KINDS.indexOf(b.listing.kind),
    );
  const byId = Map.groupBy(citations, ({ id }) => id);
  for (const [id, reference] of idsInNotes(notes)) {
    const [best] = byId.get(id) ?? [];
    if (best && !store.restrictions.has(id) && !hasRecord(id, store)) {
      store.put(
        id,
        writePage(
          pageOfNote(id, maskReference(reference, new Masker(masking)), best.product, best.listing),
        ),
      );
    }
  }
  return totalOf(maskers.map(({ counts }) => ({ masked: counts })));
}

function hasRecord(id: string, store: PageStore): boolean {
  return store.get(id) !== undefined && !readHeader(store.stored(id)).record.isFromNotes;
}
