import { byComponent } from '../../bug/components.ts';
import { plural } from '../../text/plural.ts';
import { slugOf } from '../../text/slug.ts';
import { paths } from '../../addresses/paths.ts';
import type { BugSummary, ProductBugs } from '../../addresses/api-data.ts';
import { Timeline } from '../../versions/timeline.ts';
import { effectOfUpgrade, type UpgradeEffect } from '../../versions/upgrade.ts';
import { objectionTo } from '../../versions/verdict.ts';
import { typedVersion } from '../../versions/version.ts';
import { element, fetchJson, find, LOAD_FAILED } from './dom.ts';
import { offerVersions, recallVersion } from './my-version.ts';
import { growingList, summaryRow } from './rows.ts';

const EFFECTS: Record<UpgradeEffect, string> = {
  fixed: 'Fixed by the upgrade',
  new: 'Newly known',
  remains: 'Still open',
  unproven: 'Not known after the upgrade',
};

/** Longer sections start with their components folded. */
const MAX_UNFOLDED = 40;

const counted = (label: string, { length }: BugSummary[]): [string, HTMLElement] => [
  `${label} `,
  element('small', {}, length.toLocaleString('en')),
];

function section(effect: UpgradeEffect, bugs: BugSummary[], product: string): HTMLElement {
  const groups = byComponent(bugs, ({ components }) => components).map(([component, members]) =>
    element(
      'details',
      { className: 'group', open: bugs.length <= MAX_UNFOLDED },
      element('summary', {}, ...counted(component, members)),
      ...growingList(members, (bug) => summaryRow(bug, product), 50),
    ),
  );
  return element(
    'section',
    { id: effect },
    element('h2', {}, ...counted(EFFECTS[effect], bugs)),
    ...groups,
    bugs.length === 0 && element('p', { className: 'note' }, 'None known.'),
  );
}

/** A duplicate that answers through its original would count the same bug twice. */
const isCopy = ({ state, history }: BugSummary): boolean =>
  state === 'duplicate' && [...history.fixes, ...history.sightings].some(({ via }) => via);

function comparison(
  line: ProductBugs,
  typed: { from: string; to: string },
): [summary: string, ...sections: Node[]] {
  const [{ product, bugs }, timeline] = [line, new Timeline(line.releases, line)];
  const [from, to] = [timeline.read(typed.from), timeline.read(typed.to)];
  const unread = from ? typed.to : typed.from;
  if (!from || !to)
    return [(unread && objectionTo(unread, timeline)) || `Choose two versions of ${product}.`];
  if (timeline.compare(from, to) >= 0)
    return [`${to} does not come after ${from}. Choose a later version to upgrade to.`];

  const byEffect = Map.groupBy(
    bugs.filter((bug) => !isCopy(bug)),
    ({ history }) => effectOfUpgrade(history, from, to, timeline),
  );
  const of = (effect: UpgradeEffect): BugSummary[] => byEffect.get(effect) ?? [];
  const unlisted = timeline.release(to) ? '' : ` ${to} is not a release that this site knows of.`;
  const { length: unproven } = of('unproven');
  const doubt =
    unproven > 0
      ? ` For ${plural(unproven, 'bug')} of ${from}, nothing shows whether ${to} has a fix.`
      : '';
  const effects = (Object.keys(EFFECTS) as UpgradeEffect[]).filter(
    (effect) => effect !== 'unproven' || unproven > 0,
  );
  const jumps = effects.map((effect) =>
    element('a', { href: `#${effect}` }, ...counted(EFFECTS[effect], of(effect))),
  );
  return [
    `Upgrading from ${from} to ${to} brings ${plural(of('fixed').length, 'known fix', 'known fixes')} and ${plural(of('new').length, 'newly known bug')}. ${plural(of('remains').length, 'bug is', 'bugs are')} known to stay open.${doubt}${unlisted}`,
    element('nav', { className: 'tabs', ariaLabel: 'Parts of the comparison' }, ...jumps),
    ...effects.map((effect) => section(effect, of(effect), product)),
  ];
}

function start(form: HTMLFormElement): void {
  const product = find<HTMLSelectElement>('[name=product]', form);
  const [from, to] = [
    find<HTMLInputElement>('[name=from]', form),
    find<HTMLInputElement>('[name=to]', form),
  ];
  let turn = 0;

  async function update(fillsBlanks: boolean): Promise<void> {
    const ownTurn = ++turn;
    const data = await fetchJson<ProductBugs>(paths.histories(product.value)).catch(
      () => undefined,
    );
    if (ownTurn !== turn) return;
    if (data && fillsBlanks) {
      offerVersions(data.releases);
      from.value ||= recallVersion(product.value) || (data.releases.at(-2)?.version ?? '');
      to.value ||= data.releases.at(-1)?.version ?? '';
    }
    const versions = { from: typedVersion(from.value), to: typedVersion(to.value) };
    history.replaceState(
      null,
      '',
      `?${new URLSearchParams({ product: product.value, ...versions })}`,
    );
    const [summary, ...sections] = data ? comparison(data, versions) : [LOAD_FAILED];
    find('[data-summary]').textContent = summary;
    find('[data-comparison]').replaceChildren(...sections);
  }

  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', ({ target }) => {
    if (target === product) from.value = to.value = '';
    void update(target === product);
  });

  const query = new URLSearchParams(location.search);
  const wanted = query.get('product');
  const option = [...product.options].find(
    ({ value, text }) => value === wanted || text === wanted || value === slugOf(wanted ?? ''),
  );
  if (wanted && !option) {
    find('[data-summary]').textContent =
      `This site has no versions of “${wanted}”. Choose a product.`;
    product.selectedIndex = -1;
    return;
  }
  if (option) option.selected = true;
  [from.value, to.value] = [query.get('from') ?? '', query.get('to') ?? ''];
  void update(true);
}

const form = document.querySelector<HTMLFormElement>('[data-compare]');
if (form) start(form);
