import { slugOf } from '../../text/slug.ts';
import { paths } from '../../addresses/paths.ts';
import type { KnownIssueTexts, ProductBugs } from '../../addresses/api-data.ts';
import { Timeline } from '../../versions/timeline.ts';
import { objectionToUpgrade, planUpgrade, type Upgrade } from '../../versions/upgrade.ts';
import { objectionTo } from '../../versions/verdict.ts';
import { isPrerelease, typedVersion } from '../../versions/version.ts';
import { element, fetchJson, find, LOAD_FAILED, setParameter } from './dom.ts';
import { offerVersions, recallVersion } from './my-version.ts';
import { keepPlace } from './place.ts';
import { drawPlan, summarisePlan } from './plan-view.ts';

type Comparison = [summary: (Node | string)[], ...sections: Node[]];

function compare(line: ProductBugs, texts: KnownIssueTexts, typed: Upgrade): Comparison {
  const timeline = new Timeline(line.releases, line);
  const [from, to] = [timeline.read(typed.from), timeline.read(typed.to)];
  const unread = from ? typed.to : typed.from;
  if (!from || !to)
    return [
      [(unread && objectionTo(unread, timeline)) || `Choose two versions of ${line.product}.`],
    ];
  const objection = objectionToUpgrade({ from, to }, timeline);
  if (objection) return [[objection]];

  const plan = planUpgrade(line.bugs, { from, to }, timeline);
  const warnings = plan.warnings.map((text) =>
    element('strong', { className: 'warning' }, `${text} `),
  );
  return [
    [...warnings, summarisePlan(plan, { from, to })],
    ...drawPlan(plan, { from, to, timeline, texts }),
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
    const [data, texts] = await Promise.all([
      fetchJson<ProductBugs>(paths.histories(product.value)),
      fetchJson<KnownIssueTexts>(paths.knownIssues(product.value)),
    ]).catch(() => []);
    if (ownTurn !== turn) return;
    if (data && fillsBlanks) {
      offerVersions(data.releases);
      const fit = data.releases.filter(
        ({ version, isUnfit }) => !isUnfit && !isPrerelease(version),
      );
      from.value ||= recallVersion(product.value) || (fit.at(-2)?.version ?? '');
      to.value ||= fit.at(-1)?.version ?? '';
    }
    const versions = { from: typedVersion(from.value), to: typedVersion(to.value) };
    for (const [name, value] of Object.entries({ product: product.value, ...versions }))
      setParameter(name, value);
    const [summary, ...sections]: Comparison =
      data && texts ? compare(data, texts, versions) : [[LOAD_FAILED]];
    find('[data-summary]').replaceChildren(...summary);
    find('[data-comparison]').replaceChildren(...sections);
  }

  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', ({ target }) => {
    if (target === product) from.value = to.value = '';
    // The folds and the place in the address were those of another plan.
    history.replaceState(null, '', location.pathname);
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
  void update(true).then(keepPlace);
}

const form = document.querySelector<HTMLFormElement>('[data-compare]');
if (form) start(form);
