import type { History } from '../versions/history.ts';
import type { Comparable } from '../versions/judge-all.ts';
import type { Subject } from './sources.ts';
import type { BugRow } from './row.ts';
import type { Dated, LineNames } from '../versions/timeline.ts';

/** Of the JSON that other programs read. Raised only by a change that could break them. */
export const API_VERSION = 1;

export interface SiteData {
  formatVersion: number;
  /** The day of the newest data, if any of it is dated. */
  asOf?: string;
}

/** What the browser's version tools fetch about one product. */
export interface ProductReleases extends LineNames {
  formatVersion: number;
  /** Oldest first. */
  releases: Dated[];
}

export interface BugSummary extends BugRow, Comparable {
  /** Its place among all the site's bugs, by which the search index knows it. */
  position: number;
}

export interface ProductBugs extends ProductReleases {
  product: string;
  /** Newest first. */
  bugs: BugSummary[];
}

/** By a bug's id, as HTML: its workaround, and the notes that list it as a known issue, oldest first. */
export type KnownIssueTexts = Record<
  string,
  { workaround?: string; notes: { version: string; html: string }[] }
>;

/** What "Is my version affected?" needs, for one bug in one product. */
export interface Question extends Subject {
  name: string;
  example: string;
  history: History;
}
