import type { Progress } from '../pipeline/workspace.ts';

const REDRAW_MILLISECONDS = 100;

/** In a log, a step is named once, and only when it turns out to take a while. */
const LOG_AFTER_MILLISECONDS = 5000;

let isShown = false;

export function clearProgress(): void {
  if (!isShown) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(1);
  isShown = false;
}

/** One line that redraws itself on a terminal. */
export const progress: Progress = (step, total) => {
  let done = 0;
  let due =
    performance.now() + (process.stderr.isTTY ? REDRAW_MILLISECONDS : LOG_AFTER_MILLISECONDS);
  return (count) => {
    done += count;
    if (performance.now() < due && !(isShown && done === total)) return;
    const line = `${step}: ${done.toLocaleString('en')} of ${total.toLocaleString('en')}`;
    clearProgress();
    isShown = Boolean(process.stderr.isTTY);
    process.stderr.write(isShown ? line : `${line}\n`);
    due = isShown ? performance.now() + REDRAW_MILLISECONDS : Infinity;
  };
};
