/** A bug as its tracker names it. */
export interface Reference {
  /** A name from the table of trackers, or one of `UNTRACKED`. */
  tracker: string;
  /** `1467798`, `OCPBUGS-59261`, `owner/repo#12`, or the fingerprint of a bare thread or a note. */
  key: string;
  /** The tracker's address without a final slash, when it is known. */
  origin?: string;
  /** In a tracker whose keys can change, the number that stays the same. */
  number?: string;
}

/** What stands in place of a tracker for a bare thread, an article, and a release note that cites no bug. */
export const UNTRACKED = ['thread', 'article', 'note'];

export const isTracked = ({ tracker }: Reference): boolean => !UNTRACKED.includes(tracker);

/** The repository in a key such as `Owner/Repo#12`, as it is spelled there. */
export const repositoryNamedBy = ({ key }: Reference): string | undefined =>
  /^(.+)#/.exec(key)?.[1];
