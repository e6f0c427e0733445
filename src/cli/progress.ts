import { cleanLine } from '../markup/clean.ts';
import type { Progress } from '../run/workspace.ts';

const REDRAW_MILLISECONDS = 100;

/** In a log, a step is named once, and only when it turns out to take a while. */
const LOG_AFTER_MILLISECONDS = 5000;

const LOG_EVERY_MILLISECONDS = 10_000;

const { stderr, env } = process;

/** A CI job may have a terminal, but its log keeps every line. */
const canRedraw = stderr.isTTY && !env.CI && env.TERM !== 'dumb';

let isShown = false;

export function clearProgress(): void {
  if (!isShown) return;
  stderr.cursorTo(0);
  stderr.clearLine(1);
  isShown = false;
}

/** One line that redraws itself on a terminal, and plain lines elsewhere. */
function show(line: string): void {
  clearProgress();
  isShown = canRedraw;
  // A line that wraps cannot be erased, and the count is at its end.
  stderr.write(canRedraw ? line.slice(1 - (stderr.columns || 80)) : `${line}\n`);
}

export const progress: Progress = (step, total) => {
  let done = 0;
  let due = performance.now() + (canRedraw ? REDRAW_MILLISECONDS : LOG_AFTER_MILLISECONDS);
  return (count) => {
    done += count;
    if (performance.now() < due && !(isShown && done === total)) return;
    show(`${step}: ${done.toLocaleString('en')} of ${total.toLocaleString('en')}`);
    due = canRedraw ? performance.now() + REDRAW_MILLISECONDS : Infinity;
  };
};

/** Progress for work that may take hours. In a log, it prints a new line from time to time. */
export function openEndedProgress(): (line: string) => void {
  let due = 0;
  return (line) => {
    if (performance.now() < due) return;
    show(cleanLine(line));
    due = performance.now() + (canRedraw ? REDRAW_MILLISECONDS : LOG_EVERY_MILLISECONDS);
  };
}
