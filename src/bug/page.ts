import type { Bug } from './bug.ts';
import type { Body, Draft, PartName } from './draft.ts';
import type { Reference } from './reference.ts';

/** What a later import needs to merge its records with a page. */
export interface Provenance extends Reference {
  /** Parts that the tracker showed to be empty, which an older record must not fill. */
  blank?: PartName[];
  /** Parts that are not from the date of the bug's last update. */
  dates?: Draft['dates'];
  /** Set when the page lacks some or all of the comments. */
  comments?: 'some' | 'none';
  lineage?: string;
  /** Set when the bug is known only from release notes. Any record of it replaces such a page. */
  isFromNotes?: boolean;
  /** Set when the bug was left out of the site, so its text was not stored. */
  isTrimmed?: boolean;
}

/** A page's frontmatter. */
export interface Header {
  bug: Bug;
  record: Provenance;
}

export interface Page extends Header {
  body: Body;
}
