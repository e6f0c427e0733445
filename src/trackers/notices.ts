// Text moves between trackers, so every tracker's notices are looked for in every bug.
import type { Reference } from '../bug/reference.ts';
import { anyOf } from '../text/patterns.ts';
import { TRACKERS } from './table.ts';
import type { NoticeKind } from './tracker.ts';

const anyNotice = (kind: NoticeKind): RegExp =>
  anyOf(TRACKERS.flatMap(({ notices }) => notices?.[kind] ?? []));

/** Sentences that trackers and their release tooling write themselves. */
export const NOTICES: Record<NoticeKind, RegExp> = {
  closedByAdvisory: anyNotice('closedByAdvisory'),
  duplicateOf: anyNotice('duplicateOf'),
  duplicatedBy: anyNotice('duplicatedBy'),
  cloneBanner: anyNotice('cloneBanner'),
  copiedComment: anyNotice('copiedComment'),
  reply: anyNotice('reply'),
  attachment: anyNotice('attachment'),
};

export const TEMPLATE_LABELS = anyOf(
  TRACKERS.flatMap(({ templateLabel }) => templateLabel ?? []),
  'g',
);

/** The bug that the text's first notice of this kind names. */
export function referenceInNotice(kind: NoticeKind, text: string): Reference | undefined {
  for (const { name, notices } of TRACKERS) {
    const key = notices?.[kind]?.exec(text)?.[1];
    if (key) return { tracker: name, key };
  }
  return undefined;
}
