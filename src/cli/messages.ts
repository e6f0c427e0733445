import { styleText } from 'node:util';
import { cleanLine } from '../markup/clean.ts';
import { describeProblem, type Diagnostic } from '../problems/diagnostic.ts';
import { plural } from '../text/plural.ts';
import { clearProgress } from './progress.ts';

const COLOURS = { error: 'red', warning: 'yellow', notice: 'cyan' } as const;

/** Beyond this, messages of one severity are only counted. `--json` lists them all. */
const MAX_SHOWN = 40;

export function say(line: string): void {
  clearProgress();
  process.stderr.write(`${line}\n`);
}

export function sayWaiting(): void {
  say('Waiting for another run of bugbook to finish with this site.');
}

function format({ severity, hint, ...problem }: Diagnostic): string {
  const label = styleText(COLOURS[severity], severity, { stream: process.stderr });
  // A record's text must not be able to move the cursor or forge a line of a CI log.
  return `${label}: ${cleanLine(describeProblem(problem))}${hint ? `\n  ${cleanLine(hint)}` : ''}`;
}

export const sayDiagnostic = (diagnostic: Diagnostic): void => say(format(diagnostic));

/** Collects diagnostics and prints each distinct one. A repeated hint is printed only for errors. */
export class Messages {
  readonly diagnostics: Diagnostic[] = [];
  readonly #seen = new Set<string>();
  readonly #counts = { error: 0, warning: 0, notice: 0 };
  readonly #hints = new Set<string | undefined>();

  readonly report = (diagnostic: Diagnostic): void => {
    const text = format(diagnostic);
    if (this.#seen.has(text)) return;
    this.#seen.add(text);
    this.diagnostics.push(diagnostic);
    if (++this.#counts[diagnostic.severity] > MAX_SHOWN) return;
    const isSaid = diagnostic.severity !== 'error' && this.#hints.has(diagnostic.hint);
    say(isSaid ? format({ ...diagnostic, hint: undefined }) : text);
    this.#hints.add(diagnostic.hint);
  };

  count(severity: Diagnostic['severity']): number {
    return this.#counts[severity];
  }

  finish(): void {
    for (const [severity, count] of Object.entries(this.#counts)) {
      if (count > MAX_SHOWN)
        say(`${plural(count - MAX_SHOWN, `more ${severity}`)}; --json lists them all.`);
    }
  }
}
