import { cleanLine } from '../markup/clean.ts';
import { plural } from '../model/name.ts';
import type { Changes } from '../pipeline/page-store.ts';
import { type SyncObserver, syncTrackers, type TrackerSummary } from '../pipeline/sync.ts';
import { withWorkFolder } from '../pipeline/work-folder.ts';
import { say, sayWaiting } from './messages.ts';
import type { Run } from './run.ts';

/** Milliseconds between lines of progress. A log keeps them all, so it gets few. */
const INTERVALS = { terminal: 100, log: 10_000 };

const ERASE_LINE = '\r\x1b[K';

/** Progress is one line that rewrites itself on a terminal, and plain lines elsewhere. */
function observe({ report }: Run): SyncObserver & { erase: () => void } {
  const { stderr, env } = process;
  const isTerminal = stderr.isTTY && !env.CI && env.TERM !== 'dumb';
  const erase = (): void => void (isTerminal && stderr.write(ERASE_LINE));
  let shownAt = 0;
  return {
    erase,
    report(diagnostic) {
      erase();
      report(diagnostic);
    },
    announce(line) {
      erase();
      say(cleanLine(line));
    },
    progress(line) {
      if (Date.now() - shownAt < INTERVALS[isTerminal ? 'terminal' : 'log']) return;
      shownAt = Date.now();
      // A line that wraps cannot be erased, and the count is at its end.
      if (isTerminal) stderr.write(ERASE_LINE + cleanLine(line).slice(1 - (stderr.columns || 80)));
      else say(cleanLine(line));
    },
  };
}

export async function sync(
  run: Run,
  url: string | undefined,
): Promise<{ synced: Changes & { trackers: TrackerSummary[] } }> {
  const observer = observe(run);
  const trackers = await withWorkFolder(
    run.site,
    () => syncTrackers(run.site, url, observer),
    sayWaiting,
  ).finally(observer.erase);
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
