import { compareNames } from '../../text/order.ts';
import { plural } from '../../text/plural.ts';
import { paths } from '../../addresses/paths.ts';
import type { BugSummary, ProductBugs } from '../../addresses/api-data.ts';
import type { BugRow } from '../../addresses/row.ts';
import { Timeline } from '../../versions/timeline.ts';
import type { Answer } from '../../versions/answer.ts';
import { objectionTo } from '../../versions/verdict.ts';
import { judgeAll } from '../../versions/judge-all.ts';
import { element, fetchJson, find, LOAD_FAILED, setParameter } from './dom.ts';
import { wirePicker } from './picker.ts';
import { keepPlace } from './place.ts';
import { counted, growingList, summaryRow } from './rows.ts';
import { judgedRow } from './judged-row.ts';

const ANSWERS: Record<Answer, string> = {
  affected: 'Affected',
  unknown: 'Unknown',
  fixed: 'Fixed',
  unaffected: 'Unaffected',
};

/** Without one of these, the latest activity is first or, for `oldest`, last. */
const ORDERS: Record<string, (a: BugRow, b: BugRow) => number> = {
  id: (a, b) => compareNames(a.id, b.id),
  title: (a, b) => compareNames(a.title, b.title),
  component: (a, b) => compareNames(a.components[0] ?? '\uffff', b.components[0] ?? '\uffff'),
};

const list = find('[data-list]');
const sorter = list.querySelector<HTMLSelectElement>('[data-sort]');
const { state, component, product, limit = '100' } = list.dataset;

let version = '';
let turn = 0;
let isDrawn = false;

/** The tabs of the states lead to other lists, which should open with the same choices. */
function carryChoices(): void {
  const query = new URLSearchParams(location.search);
  query.delete('at');
  for (const link of document.querySelectorAll<HTMLAnchorElement>('[data-same-choices] a'))
    link.search = String(query);
}

function byVerdict(bugs: BugSummary[], line: ProductBugs): Node[] {
  const timeline = new Timeline(line.releases, line);
  const judged = judgeAll(bugs, version, timeline);
  const groups = Map.groupBy(judged, ({ answer }) => answer);
  const objection = groups.size <= Number(groups.has('unknown')) && objectionTo(version, timeline);
  if (objection) return [element('p', { className: 'note', role: 'status' }, objection)];
  const answers = (Object.keys(ANSWERS) as Answer[]).filter(
    (answer) => answer !== 'unaffected' || groups.has(answer),
  );
  const count = (answer: Answer): number => groups.get(answer)?.length ?? 0;
  const rows = element('div');
  const tabs = answers.map((answer) => {
    const tab = element('button', { value: answer }, ...counted(ANSWERS[answer], count(answer)));
    tab.addEventListener('click', () => {
      setParameter('verdict', answer === 'affected' ? '' : answer);
      carryChoices();
      show(answer);
    });
    return tab;
  });
  function show(answer: Answer): void {
    for (const tab of tabs) tab.ariaPressed = String(tab.value === answer);
    rows.replaceChildren(
      ...growingList(
        groups.get(answer) ?? [],
        ({ bug }) => bug.id,
        (row) => judgedRow(row, version, timeline),
        Number(limit),
      ),
    );
  }
  const chosen = new URLSearchParams(location.search).get('verdict');
  show(answers.find((answer) => answer === chosen) ?? 'affected');

  const copies = bugs.length - judged.length;
  const summary = [
    `Of ${plural(judged.length, 'bug')}, ${count('affected').toLocaleString('en')} known to affect ${version}.`,
    copies > 0 && `${plural(copies, 'more is a copy', 'more are copies')}, counted once.`,
  ];
  return [
    element('p', { className: 'note', role: 'status' }, summary.filter(Boolean).join(' ')),
    element('div', { className: 'tabs' }, ...tabs),
    rows,
  ];
}

/** An empty name stands for the bugs that have no component. */
const isInComponent = ({ components }: BugRow): boolean =>
  component === undefined || (component ? components.includes(component) : components.length === 0);

function arranged<Row extends BugRow>(all: Row[]): Row[] {
  const bugs = all.filter((bug) => (!state || bug.state === state) && isInComponent(bug));
  const order = ORDERS[sorter?.value ?? ''];
  if (order) return bugs.toSorted(order);
  return sorter?.value === 'oldest' ? bugs.toReversed() : bugs;
}

async function wholeList(): Promise<Node[]> {
  const sole = product ? await fetchJson<ProductBugs>(paths.histories(product)) : undefined;
  if (version && sole) return byVerdict(arranged(sole.bugs), sole);
  const bugs = arranged(sole?.bugs ?? (await fetchJson<BugRow[]>(paths.rows)));
  return growingList(
    bugs,
    ({ id }) => id,
    (bug) => summaryRow(bug, sole?.product),
    Number(limit),
  );
}

/** A page holds only part of its list, so another order or a version replaces it with all of the list. */
async function redraw(): Promise<void> {
  const ownTurn = ++turn;
  carryChoices();
  const isChanged = Boolean(version || sorter?.value);
  const nodes = await (isChanged ? wholeList().catch(() => [LOAD_FAILED]) : []);
  if (ownTurn !== turn) return;
  const target = find('[data-narrowed]', list);
  target.replaceChildren(...nodes);
  target.hidden = !isChanged;
  find('[data-whole]', list).hidden = isChanged;
  // Only the first drawing moves the window, and only on a page that is the list.
  if (!isDrawn && sorter) keepPlace();
  isDrawn = true;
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
