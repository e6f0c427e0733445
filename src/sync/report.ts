import type { TrackerSettings } from '../settings/trackers.ts';
import type { Report } from '../problems/diagnostic.ts';
import { listSome, plural } from '../text/plural.ts';
import { findTracker } from '../trackers/table.ts';
import type { SyncResult } from './loop.ts';

const MAX_QUERY_SHOWN = 50;

/** How messages name a tracker. */
export function describeTracker({ type, url, query }: TrackerSettings): string {
  const { host } = new URL(url);
  const secret = findTracker({ tracker: type })?.syncSettings?.secretParameter;
  if ([...new URLSearchParams(query).keys()].some((name) => secret?.test(name))) return host;
  return `${host} (${query.length > MAX_QUERY_SHOWN ? `${query.slice(0, MAX_QUERY_SHOWN)}…` : query})`;
}

/**
 * With `hasHeldBugs`, a private tracker is only a warning, so that the build still removes its
 * pages.
 */
export function reportOutcome(outcome: SyncResult, hasHeldBugs: boolean, report: Report): void {
  const { listed, withheld, isPrivate, unsettled, partial, strays } = outcome;
  const hint =
    'If the site is meant to show what only a login can read, set `publishPrivate: true` on this tracker. A bug in a group or with a security level is withheld even then.';
  if (isPrivate || (withheld > 0 && withheld === listed)) {
    report({
      severity: hasHeldBugs ? 'warning' : 'error',
      message: `${isPrivate ? 'the repository is private' : 'every bug that the query finds is private'}, so nothing of it is published`,
      hint,
    });
  } else if (withheld > 0) {
    report({ severity: 'notice', message: `withheld ${plural(withheld, 'private bug')}`, hint });
  } else if (listed === 0 && !hasHeldBugs) {
    report({
      severity: 'warning',
      message: 'the query finds no bugs',
      hint: 'Check it in the tracker, logged out unless this tracker has a `tokenEnv`.',
    });
  }
  if (unsettled.length > 0) {
    report({
      severity: 'notice',
      message: `left ${listSome(unsettled)} for the next run, since the tracker's answers disagree`,
    });
  }
  if (partial.length > 0) {
    report({
      severity: 'warning',
      message: `the tracker counts more comments than it sent for ${listSome(partial)}; the next run asks again`,
    });
  }
  if (strays > 0) {
    report({
      severity: 'notice',
      message: `kept ${plural(strays, 'earlier page')} of this tracker that the query does not find`,
      hint: '`bugbook build --prune` drops the pages that no source has.',
    });
  }
}
