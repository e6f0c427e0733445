import type { AstroIntegrationLogger } from 'astro';
import { AstroError } from 'astro/errors';
import { describeProblem, type Report } from '../problems/diagnostic.ts';
import { problemsOf } from '../files/errors.ts';

const LEVELS = { error: 'error', warning: 'warn', notice: 'info' } as const;

export const reportTo =
  (logger: AstroIntegrationLogger): Report =>
  (diagnostic) =>
    logger[LEVELS[diagnostic.severity]](
      [describeProblem(diagnostic), diagnostic.hint].filter(Boolean).join('\n'),
    );

/** Astro shows its own kind of error as a message with a hint, where another gets a stack trace. */
export function rethrowForAstro(error: unknown): never {
  const problems = problemsOf(error);
  throw new AstroError(problems.map(describeProblem).join('\n'), problems[0]?.hint);
}
