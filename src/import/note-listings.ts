// Turns the entries that were read from notes into the listings that are stored.
import { hash } from 'node:crypto';
import type { NotesListing, NotesRecord } from '../bug/record.ts';
import type { Reference } from '../bug/reference.ts';
import type { Listing, ListingKind, Shipment } from '../bug/shipment.ts';
import { toMarkdown } from '../markup/serialise.ts';
import { tidy } from '../markup/tidy.ts';
import { Masker } from '../privacy/masking/masker.ts';
import { type Tally, totalOf } from '../privacy/tally.ts';
import type { MaskingSettings } from '../settings/masking.ts';
import { idOf, urlOf } from '../trackers/reference.ts';
import { versionKey } from '../versions/version.ts';
import type { Sourced } from './read-inputs.ts';
import { applyReverts, type Revert } from './reverts.ts';

/**
 * Names an entry that cites no bug. A known issue is the same one in each release that repeats it,
 * but the same words can describe two fixes.
 */
function referenceOfNote(
  { product, stream, version }: Shipment,
  { kind, title, note }: Listing,
): Reference {
  const release = kind === 'known' ? '' : (version ?? stream);
  return {
    tracker: 'note',
    key: hash('sha256', [product, release, title, note].join('\n')).slice(0, 10),
  };
}

/** What headings say of each bug, for entries whose own words left it open. */
function statedKinds(notes: Sourced<NotesRecord>[]): Map<string, ListingKind> {
  return new Map(
    notes
      .flatMap(({ record }) => record.shipments.flatMap(({ listings }) => listings))
      .filter(
        ({ kind, isKindGuessed, isRevert }) => kind !== 'known' && !isKindGuessed && !isRevert,
      )
      .flatMap(({ kind, targets }) => targets.map(({ key }) => [key, kind] as const)),
  );
}

export interface MaskedNotes {
  shipments: Shipment[];
  /** The bugs that they list, by id. */
  references: Map<string, Reference>;
  tally: Tally;
}

export function maskNotes(notes: Sourced<NotesRecord>[], masking: MaskingSettings): MaskedNotes {
  const references = new Map<string, Reference>();
  const tallies: Tally[] = [];
  const reverts: Revert[] = [];
  const kinds = statedKinds(notes);

  function maskListing(read: NotesListing, shipment: Shipment, prefix?: string): Listing {
    const { targets, title, component, blocks, changeUrl } = read;
    const masker = new Masker(masking);
    const listing: Listing = {
      kind: (read.isKindGuessed && kinds.get(targets[0]?.key ?? '')) || read.kind,
      bugs: [],
      title: title && masker.text(title),
      component: component && masker.text(component),
      note: toMarkdown(masker.blocks(tidy(blocks, {}))).trim(),
    };
    const bugs = new Map(targets.map((target) => [idOf(target, prefix), target]));
    if (read.isRevert) reverts.push({ shipment, listing, ids: [...bugs.keys()] });
    else if (bugs.size > 0) {
      for (const [id, target] of bugs) {
        references.set(id, target);
        listing.bugs.push({ id, url: masker.url(urlOf(target)) });
      }
    } else if (listing.kind !== 'feature') {
      const own = referenceOfNote(shipment, listing);
      references.set(idOf(own), own);
      listing.bugs.push({ id: idOf(own), url: masker.url(changeUrl) });
    }
    tallies.push({ masked: masker.counts });
    return listing;
  }

  // One file may say that a release has not shipped, while another only describes it.
  const keyOf = (product: string, version = ''): string => `${product} ${versionKey(version)}`;
  const unreleased = new Set(
    notes.flatMap(({ record }) => record.unreleased.map((each) => keyOf(record.product, each))),
  );
  const shipments = notes.flatMap(
    ({ record: { product, isProductGuessed, shipments: own }, source }) =>
      own
        .filter(({ version, date }) => date || !unreleased.has(keyOf(product, version)))
        .map(({ listings, ...release }) => {
          const shipment: Shipment = {
            ...release,
            product,
            isProductGuessed: isProductGuessed || undefined,
            listings: [],
          };
          shipment.listings = listings.map((each) => maskListing(each, shipment, source.prefix));
          return shipment;
        }),
  );
  applyReverts(reverts, shipments);
  return { shipments, references, tally: totalOf(tallies) };
}
