import { fieldKey } from '../../../readers/field-bag.ts';

/** System fields that a choice of fields seldom includes, as JSON and then CSV name them. */
const INCIDENTAL_FIELDS = new Set(
  [
    ['creator', 'subtasks', 'issuelinks', 'attachment', 'environment', 'votes', 'watches'],
    ['workratio', 'lastViewed', 'progress', 'worklog'],
    ['watchers', 'log work', 'project type', 'project lead'],
  ]
    .flat()
    .map(fieldKey),
);

const ENOUGH = 5;

/** A project can hide some of them, so an issue needs fewer when another in its reply has enough. */
const ENOUGH_BESIDE_FULL = 3;

/**
 * Whether an issue was exported with all its fields. Jira leaves out an empty security level, so
 * only then does the lack of one show that the issue has none.
 */
export function hasAllFields(names: string[], { isBesideFull = false } = {}): boolean {
  const found = new Set(names.map(fieldKey).filter((name) => INCIDENTAL_FIELDS.has(name)));
  return found.size >= (isBesideFull ? ENOUGH_BESIDE_FULL : ENOUGH);
}
