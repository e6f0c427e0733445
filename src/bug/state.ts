export const STATES = ['open', 'fixed', 'duplicate', 'closed', 'unknown'] as const;

export type State = (typeof STATES)[number];

// Spellings are compared with everything but their letters removed.
const OUTCOMES: [State, RegExp][] = [
  ['duplicate', /^duplicated?$/],
  [
    'fixed',
    /^(fixed|done|(done)?errata|(current|next)release|rawhide|completed?|implemented|delivered|released|shipped|codefix|patchapplied)$/,
  ],
  [
    'closed',
    /^(wont|willnot|cant|cannot|couldnot|unable|not(?!set)|noplans|invalid|incomplete|insufficient|worksforme|works?(as|for)|asdesigned|bydesign|eol|expired|inactive|obsolete|outofdate|outdated|deferred|later|remind|hold|rejected|declined|abandoned|cancell?ed|autoclosed|timedout|stale|needs?(more)?info|moved|migrated|upstream|workaround|informationprovided|answered|explained|support)/,
  ],
];

const FINISHED_STATUS = /^(closed|resolved)$/;
const OPEN_STATUS =
  /^(new|open|reopened|unconfirmed|confirmed|assigned|accepted|todo|backlog|triage|.*inprogress|indevelopment|.*review|post|modified|ondev|onqa|inqa|testing|releasepending|needinfo|patchavailable|blocked|waiting.*|selectedfordevelopment|refinement|planning)$/;

const lettersOf = (text: string): string => text.toLowerCase().replaceAll(/[^a-z]/g, '');

const outcomeOf = (name: string): State | undefined =>
  OUTCOMES.find(([, spelling]) => spelling.test(lettersOf(name)))?.[0];

interface Workflow {
  status?: string | null;
  resolution?: string | null;
  /** Whether the tracker itself counts the status as open, where it says. */
  isOpen?: boolean;
}

/** A finished bug whose outcome is not stated, or not understood, is `unknown`. */
export function stateOf({ status, resolution, isOpen }: Workflow): State {
  const name = lettersOf(status ?? '');
  // Jira can keep a resolution after reopening, so an open status outranks it.
  if (isOpen ?? OPEN_STATUS.test(name)) return FINISHED_STATUS.test(name) ? 'unknown' : 'open';
  // As a status, `Resolved` says only that the work has ended.
  return resolution?.toLowerCase() === 'resolved'
    ? 'fixed'
    : (outcomeOf(resolution ?? name) ?? 'unknown');
}

export const STATE_NAMES: Record<State, string> = {
  open: 'Open',
  fixed: 'Fixed',
  duplicate: 'Duplicate',
  closed: 'Closed',
  unknown: 'State unknown',
};
