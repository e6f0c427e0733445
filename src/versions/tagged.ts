/** The releases, in the order of their versions, from `from` up to but not including `until`. */
export interface ReleaseRange {
  from: string;
  /** Absent if every later release is in the range. */
  until?: string;
}

export interface TaggedFix {
  /** Addresses of the commits and pull requests that make it. */
  changes: string[];
  /** The releases whose tags contain it, unreverted. None if it has not been released. */
  ranges: ReleaseRange[];
  /** The commits name the bug without saying that they fix it. */
  isOnlyMentioned?: boolean;
}

/** What a git history shows of one line of versions: the tags that share a prefix. */
export interface TaggedLine {
  product: string;
  /** Such as a package's name in a monorepo. Empty for `v1.2.0` and `1.2.0`. */
  prefix: string;
  releases: { version: string; date: string; tag: string; url?: string }[];
  /** By the id of the bug's page. */
  fixes: Record<string, TaggedFix>;
}
