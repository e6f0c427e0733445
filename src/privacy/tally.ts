import type { Diagnostic } from '../problems/diagnostic.ts';
import { plural } from '../text/plural.ts';
import type { RestrictionReason } from '../bug/record.ts';
import type { MaskCounts } from './masking/masker.ts';

type WithheldKind =
  | `${RestrictionReason} bug`
  | 'private comment'
  | 'private attachment'
  | 'copied passage'
  | 'unmarked comment'
  | 'orphaned comment'
  | 'tracker address';

type WithheldCounts = Partial<Record<WithheldKind, number>>;

/** What the privacy gate kept back of one bug. It holds counts, and never the text itself. */
export interface Tally {
  withheld?: WithheldCounts;
  masked?: MaskCounts;
}

type Counts = Partial<Record<string, number>>;

function combine(
  all: (Counts | undefined)[],
  add: (a: number, b: number) => number,
): Counts | undefined {
  const combined: Counts = {};
  for (const [kind, count] of all.flatMap((counts) => Object.entries(counts ?? {}))) {
    if (count) combined[kind] = add(combined[kind] ?? 0, count);
  }
  return Object.keys(combined).length > 0 ? combined : undefined;
}

function combineTallies(tallies: Tally[], add: (a: number, b: number) => number): Tally {
  return {
    withheld: combine(
      tallies.map(({ withheld }) => withheld),
      add,
    ),
    masked: combine(
      tallies.map(({ masked }) => masked),
      add,
    ),
  };
}

/** Takes the highest counts and not the sum, since exports of one bug repeat the same comments. */
export const tallyOfBug = (records: Tally[]): Tally => combineTallies(records, Math.max);

export const totalOf = (bugs: Tally[]): Tally => combineTallies(bugs, (a, b) => a + b);

const EXPLANATIONS: Record<WithheldKind, [noun: string, reason: string, hint?: string]> = {
  'restricted bug': ['bug', 'restricted to a group or a security level'],
  'embargoed bug': ['bug', 'under embargo'],
  'not permitted bug': ['bug', 'that the tracker refused to show'],
  'private comment': ['comment', 'marked private, hidden or tagged as spam'],
  'private attachment': ['attachment', 'marked private, or shown in a withheld comment'],
  'copied passage': ['passage', 'copied from a withheld bug or comment'],
  'unmarked comment': [
    'comment',
    'from CSV or a service desk, where the export does not mark the restricted ones',
    'Use `bugbook sync` or, in place of CSV, JSON or XML. If none of them is restricted, pass --public or set `public: true` on the source.',
  ],
  'orphaned comment': [
    'comment',
    "without their bug's record, which would say whether it is public",
    'Import the REST record of the bug together with its comments.',
  ],
  'tracker address': [
    'link',
    'to a tracker on an internal host',
    'To link to it, list its host name under `masking.keep` in content/site.yaml.',
  ],
};

export function noticesOf({ withheld = {}, masked }: Tally, reportFile: string): Diagnostic[] {
  const notices = Object.entries(EXPLANATIONS).flatMap(
    ([kind, [noun, reason, hint]]): Diagnostic[] => {
      const count = withheld[kind as WithheldKind];
      return count
        ? [{ severity: 'notice', message: `Withheld ${plural(count, noun)} ${reason}.`, hint }]
        : [];
    },
  );
  const rules = Object.entries(masked ?? {}).map(
    ([rule, count]) => `${rule} ${count.toLocaleString('en')}`,
  );
  if (rules.length === 0) return notices;
  return [
    ...notices,
    {
      severity: 'notice',
      message: `Masked: ${rules.toSorted().join(', ')}.`,
      hint: `${reportFile} lists the bugs.`,
    },
  ];
}
