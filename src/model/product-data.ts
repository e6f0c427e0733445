import type { History } from './history.ts';
import type { State } from './state.ts';
import type { Dated } from './timeline.ts';

/** What the browser's version tools fetch about one product. */
export interface ProductReleases {
  formatVersion: number;
  /** Oldest first. */
  releases: Dated[];
}

export interface BugSummary {
  id: string;
  /** Its place among all the site's bugs, by which the search index knows it. */
  position: number;
  label: string;
  title: string;
  state: State;
  components: string[];
  history: History;
}

export interface ProductBugs extends ProductReleases {
  /** Newest first. */
  bugs: BugSummary[];
}
