import { cleanLine } from '../markup/clean.ts';
import { plural } from '../text/plural.ts';
import type { Changes } from '../store/page-store.ts';
import {
  type SyncObserver,
  type SyncOptions,
  syncTrackers,
  type TrackerSummary,
} from '../sync/sync.ts';
import { withLock } from '../run/lock.ts';
import { say, sayWaiting } from './messages.ts';
import { clearProgress, openEndedProgress } from './progress.ts';
import type { Run } from './run.ts';

export async function sync(
  run: Run,
  options: SyncOptions,
): Promise<{ synced: Changes & { trackers: TrackerSummary[] } }> {
  const observer: SyncObserver = {
    report: run.report,
    progress: openEndedProgress(),
    announce: (line) => say(cleanLine(line)),
  };
  const trackers = await withLock(
    run.site,
    () => syncTrackers(run.site, options, observer),
    sayWaiting,
  ).finally(clearProgress);
  for (const { tracker, bugs, added, changed, removed, isComplete } of trackers) {
    const changes = `${added} added, ${changed} changed, ${removed} removed`;
    say(
      cleanLine(
        isComplete
          ? `${tracker} has ${plural(bugs, 'bug')}: ${changes}.`
          : `${tracker} stopped early: ${changes}.`,
      ),
    );
  }
  const total = (kind: keyof Changes): number =>
    trackers.reduce((sum, each) => sum + each[kind], 0);
  return {
    synced: {
      added: total('added'),
      changed: total('changed'),
      removed: total('removed'),
      trackers,
    },
  };
}
