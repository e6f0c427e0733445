import type { BlockContent } from 'mdast';
import type { Facts } from './bug.ts';
import type { LinkType } from './link.ts';
import type { Reference } from './reference.ts';
import type { Listing, Shipment } from './shipment.ts';

/** Tracker text, not yet parsed. `flattened` is plain text whose line breaks were lost. */
export type Markup =
  | { syntax: 'plain' | 'flattened' | 'wiki' | 'html' | 'markdown' | 'mozilla'; source: string }
  | { syntax: 'adf'; source: unknown };

export interface Person {
  name?: string;
  /** A login or an address. It tells people apart and is never published. */
  login?: string;
}

export interface Comment {
  /** The description is 0. */
  number: number;
  /** The tracker's own id, where numbers are only positions and shift as comments are hidden. */
  key?: string;
  author?: Person;
  created?: string;
  body: Markup;
  /** The attachment that it announces, and whose description it repeats. */
  attachment?: string;
  isBot?: boolean;
  /** Whether the tracker counts the author as one of the project. Unset if it does not say. */
  isMaintainer?: boolean;
  isPrivate?: boolean;
  /** Tagged as spam or abuse, which also makes it private. Unset if the export shows no tags. */
  isSpam?: boolean;
  /** It may be a service desk's internal note, and the export does not say. */
  isUnmarked?: boolean;
}

export interface Attachment {
  key?: string;
  name: string;
  description?: string;
  url?: string;
  isPrivate?: boolean;
}

export interface RecordLink {
  type: LinkType;
  target: Reference;
}

/** `undefined`: the export does not carry the field. `null`: it does, and the field is empty. */
export type Stated<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };

type DerivedFacts =
  'sourceUrl' | 'error' | 'closedAs' | 'absentIn' | 'backportedTo' | 'mergedIn' | 'verifiedIn';

interface UnparsedFacts {
  releaseNote: Markup;
  workaround: Markup;
  reporter: Person;
  assignee: Person;
  links: RecordLink[];
}

/** The only fields that can be published. Readers map a tracker's fields onto these by name. */
export type RecordFields = Stated<Omit<Facts, DerivedFacts | keyof UnparsedFacts> & UnparsedFacts>;

export interface Discussion {
  comments: Comment[];
  /** False when the export holds only some of the comments. */
  isWhole: boolean;
}

export type RestrictionReason = 'restricted' | 'embargoed' | 'not permitted';

/** One bug as one export shows it. It may hold private text until it passes the privacy gate. */
export interface BugRecord {
  kind: 'bug';
  reference: Reference;
  fields: RecordFields;
  description?: Comment | null;
  environment?: Markup | null;
  discussion?: Discussion;
  attachments?: Attachment[];
  /** Others whom the record names, so that a login can be shown as a name. */
  people?: Person[];
  restriction?: RestrictionReason;
  /** What a field for embargoes says. Unset if the export has no such field. */
  hasEmbargoFlag?: boolean;
  /** `sync` confirmed, on the record's date, that the bug is deleted or has left the query. */
  isRemoved?: boolean;
  /** `sync` could read the bug again on the record's date. The record says nothing else. */
  isReturned?: boolean;
  /** What the export would not mark if it were restricted. */
  unmarked?: ('bug' | 'comments')[];
  /** Set when the comments come in a reply of their own; with their count, if the record has it. */
  awaitsComments?: { count?: number };
  /** Of a bare thread: a digest of each line, so that a longer copy starts with a shorter one. */
  lineage?: string;
}

/** Comments that an API returns apart from their bug. */
export interface CommentsRecord extends Discussion {
  /** When its comments were last edited, where the reply says. */
  edited?: string;
  kind: 'comments';
  reference: Reference;
}

export type TrackerRecord = BugRecord | CommentsRecord;

/** Changes that may have closed a bug. They did if the bug was last closed at that moment. */
export interface ClosingRecord {
  kind: 'closing';
  reference: Reference;
  at: string;
  changes: string[];
}

/** A release as a tracker lists it. */
export interface ReleaseRecord {
  kind: 'release';
  product?: string;
  /** Its version as the project spells it, such as `v1.2.0` or `cli 1.2.0`. */
  label: string;
  date?: string;
  isPrerelease: boolean;
}

/** Anything that a tracker's export can hold. */
export type ExportedRecord = TrackerRecord | ClosingRecord | ReleaseRecord;

export interface NotesListing extends Pick<Listing, 'kind' | 'title' | 'component'> {
  /** Neither a heading nor a tag gave its kind. */
  isKindGuessed?: boolean;
  /** It undoes an earlier change, which `targets` may name. */
  isRevert?: boolean;
  /** The pull request or commit that it links to. */
  changeUrl?: string;
  targets: Reference[];
  blocks: BlockContent[];
}

export interface NotesShipment extends Omit<Shipment, 'product' | 'listings'> {
  listings: NotesListing[];
}

/** What one document of release notes says of one product. */
export interface NotesRecord {
  kind: 'notes';
  product: string;
  isProductGuessed: boolean;
  shipments: NotesShipment[];
  /** The versions that it says have not shipped. */
  unreleased: string[];
}

/** Divides a thread in which the description is comment 0, and is missing when it is hidden. */
export function splitThread(thread: Comment[]): Pick<BugRecord, 'description' | 'discussion'> {
  const comments = thread
    .filter(({ number }) => number > 0)
    .toSorted((a, b) => a.number - b.number);
  return {
    description: thread.find(({ number }) => number === 0) ?? null,
    discussion: { comments, isWhole: true },
  };
}

/** The moment that a record describes. An undated one is older than any other. */
export function dateOf(fields: Stated<Pick<Facts, 'updated' | 'closed'>>): string {
  return fields.updated ?? fields.closed ?? '';
}
