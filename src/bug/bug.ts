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

type Typed = Pick<Facts, 'type' | 'releaseNoteType'>;

export const isSecurityFix = ({ type, releaseNoteType }: Typed): boolean =>
  /\bCVE\b|security|vulnerab/i.test(`${releaseNoteType} ${type}`);

/** Whether a release counts it among its features, and not among its fixes. */
export function isFeature(bug: Typed): boolean {
  const isEnhancement = /enhancement|feature|preview/i.test(bug.releaseNoteType ?? '');
  return (isEnhancement || !isDefect(bug)) && !isSecurityFix(bug);
}

/** The changes that the tracker records as the fix, without those that the thread only names. */
export function recordedChanges(bug: Bug): string[] {
  return (bug.changes ?? []).filter((url) => !evidenceFor(bug, 'changes', url));
}
