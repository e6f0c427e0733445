/** A bug as its tracker names it. */
export interface Reference {
  /** A name from the table of trackers, or one of `UNTRACKED`. */
  tracker: string;
  /** `1467798`, `OCPBUGS-59261`, `owner/repo#12`, or the fingerprint of a bare thread. */
  key: string;
  /** The tracker's address without a final slash, when it is known. */
  origin?: string;
  /** In a tracker whose keys can change, the number that stays the same. */
  number?: string;
}

/** What stands in place of a tracker for a bare thread, and for a bug that is only an article. */
export const UNTRACKED = ['thread', 'article'];

export const isTracked = ({ tracker }: Reference): boolean => !UNTRACKED.includes(tracker);
