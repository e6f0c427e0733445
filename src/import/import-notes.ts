import { pageOfNote } from '../enrich/note-page.ts';
import { combineShipments, possibleKeys, shipmentKey, sortShipments } from '../enrich/shipments.ts';
import { hash } from 'node:crypto';
import { toMarkdown } from '../markup/serialise.ts';
import { tidy } from '../markup/tidy.ts';
import { readHeader } from '../store/read.ts';
import { writePage } from '../store/write.ts';
import type { NotesRecord } from '../bug/record.ts';
import { idOf, urlOf } from '../trackers/reference.ts';
import type { Reference } from '../bug/reference.ts';
import { LISTING_KINDS, type ListingKind, type Shipment } from '../bug/shipment.ts';
import type { MaskingSettings } from '../settings/masking.ts';
import { maskReference } from '../privacy/masking/fields.ts';
import { Masker } from '../privacy/masking/masker.ts';
import { type Tally, totalOf } from '../privacy/tally.ts';
import type { PageStore } from '../store/page-store.ts';
import type { Sourced } from './read-inputs.ts';

/**
 * Names an entry that cites no bug. A known issue is the same one in each release that repeats it,
 * but the same words can describe two fixes.
 */
function referenceOfNote(
  { product, stream, version }: Omit<Shipment, 'listings'>,
  kind: ListingKind,
  note: string,
): Reference {
  const release = kind === 'known' ? '' : (version ?? stream);
  return { tracker: 'note', key: hash('sha256', [product, release, note].join('\n')).slice(0, 10) };
}

/** Masks the notes, and adds each bug that they list to `references`. */
function shipmentsOf(
  { record, source }: Sourced<NotesRecord>,
  newMasker: () => Masker,
  references: Map<string, Reference>,
): Shipment[] {
  return record.shipments.map(({ listings, ...release }) => {
    const shipment = {
      ...release,
      product: record.product,
      isProductGuessed: record.isProductGuessed || undefined,
    };
    return {
      ...shipment,
      listings: listings.map(({ kind, targets, component, blocks }) => {
        const masker = newMasker();
        const note = toMarkdown(masker.blocks(tidy(blocks, {}))).trim();
        const bugs = new Map(targets.map((target) => [idOf(target, source.prefix), target]));
        if (bugs.size === 0 && kind !== 'feature') {
          const own = referenceOfNote(shipment, kind, note);
          bugs.set(idOf(own), own);
        }
        for (const [id, target] of bugs) references.set(id, target);
        return {
          kind,
          bugs: [...bugs].map(([id, target]) => ({ id, url: masker.url(urlOf(target)) })),
          component: component && masker.text(component),
          note,
        };
      }),
    };
  });
}

/** Stores the releases of this run's notes, and makes a page for each bug that has no record. */
export function importNotes(
  notes: Sourced<NotesRecord>[],
  store: PageStore,
  masking: MaskingSettings,
): Tally {
  const maskers: Masker[] = [];
  const newMasker = (): Masker => maskers[maskers.push(new Masker(masking)) - 1] as Masker;
  const references = new Map<string, Reference>();
  const incoming = combineShipments(
    notes.flatMap((each) => shipmentsOf(each, newMasker, references)),
  );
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
  const listedBefore = store.shipments.flatMap(({ listings }) =>
    listings.flatMap(({ bugs }) => bugs.map(({ id }) => id)),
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
  for (const [id, reference] of references) {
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
  // A page made from a note goes when no release lists it any more.
  for (const id of listedBefore)
    if (!byId.has(id) && !hasRecord(id, store)) store.put(id, undefined);
  return totalOf(maskers.map(({ counts }) => ({ masked: counts })));
}

function hasRecord(id: string, store: PageStore): boolean {
  return store.get(id) !== undefined && !readHeader(store.stored(id)).record.isFromNotes;
}
