import type { Diagnostic } from '../model/diagnostic.ts';
import { plural } from '../model/name.ts';
import type { RestrictionReason } from '../model/record.ts';

export type WithheldKind =
  | `${RestrictionReason} bug`
  | 'private comment'
  | 'private attachment'
  | 'unmarked comment'
  | 'orphaned comment';

const EXPLANATIONS: Record<WithheldKind, [noun: string, reason: string, hint?: string]> = {
  'restricted bug': ['bug', 'restricted to a group or a security level'],
  'embargoed bug': ['bug', 'under embargo'],
  'not permitted bug': ['bug', 'that the tracker refused to show'],
  'private comment': ['comment', 'marked private'],
  'private attachment': ['attachment', 'marked private, or shown in a withheld comment'],
  'unmarked comment': [
    'comment',
    'from CSV, which does not mark the restricted ones',
    'Use a JSON or XML export or, if none of them is restricted, set `public: true` on the source.',
  ],
  'orphaned comment': [
    'comment',
    "without their bug's record, which would say whether it is public",
    'Import the REST record of the bug together with its comments.',
  ],
};

export interface BugTally {
  withheld?: Partial<Record<WithheldKind, number>>;
  /** Of a withheld bug, so that the writer of a release's notes learns of it. */
  product?: string;
  fixedIn?: string[];
}

/** Counts what the privacy gate kept back, by bug. It never holds the text itself. */
export class Tally {
  readonly bugs = new Map<string, BugTally>();

  of(id: string): BugTally {
    const tally = this.bugs.get(id) ?? {};
    this.bugs.set(id, tally);
    return tally;
  }

  withhold(id: string, kind: WithheldKind, count = 1): void {
    if (count === 0) return;
    const counts = (this.of(id).withheld ??= {});
    // Several exports of one bug hold the same comments.
    counts[kind] = Math.max(counts[kind] ?? 0, count);
  }

  totals(): Partial<Record<WithheldKind, number>> {
    const totals: Partial<Record<WithheldKind, number>> = {};
    for (const { withheld: counts = {} } of this.bugs.values()) {
      for (const [kind, count] of Object.entries(counts) as [WithheldKind, number][])
        totals[kind] = (totals[kind] ?? 0) + count;
    }
    return totals;
  }

  notices(): Diagnostic[] {
    const totals = this.totals();
    return Object.entries(EXPLANATIONS).flatMap(([kind, [noun, reason, hint]]): Diagnostic[] => {
      const count = totals[kind as WithheldKind];
      return count
        ? [{ severity: 'notice', message: `Withheld ${plural(count, noun)} ${reason}.`, hint }]
        : [];
    });
  }
}
