import { plural } from '../model/name.ts';
import { paths } from '../model/paths.ts';
import type { ProductBugs } from '../model/product-data.ts';
import { Timeline } from '../model/timeline.ts';
import { type Answer, verdictOf } from '../model/verdict.ts';
import { element, fetchJson, find, LOAD_FAILED } from './dom.ts';
import { growingList, summaryRow, verdictBadge } from './rows.ts';

const ANSWERS: Record<Answer, string> = {
  affected: 'Affected',
  unknown: 'Unknown',
  fixed: 'Fixed',
};

async function narrowed(list: HTMLElement, product: string, version: string): Promise<Node[]> {
  const { releases, bugs } = await fetchJson<ProductBugs>(paths.histories(product));
  const { state, component, limit = '100' } = list.dataset;
  const timeline = new Timeline(releases);
  const members = bugs.filter(
    (bug) => (!state || bug.state === state) && (!component || bug.components.includes(component)),
  );
  const byAnswer = Map.groupBy(
    members,
    ({ history }) => verdictOf(history, version, timeline).answer,
  );

  const rows = element('div');
  const tabs = (Object.keys(ANSWERS) as Answer[]).map((answer) => {
    const group = byAnswer.get(answer) ?? [];
    const tab = element(
      'button',
      { ariaPressed: 'false' },
      `${ANSWERS[answer]} `,
      element('small', {}, group.length.toLocaleString('en')),
    );
    tab.addEventListener('click', () => {
      for (const other of tabs) other.ariaPressed = String(other === tab);
      rows.replaceChildren(
        ...growingList(
          group,
          (bug) => summaryRow(bug, verdictBadge(answer, version)),
          Number(limit),
        ),
      );
    });
    return tab;
  });
  tabs[0]?.click();
  const summary = `Of ${plural(members.length, 'bug')}, ${(byAnswer.get('affected')?.length ?? 0).toLocaleString('en')} known to affect ${version}.`;
  return [
    element('p', { className: 'note', role: 'status' }, summary),
    element('div', { className: 'tabs' }, ...tabs),
    rows,
  ];
}

/** Replaces one page of a list with all of its bugs that affect a version, or restores it. */
export async function narrowList(
  product: string,
  version: string,
  isCurrent: () => boolean,
): Promise<void> {
  const list = find('[data-list]');
  const nodes = version ? await narrowed(list, product, version).catch(() => [LOAD_FAILED]) : [];
  if (!isCurrent()) return;
  const target = find('[data-narrowed]', list);
  target.replaceChildren(...nodes);
  target.hidden = !version;
  find('[data-whole]', list).hidden = Boolean(version);
}
