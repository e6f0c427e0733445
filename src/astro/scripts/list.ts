import { compareNames } from '../../text/order.ts';
import { plural } from '../../text/plural.ts';
import { paths } from '../../addresses/paths.ts';
import type { BugSummary, ProductBugs } from '../../addresses/api-data.ts';
import { Timeline } from '../../versions/timeline.ts';
import type { Answer } from '../../versions/answer.ts';
import { answerOf, objectionTo } from '../../versions/verdict.ts';
import { element, fetchJson, find, LOAD_FAILED, setParameter } from './dom.ts';
import { wirePicker } from './picker.ts';
import { growingList, summaryRow } from './rows.ts';
import { verdictBadge } from './verdict-badge.ts';

const ANSWERS: Record<Answer, string> = {
  affected: 'Affected',
  unknown: 'Unknown',
  fixed: 'Fixed',
  unaffected: 'Unaffected',
};

const ORDERS: Record<string, (a: BugSummary, b: BugSummary) => number> = {
  '': (a, b) => a.position - b.position,
  oldest: (a, b) => b.position - a.position,
  id: (a, b) => compareNames(a.id, b.id),
  title: (a, b) => compareNames(a.title, b.title),
  component: (a, b) => compareNames(a.components[0] ?? '\uffff', b.components[0] ?? '\uffff'),
};

const list = find('[data-list]');
const sorter = list.querySelector<HTMLSelectElement>('[data-sort]');
const { state, component, products = '', limit = '100' } = list.dataset;

let version = '';
let turn = 0;

function byVerdict(bugs: BugSummary[], line: ProductBugs): Node[] {
  const [{ product }, timeline] = [line, new Timeline(line.releases, line)];
  const groups = Map.groupBy(bugs, ({ history }) => answerOf(history, version, timeline));
  const objection = groups.size <= Number(groups.has('unknown')) && objectionTo(version, timeline);
  if (objection) return [element('p', { className: 'note', role: 'status' }, objection)];
  const answers = (Object.keys(ANSWERS) as Answer[]).filter(
    (answer) => answer !== 'unaffected' || groups.has(answer),
  );
  const rows = element('div');
  const tabs = answers.map((answer) => {
    const group = groups.get(answer) ?? [];
    const tab = element(
      'button',
      {},
      `${ANSWERS[answer]} `,
      element('small', {}, group.length.toLocaleString('en')),
    );
    tab.addEventListener('click', () => {
      for (const other of tabs) other.ariaPressed = String(other === tab);
      rows.replaceChildren(
        ...growingList(
          group,
          (bug) => summaryRow(bug, product, verdictBadge(answer, version)),
          Number(limit),
        ),
      );
    });
    return tab;
  });
  tabs[0]?.click();
  const summary = `Of ${plural(bugs.length, 'bug')}, ${(groups.get('affected')?.length ?? 0).toLocaleString('en')} known to affect ${version}.`;
  return [
    element('p', { className: 'note', role: 'status' }, summary),
    element('div', { className: 'tabs' }, ...tabs),
    rows,
  ];
}

async function wholeList(): Promise<Node[]> {
  const data = await Promise.all(
    products.split(' ').map((product) => fetchJson<ProductBugs>(paths.histories(product))),
  );
  const bugs = [...new Map(data.flatMap((each) => each.bugs).map((bug) => [bug.id, bug])).values()]
    .filter(
      (bug) =>
        (!state || bug.state === state) && (!component || bug.components.includes(component)),
    )
    .toSorted(ORDERS[sorter?.value ?? '']);
  const sole = data.length === 1 ? data[0] : undefined;
  if (version && sole) return byVerdict(bugs, sole);
  return growingList(bugs, (bug) => summaryRow(bug, sole?.product), Number(limit));
}

/** A page holds only part of its list, so another order or a version replaces it with all of the list. */
async function redraw(): Promise<void> {
  const ownTurn = ++turn;
  const isChanged = Boolean(version || sorter?.value);
  const nodes = isChanged ? await wholeList().catch(() => [LOAD_FAILED]) : [];
  if (ownTurn !== turn) return;
  const target = find('[data-narrowed]', list);
  target.replaceChildren(...nodes);
  target.hidden = !isChanged;
  find('[data-whole]', list).hidden = isChanged;
}

if (sorter) {
  sorter.value = new URLSearchParams(location.search).get('sort') ?? '';
  sorter.selectedIndex = Math.max(0, sorter.selectedIndex);
  sorter.addEventListener('input', () => {
    setParameter('sort', sorter.value);
    void redraw();
  });
  void redraw();
}

wirePicker((typed) => {
  version = typed;
  void redraw();
});
