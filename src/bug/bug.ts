import type { Bug, Evidence, Facts } from './schema.ts';

// Types alone, so that what runs in a browser does not load the schema.
export type { Bug, Evidence, Facts };

export function evidenceFor(
  bug: Pick<Bug, 'evidence'>,
  fact: Evidence['fact'],
  value?: string,
): Evidence | undefined {
  return bug.evidence?.find((item) => item.fact === fact && item.value === value);
}

const DEFECT_TYPE = /bug|defect|vulnerability|regression|security|crash|problem|incident/i;

/** A record that names no type came from a bug tracker, so it counts as a defect. */
export function isDefect(bug: Pick<Facts, 'type'>): boolean {
  return bug.type === undefined || DEFECT_TYPE.test(bug.type);
}
