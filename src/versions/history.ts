import type { PackageFacts } from './packages.ts';

/** How far a fact is trusted. A weaker fact, with a higher number, never overrides a stronger one. */
export const STRENGTH = {
  article: 1,
  /** Release notes, a released fix version, or a tag. */
  shipped: 2,
  /** The tracker's other fields. */
  field: 3,
  prose: 4,
  /** A fact of a duplicate's original, or of a backport. */
  borrowed: 5,
} as const;

export type Strength = (typeof STRENGTH)[keyof typeof STRENGTH];

/** A fact about one point in a line of versions, with where it comes from. */
export interface Point {
  strength: Strength;
  /** The comment that states it. The report is 0. */
  comment?: number;
  /** The bug that it is borrowed from. One that is not published has no id. */
  via?: { id?: string; label: string };
}

/** A version that had the bug. */
export interface Sighting extends Point {
  version: string;
  /**
   * `listed`: release notes list it as a known issue, which speaks for the rest of the stream.
   * `introduced`: it is the first to have the bug.
   * `reverted`: its tag has the fix undone.
   */
  kind?: 'listed' | 'introduced' | 'reverted';
}

/** A point from which the bug is gone: a release, a test build, or an advisory between releases. */
export interface Fix extends Point {
  stream: string;
  version?: string;
  date?: string;
  advisory?: string;
  /**
   * `merged` and `verified`: a build had it, which may never have shipped.
   * `gone`: a tester no longer found the bug in it.
   * `tagged`: every tag has it from `from`, which may be a pre-release, up to but not including `until`.
   */
  kind?: 'merged' | 'verified' | 'gone' | 'tagged';
  from?: string;
  until?: string;
}

/** `abandoned`: real, but closed without a fix. `settled`: rejected, or not known. */
export type Standing = 'open' | 'fixed' | 'abandoned' | 'settled';

/** All that a verdict is drawn from, for one bug in one line of versions. It is small enough to send to a browser. */
export interface History {
  standing: Standing;
  isNoDefect?: boolean;
  hasWorkaround?: boolean;
  reportedOn?: string;
  /** The day on which the tracker closed it, if it was fixed or abandoned in this line. */
  closedOn?: string;
  /** The resolution, if the tracker did not accept the report. */
  rejectedAs?: string;
  /** The day on which it was closed as no longer reproducible, long after the report. */
  lapsedOn?: string;
  /** The earliest version for which a fix is planned, and which is not known to have shipped. */
  planned?: string;
  /** The address of the change that fixed it. */
  change?: string;
  /** Git names the fix itself, so the tags before it lack it. */
  isTraced?: boolean;
  /** The latest version before its sightings that is said not to have it. */
  lastGood?: Point & { version: string };
  /** The streams to whose branches a comment says that the fix was taken. */
  backports?: (Point & { stream: string })[];
  sightings: Sighting[];
  fixes: Fix[];
  packages?: PackageFacts;
}

export const isTestBuild = ({ kind }: Fix): boolean => kind !== undefined && kind !== 'tagged';

export const shippedFixes = ({ fixes }: History): Fix[] => fixes.filter((fix) => !isTestBuild(fix));

/** Where a fix stands among versions. An advisory between releases is only known to be in its stream. */
export const positionOf = (fix: Fix): string => fix.version ?? fix.stream;
