import type { Source } from '../answer.ts';
import type { Point } from '../history.ts';
import type { Build } from '../rpm.ts';

export interface Fix {
  /** Absent when a notice names only the advisory. */
  build?: Build;
  /** Absent when the build has no tag, and so stands for every release. */
  release?: string;
  /** An update's status, or `recorded` in the tracker's field, or `claimed` in a comment. */
  status: 'submitted' | 'testing' | 'stable' | 'withdrawn' | 'recorded' | 'claimed';
  advisory?: string;
  date?: string;
  source?: Source;
  via?: Point['via'];
}

export interface Sighting {
  build: Build;
  comment: number;
  via?: Point['via'];
}

/** What a verdict on a package build needs to know of a bug, as plain data. */
export interface PackageFacts {
  /** The bug's own source package. */
  name?: string;
  /** Set when the bug's product is a distribution. */
  family?: string;
  /** `ended` is closed without a fix. */
  state: 'open' | 'fixed' | 'ended';
  /** The day on which it was closed as fixed. */
  closed?: string;
  reported?: string;
  /** In capitals. `ERRATA`, `CURRENTRELEASE` and `RAWHIDE` each say where the fix went. */
  resolution?: string;
  /** The releases that comments say have the fix. */
  claims?: { release: string; source: Source }[];
  /** The comment that denies the fix. */
  dispute?: Source;
  /** The releases that the tracker's version field names. */
  reportedIn: string[];
  sightings: Sighting[];
  fixes: Fix[];
}
