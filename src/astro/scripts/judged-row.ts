// A bug's row wherever a version is chosen: the verdict first, and the tracker's state beside it.
import type { BugSummary } from '../../addresses/api-data.ts';
import { paths } from '../../addresses/paths.ts';
import { detailsOf } from '../../addresses/row.ts';
import { COPY_REASONS, type Judged } from '../../versions/judge-all.ts';
import { sayOutlook } from '../../versions/outlook.ts';
import type { Timeline } from '../../versions/timeline.ts';
import { base, element } from './dom.ts';
import { bugRow } from './rows.ts';
import { verdictBadge } from './verdict-badge.ts';

function copiesOf({ copies }: Judged<BugSummary>): (Node | string)[] {
  return [...Map.groupBy(copies, ({ reason }) => reason)].flatMap(([reason, same]) => [
    ' The same bug as ',
    ...same.flatMap(({ bug }, index) => [
      index > 0 ? ', ' : '',
      element('a', { href: base + paths.bug(bug.id) }, bug.label),
      bug.fixedIn ? ` (fixed in ${bug.fixedIn.join(', ')})` : '',
    ]),
    `: ${COPY_REASONS[reason]}.`,
  ]);
}

/** `remark` is a sentence that comes before the row's own. */
export function judgedRow(
  row: Judged<BugSummary>,
  version: string,
  timeline: Timeline,
  remark = '',
): HTMLLIElement {
  const { bug, answer } = row;
  // The state has no colour here: a green "Fixed" would contradict a version that lacks the fix.
  const badges = element(
    'span',
    { className: 'badges' },
    verdictBadge(answer, version),
    element('span', { className: 'badge' }, bug.stateName),
  );
  const item = bugRow(bug, badges, detailsOf(bug, timeline.name));
  const sentences = `${remark} ${sayOutlook(bug.history, answer, version, timeline)}`.trim();
  if (sentences || row.copies.length > 0)
    item.append(element('p', { className: 'outlook' }, sentences, ...copiesOf(row)));
  return item;
}
