import type { Reference } from '../bug/reference.ts';

/**
 * All that a tracker differs in. Browsers load this for search, so it is plain data and small
 * functions. Readers are loaded from `NAME/read/index.ts`, and sync from `NAME/sync/index.ts`.
 */
export interface Tracker {
  /** Its folder, its `type` in the settings, and its name in stored pages. */
  name: string;
  /** Its name in messages. */
  title: string;

  /** Where bugs are counted from 1. Keys then look like `12`, `PROJECT-12` or `owner/repo#12`. */
  numbering: 'site' | 'project' | 'repository';
  /** Starts a page's id, as in `bz-12`, unless the key names its project. */
  idPrefix: string;
  /** Comes before the key when people write it, as in `BZ#12`. */
  labelPrefix?: string;
  /** Finds keys that name a project. The first group is the project. */
  projectKey?: RegExp;
  /** A key as people type it into search, in lower case. The first group is the key. */
  typedKey?: RegExp;

  bugUrl(origin: string, key: string): string;
  parseBugUrl(url: string): Pick<Reference, 'key' | 'origin'> | undefined;
  /** Matches an address meant for a bug, even a mistyped one. The first group is the origin. */
  looseBugUrl?: RegExp;
  /** Matches a project's address, which `looseBugUrl` may match too. */
  projectUrl?: RegExp;
  /** The repository that a changelog belongs to, by its source's `url` or else by its links. */
  findRepository?(text: string, url: string | undefined): Omit<Reference, 'tracker'> | undefined;
  /** Hosts that a site has left, each with its present host. */
  formerHosts?: Record<string, string>;

  mention?: MentionSyntax;
  /** Sentences that the tracker writes itself. Where one names a bug, its key is the first group. */
  notices?: Partial<Record<NoticeKind, RegExp>>;
  /** The labels of its report template, if they are distinctive enough to find in mid-line. */
  templateLabel?: RegExp;

  /** A bug can move to another key, and keeps its `number`. */
  movesBugs?: boolean;
  /** People make a duplicate link from either side, so its direction proves nothing. */
  hasUndirectedDuplicates?: boolean;
  /** A clone gets its parent's attachments. */
  clonesAttachments?: boolean;
  /** A comment keeps its number for good, so a hidden one leaves a gap. */
  hasStableCommentNumbers?: boolean;
  /** Only some exports say whether a comment is hidden, so silence does not make it public. */
  mayOmitCommentPrivacy?: boolean;
  /** A search can be paged by asking for higher ids. Each reply then counts only what is left. */
  pagesById?: boolean;

  /** Unset if the tracker cannot be synced. */
  syncSettings?: SyncSettings;
}

interface MentionSyntax {
  /** Has no flags, and no named groups or backreferences: it is joined with the others. */
  pattern: RegExp;
  /** A quick test that every mention passes, to skip most text. */
  clue: RegExp;
  /** The bug that a match means, if any. */
  resolve(match: RegExpExecArray, context: MentionContext): Reference | undefined;
}

/** What decides the meaning of a short mention. */
export interface MentionContext {
  /** The bug in whose text it stands. */
  own: Reference;
  /** The projects known to exist, with their origins. Otherwise `UTF-8` would be a bug. */
  projects: Map<string, string | undefined>;
}

export type NoticeKind =
  | 'closedByAdvisory'
  | 'duplicateOf'
  | 'duplicatedBy'
  | 'cloneBanner'
  | 'copiedComment'
  | 'reply'
  | 'attachment';

interface SyncSettings {
  /** What `query` holds, in a few words. */
  query: string;
  /** The values of `style`. */
  styles?: string[];
  /** Whether `email` and `gateway` apply. */
  hasAccounts?: boolean;
  /** Matches the names of query parameters that hold a secret. */
  secretParameter?: RegExp;
}
