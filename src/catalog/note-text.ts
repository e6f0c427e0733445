// Which of a bug's notes speaks for a release.
import type { Bug } from '../bug/bug.ts';
import type { Entry } from './entry.ts';
import type { Product, Release } from './products.ts';

export interface ChosenNote {
  /** Markdown. */
  text?: string;
  /** Someone wrote it for publication, whatever the tracker says of the need for a note. */
  isEdited: boolean;
}

export const needsNoNote = ({ releaseNoteType = '' }: Bug): boolean =>
  /no doc update|not required|not needed/i.test(releaseNoteType);

/** Chooses the note of a bug's fix for some releases: an article's, the latest that they published, or the tracker's. */
export function noteChooser(releases: Release[]): (entry: Entry) => ChosenNote {
  const positions = new Map(
    releases.flatMap(({ shipments }, position) => shipments.map((each) => [each, position])),
  );
  return ({ bug, corrected, listings }) => {
    if (corrected.includes('releaseNote')) return { text: bug.releaseNote, isEdited: true };
    const [published] = listings
      .filter(
        ({ shipment, listing }) =>
          listing.note && listing.kind !== 'known' && positions.has(shipment),
      )
      .toSorted((a, b) => (positions.get(b.shipment) ?? 0) - (positions.get(a.shipment) ?? 0));
    return { text: published?.listing.note ?? bug.releaseNote, isEdited: Boolean(published) };
  };
}

/** The notes in which a product's releases list a bug as a known issue, oldest first. */
export function knownIssueListings(
  { listings }: Entry,
  { name, timeline }: Product,
): { version: string; text: string }[] {
  return listings
    .filter(({ shipment, listing }) => listing.kind === 'known' && shipment.product === name)
    .map(({ shipment, listing }) => ({
      version: shipment.version ?? shipment.stream,
      text: listing.note,
    }))
    .toSorted((a, b) => timeline.compare(a.version, b.version));
}

/** A bug's note as a known issue of a version. A note that announces its fix would say the opposite. */
export function knownIssueNote(entry: Entry, product: Product, version: string): ChosenNote {
  const { state, releaseNote, releaseNoteType = '' } = entry.bug;
  const isWritten = entry.corrected.includes('releaseNote');
  if (isWritten && state !== 'fixed') return { text: releaseNote, isEdited: true };
  const published = knownIssueListings(entry, product).findLast(
    (each) => each.text && product.timeline.compare(each.version, version) <= 0,
  );
  if (published) return { text: published.text, isEdited: true };
  const isOfFix =
    !/known/i.test(releaseNoteType) && (state === 'fixed' || /fix/i.test(releaseNoteType));
  return { text: isOfFix ? undefined : releaseNote, isEdited: false };
}

/** The entries of a release's notes that are no fix or known issue and cite no bug, as Markdown. */
export function otherChanges({ shipments }: Release): string[] {
  return shipments.flatMap(({ listings }) =>
    listings.flatMap(({ bugs, note }) => (bugs.length === 0 && note) || []),
  );
}
