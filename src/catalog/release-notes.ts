import { isDefect } from '../bug/bug.ts';
import { effectOfUpgrade, type UpgradeEffect } from '../versions/upgrade.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';
import type { Entry } from './entry.ts';
import { historyIn, type Product, type Release } from './products.ts';

export const NOTE_TYPES = [
  'Security fixes',
  'New features and enhancements',
  'Bug fixes',
  'Known issues',
] as const;

export type SkipReason = 'no text' | 'placeholder' | 'not required' | 'unproven' | 'withheld';

export interface DocumentedBug {
  entry: Entry;
  type: (typeof NOTE_TYPES)[number];
  /** Markdown. Absent when the title stands in for it. */
  note?: string;
}

export interface ReleaseNotes {
  product: Product;
  release: Release;
  from?: string;
  documented: DocumentedBug[];
  skipped: { id: string; reason: SkipReason }[];
}

export interface NotesRequest {
  product: Product;
  release: Release;
  /** Covers everything after this version. */
  from?: string;
  /** Lets a bug's title stand in for a missing note. */
  usesTitles?: boolean;
  isRestricted: (id: string) => boolean;
  /** The withheld bugs whose records named one of these versions as their fix. */
  withheldFixesIn: (versions: string[]) => string[];
}

function typeOf({ bug }: Entry, isKnownIssue: boolean): DocumentedBug['type'] {
  const stated = bug.releaseNoteType ?? '';
  if (isKnownIssue) return 'Known issues';
  if (/\bCVE\b|security|vulnerab/i.test(`${stated} ${bug.type}`)) return 'Security fixes';
  return isDefect(bug) && !/enhancement|feature|preview/i.test(stated)
    ? 'Bug fixes'
    : 'New features and enhancements';
}

export interface ChosenNote {
  /** Markdown. */
  text?: string;
  /** Someone wrote it for publication, whatever the tracker says of the need for a note. */
  isEdited: boolean;
}

/** Chooses a bug's note for some releases: an article's, the latest that they published, or the tracker's. */
export function noteChooser(releases: Release[]): (entry: Entry) => ChosenNote {
  const positions = new Map(
    releases.flatMap(({ shipments }, position) => shipments.map((each) => [each, position])),
  );
  return ({ bug, corrected, listings }) => {
    if (corrected.includes('releaseNote')) return { text: bug.releaseNote, isEdited: true };
    const [published] = listings
      .filter(({ shipment, listing }) => listing.note && positions.has(shipment))
      .toSorted((a, b) => (positions.get(b.shipment) ?? 0) - (positions.get(a.shipment) ?? 0));
    return { text: published?.listing.note ?? bug.releaseNote, isEdited: Boolean(published) };
  };
}

export function releaseNotesOf(request: NotesRequest): ReleaseNotes {
  const { product, release, from, usesTitles } = request;
  const { timeline } = product;
  const isCovered = (version: string): boolean =>
    timeline.compare(version, release.version) <= 0 &&
    (from ? timeline.compare(version, from) > 0 : timeline.compare(version, release.version) === 0);
  const releases = product.releases.filter(({ version }) => isCovered(version));
  const effectOn = (entry: Entry): UpgradeEffect | undefined =>
    effectOfUpgrade(historyIn(entry, product), from ?? '', release.version, timeline);
  // Over a range, a fix counts if the last version has it, and a known issue if it still stands.
  const updates = product.streams.flatMap((stream) =>
    stream.updates.flatMap((update) => update.fixes),
  );
  const onTheWay = Map.groupBy(
    from ? distinct(releases.flatMap((each) => each.fixes)) : [],
    effectOn,
  );
  const fixes = new Set(
    from
      ? [
          ...(onTheWay.get('fixed') ?? []),
          ...updates.filter((entry) => effectOn(entry) === 'fixed'),
        ]
      : release.fixes,
  );
  const known = distinct(releases.flatMap(({ knownIssues }) => knownIssues)).filter(
    (entry) => !fixes.has(entry) && (!from || (effectOn(entry) ?? 'unproven') !== 'unproven'),
  );

  const notes: ReleaseNotes = { product, release, from, documented: [], skipped: [] };
  const noteOf = noteChooser(releases);
  for (const entry of [...fixes, ...known]) {
    const { id, releaseNoteType = '', hasPlaceholderNote } = entry.bug;
    const { text: note, isEdited } = noteOf(entry);
    if (!isEdited && /no doc update|not required|not needed/i.test(releaseNoteType))
      notes.skipped.push({ id, reason: 'not required' });
    else if (note || usesTitles)
      notes.documented.push({ entry, type: typeOf(entry, !fixes.has(entry)), note });
    else notes.skipped.push({ id, reason: hasPlaceholderNote ? 'placeholder' : 'no text' });
  }

  for (const { bug } of onTheWay.get('unproven') ?? [])
    notes.skipped.push({ id: bug.id, reason: 'unproven' });

  const listed = releases.flatMap(({ shipments }) =>
    shipments.flatMap(({ listings }) => listings.flatMap(({ bugs }) => bugs.map(({ id }) => id))),
  );
  const named = request.withheldFixesIn(releases.map(({ version }) => version));
  for (const id of distinct([...listed, ...named.toSorted(compareNames)]).filter(
    request.isRestricted,
  ))
    notes.skipped.push({ id, reason: 'withheld' });
  return notes;
}
