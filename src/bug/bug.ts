import type { Link } from './link.ts';
import type { State } from './state.ts';
import type { Dated } from '../versions/timeline.ts';

/** What is known about a bug. A fact that no record states is absent. */
export interface Facts {
  title?: string;
  product?: string;
  type?: string;
  components?: string[];
  state?: State;
  status?: string;
  resolution?: string;
  severity?: string;
  priority?: string;
  created?: string;
  updated?: string;
  closed?: string;
  reporter?: string;
  assignee?: string;
  labels?: string[];
  aliases?: string[];
  error?: string;
  foundIn?: string[];
  /** What the tracker's version field holds that is no version of the product: `rawhide`. */
  reportedAgainst?: string[];
  /** Where the fix is planned, as the tracker spells it. A plan is never evidence of a fix. */
  targets?: string[];
  mergedIn?: string[];
  verifiedIn?: string[];
  fixedIn?: string[];
  /** The dates that the tracker gives for the releases named here. */
  releaseDates?: Dated[];
  /** Package builds that hold the fix. They are not versions of the product. */
  fixedInBuilds?: string[];
  advisories?: string[];
  releaseNoteType?: string;
  releaseNote?: string;
  /** The tracker's field for the note holds only its template or a placeholder. */
  hasPlaceholderNote?: true;
  workaround?: string;
  links?: Link[];
  sourceUrl?: string;
}

export const FACTS_IN_PROSE = [
  'title',
  'state',
  'error',
  'foundIn',
  'mergedIn',
  'verifiedIn',
  'advisories',
  'workaround',
] as const;

/** Says that a fact was read from prose, and from which comment. The description is comment 0. */
export interface Evidence {
  fact: (typeof FACTS_IN_PROSE)[number];
  /** Which item, when the fact is a list. */
  value?: string;
  comment: number;
}

export interface Bug extends Facts {
  id: string;
  title: string;
  state: State;
  evidence?: Evidence[];
}

export function evidenceFor(
  bug: Pick<Bug, 'evidence'>,
  fact: Evidence['fact'],
  value?: string,
): Evidence | undefined {
  return bug.evidence?.find((item) => item.fact === fact && item.value === value);
}

const DEFECT_TYPE = /bug|defect|vulnerability|regression|security|crash|problem|incident/i;

/** A record that names no type came from a bug tracker, so it counts as a defect. */
export function isDefect(bug: Pick<Facts, 'type'>): boolean {
  return bug.type === undefined || DEFECT_TYPE.test(bug.type);
}
