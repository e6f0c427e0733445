import type { Diagnostic } from '../problems/diagnostic.ts';
import type { Commit } from '../run/swap.ts';
import type { Workspace } from '../run/workspace.ts';

/** What the cache keeps of a whole step, so that a run which skips it can say the same. */
export interface StepRecord<Summary> {
  summary: Summary;
  diagnostics: Diagnostic[];
}

export interface StagedStep<Summary> {
  summary: Summary;
  commits: Commit[];
}

/** Gives a workspace whose messages are also collected. */
export function recordMessages(outer: Workspace): [Workspace, Diagnostic[]] {
  const diagnostics: Diagnostic[] = [];
  const report: Workspace['report'] = (diagnostic) => {
    diagnostics.push(diagnostic);
    outer.report(diagnostic);
  };
  return [{ ...outer, report }, diagnostics];
}

export function skipStep<Summary>(
  { report }: Workspace,
  { summary, diagnostics }: StepRecord<Summary>,
): StagedStep<Summary> {
  diagnostics.forEach(report);
  return { summary, commits: [] };
}
