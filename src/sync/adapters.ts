import type { TrackerSettings } from '../config/trackers.ts';
import type { Adapter } from './adapter.ts';
import { bugzillaAdapter } from './bugzilla/adapter.ts';
import { githubAdapter } from './github/adapter.ts';
import { jiraAdapter } from './jira/adapter.ts';

/** `announce` shows a wait as it begins. */
export const ADAPTERS: Record<
  TrackerSettings['type'],
  (tracker: TrackerSettings, announce: (line: string) => void) => Adapter
> = { bugzilla: bugzillaAdapter, jira: jiraAdapter, github: githubAdapter };
