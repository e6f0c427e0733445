import type { TrackerSettings } from '../settings/trackers.ts';
import type { Adapter } from './adapter.ts';
import { bugzillaAdapter } from '../trackers/bugzilla/sync/adapter.ts';
import { githubAdapter } from '../trackers/github/sync/adapter.ts';
import { jiraAdapter } from '../trackers/jira/sync/adapter.ts';

/** `announce` shows a wait as it begins. */
export const ADAPTERS: Record<
  TrackerSettings['type'],
  (tracker: TrackerSettings, announce: (line: string) => void) => Adapter
> = { bugzilla: bugzillaAdapter, jira: jiraAdapter, github: githubAdapter };
