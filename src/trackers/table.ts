import { type Reference, UNTRACKED } from '../bug/reference.ts';
import type { Tracker } from './tracker.ts';

import { bugzilla } from './bugzilla/tracker.ts';
import { github } from './github/tracker.ts';
import { jira } from './jira/tracker.ts';

/** Where two trackers could claim a mention, an address or a file, the earlier one has it. */
export const TRACKERS: Tracker[] = [bugzilla, jira, github];

/** Every value that a reference's `tracker` may have. */
export const TRACKER_NAMES = [...TRACKERS.map(({ name }) => name), ...UNTRACKED];

/** Gives `undefined` for a bare thread or an article. */
export const findTracker = ({ tracker }: Pick<Reference, 'tracker'>): Tracker | undefined =>
  TRACKERS.find(({ name }) => name === tracker);

/** For messages: "A, B or C". */
export const listTitles = (trackers = TRACKERS): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(trackers.map(({ title }) => title));
