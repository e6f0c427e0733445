/** The releases, in the order of their versions, from `from` up to but not including `until`. */
export interface ReleaseRange {
  from: string;
  /** Absent if every later release is in the range. */
  until?: string;
}

export interface TaggedRelease {
  version: string;
  date: string;
  /** It has all that landed on the main line before this day. */
  branchedOn?: string;
  tag: string;
  url?: string;
  /** Also set where only the history shows it, as for a `1.14.0-1` that came before 1.14.0. */
  isPrerelease?: boolean;
}

export interface TaggedFix {
  /** Addresses of the commits and pull requests that make it. */
  changes: string[];
  /** The day on which the first of them landed. */
  landedOn?: string;
  /** The releases whose tags contain it, unreverted. None if it has not been released. */
  ranges: ReleaseRange[];
  /**
   * The releases that lack it because it was reverted. Any other gap after the first range is weaker
   * evidence: a fix may have been carried to another branch without a word.
   */
  reverted?: ReleaseRange[];
  /** The commits name the bug without saying that they fix it. */
  isOnlyMentioned?: boolean;
}

/** What a git history shows of one line of versions: the tags that share a prefix. */
export interface TaggedLine {
  product: string;
  /** Such as a package's name in a monorepo. Empty for `v1.2.0` and `1.2.0`. */
  prefix: string;
  /** In the order of their versions. */
  releases: TaggedRelease[];
  /** By the id of the bug's page. */
  fixes: Record<string, TaggedFix>;
}
