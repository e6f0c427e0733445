import { paths } from '../../addresses/paths.ts';
import type { ProductReleases } from '../../addresses/api-data.ts';
import { FACET_NAMES } from '../../search/facets.ts';
import { base, element, fetchJson, find, LOAD_FAILED } from './dom.ts';
import { holdLog } from './held-log.ts';
import { acceptLogs, showQuery } from './log-input.ts';
import { offerVersions, recallVersion, rememberVersion } from './my-version.ts';
import { type SearchResults, SearchSession, type SearchState } from '../../search/query/session.ts';
import { notePlace, type Place, returnTo } from './search-place.ts';
import { resultRow } from './search-rows.ts';
import { addressOf, stateInAddress } from './search-state.ts';

const PAGE = 10;
const PAUSE_MILLISECONDS = 80;

const session = new SearchSession(fetchJson);

const input = find<HTMLTextAreaElement>('[data-search-input]');
const filters = find<HTMLFormElement>('[data-filters]');
const fold = find<HTMLDetailsElement>('[data-filters-fold]');
const mine = find<HTMLInputElement>('[name=mine]', filters);
const keepsFixed = find<HTMLInputElement>('[name=fixed]', filters);
const list = find('[data-results]');
const more = find<HTMLButtonElement>('[data-more]');

let state = stateInAddress();
let shown: SearchResults | undefined;
/** Counts changes of state, so that a slow earlier query never replaces a later one. */
let turn = 0;

const rowsOf = (answer: SearchResults, start: number, count = PAGE): Promise<HTMLElement[]> =>
  Promise.all(
    answer.items.slice(start, start + count).map((hit) => resultRow(hit, answer, state.q)),
  );

/** Where all the results are of one product, a version can only be that product's. */
function impliedProduct({ counts }: SearchResults): string | undefined {
  const [only, second] = [...counts.product].filter(([, count]) => count > 0);
  return second ? undefined : only?.[0];
}

function showFilters(answer: SearchResults): void {
  const { counts, product, verdict } = answer;
  for (const name of FACET_NAMES) {
    const select = find<HTMLSelectElement>(`[name=${name}]`, filters);
    const values = [...counts[name]].filter(([value, count]) => count > 0 || value === state[name]);
    const options = values.map(([value, count]) =>
      element('option', { value }, `${value} (${count.toLocaleString('en')})`),
    );
    select.replaceChildren(element('option', { value: '' }, 'Any'), ...options);
    select.value = state[name] ?? '';
    select.parentElement?.toggleAttribute('hidden', counts[name].size < 2 && !state[name]);
  }
  const set = [...FACET_NAMES, 'mine' as const].filter((name) => state[name]).length;
  find('summary', fold).textContent = set > 0 ? `Filters (${set} set)` : 'Filters';
  mine.disabled = !product && !impliedProduct(answer);
  mine.placeholder = mine.disabled ? 'Choose a product' : '';
  if (document.activeElement !== mine) mine.value = verdict?.version ?? state.mine ?? '';
  keepsFixed.checked = Boolean(state.fixed);
  keepsFixed.parentElement?.toggleAttribute('hidden', !verdict);
}

async function update(pause = 0, place?: Place): Promise<void> {
  const ownTurn = ++turn;
  list.ariaBusy = 'true';
  if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
  if (ownTurn !== turn) return;
  const result = await session
    .results(state, recallVersion)
    .then(async (answer) => ({
      answer,
      rows: await rowsOf(answer, 0, Math.max(PAGE, place?.rows ?? 0)),
    }))
    .catch(() => undefined);
  if (ownTurn !== turn) return;

  shown = result?.answer;
  // A remembered version changes the results, so a shared address must have it.
  if (shown?.verdict && !state.mine) {
    state.mine = shown.verdict.version;
    history.replaceState(history.state, '', addressOf(state));
  }
  if (shown) showFilters(shown);
  const { pages = [], asText } = shown?.matches ?? {};
  find('[data-pages]').replaceChildren(
    ...pages.map(({ label, path }) => element('a', { href: base + path }, `Go to ${label}`)),
    asText
      ? element(
          'a',
          { href: addressOf({ ...state, q: asText }) },
          `Search for ${state.q.trim()} as text`,
        )
      : '',
  );
  find('[data-count]').textContent = shown?.summary ?? LOAD_FAILED;
  list.replaceChildren(...(result?.rows ?? []));
  more.hidden = list.children.length >= (shown?.items.length ?? 0);
  if (place) returnTo(place, list);
  list.ariaBusy = 'false';
}

/** A burst of typing is one step of the history, and each other change is one. */
let isTyping = false;

function change(changes: Partial<SearchState>, isTyped: boolean): void {
  state = { ...state, ...changes };
  if (!isTyping) notePlace(list);
  if (isTyped && isTyping) history.replaceState(null, '', addressOf(state));
  else history.pushState(null, '', addressOf(state));
  isTyping = isTyped;
  void update(isTyped ? PAUSE_MILLISECONDS : 0);
}

function adoptAddress(): void {
  state = stateInAddress();
  isTyping = false;
  const place: Place | undefined = history.state ?? undefined;
  history.replaceState(place, '', addressOf(state));
  showQuery(input, state.q);
  void update(0, place);
}

input.addEventListener('input', () => change({ q: input.value }, true));
acceptLogs(input, (log) => {
  holdLog(log);
  showQuery(input, log.text);
  change({ q: log.text }, false);
});
input.addEventListener('blur', () => (isTyping = false));
for (const form of [input.form, filters]) {
  form?.addEventListener('submit', (event) => {
    event.preventDefault();
    isTyping = false;
    if (!shown) void update();
  });
}
filters.addEventListener('input', ({ target }) => {
  if (target === mine && shown) {
    if (!shown.product) state.product = impliedProduct(shown);
    const product = shown.product ?? shown.index.manifest.products[state.product ?? ''];
    if (product) rememberVersion(product, mine.value.trim());
  }
  const { name, value } = target as HTMLInputElement;
  const chosen = target === keepsFixed ? keepsFixed.checked && 'shown' : value;
  change(
    { [name]: chosen || undefined, ...(name === 'product' && { mine: undefined }) },
    target === mine,
  );
});
mine.addEventListener('focus', async () => {
  if (shown?.product)
    offerVersions((await fetchJson<ProductReleases>(paths.timeline(shown.product))).releases);
});
list.addEventListener('click', () => notePlace(list));
more.addEventListener('click', async () => {
  const [answer, start] = [shown, list.children.length];
  const rows = answer ? await rowsOf(answer, start) : [];
  if (answer !== shown || start !== list.children.length) return;
  list.append(...rows);
  rows[0]?.querySelector('a')?.focus();
  more.hidden = list.children.length >= (answer?.items.length ?? 0);
});

addEventListener('keydown', (event) => {
  const stops = [input, ...list.querySelectorAll<HTMLElement>('a[data-result]')];
  const position = stops.indexOf(event.target as HTMLElement);
  const isInsideText = position === 0 && input.value.includes('\n', input.selectionEnd);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const next = event.key === 'Escape' ? input : step && stops[position + step];
  if (position < 0 || isInsideText || !next) return;
  event.preventDefault();
  next.focus();
});

// The fragment holds the search, so following this link would erase it.
find('.skip').addEventListener('click', (event) => {
  event.preventDefault();
  input.focus();
});
addEventListener('popstate', adoptAddress);
adoptAddress();
input.focus({ preventScroll: true });

// On a phone the filters would push the results off the screen.
const narrow = matchMedia('(width < 40rem)');
fold.open = !narrow.matches;
narrow.addEventListener('change', () => (fold.open = !narrow.matches));
