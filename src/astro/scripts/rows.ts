import { paths } from '../../addresses/paths.ts';
import { type BugRow, detailsOf } from '../../addresses/row.ts';
import type { State } from '../../bug/state.ts';
import { base, element } from './dom.ts';
import { placeInAddress } from './place.ts';

export function stateBadge(state: State, name: string): HTMLElement {
  return element('span', { className: `badge ${state}` }, name);
}

/** A row like those of components/Rows.astro. */
export function bugRow(
  bug: Pick<BugRow, 'id' | 'title'>,
  badge: HTMLElement,
  details: string,
): HTMLLIElement {
  const link = element('a', { href: base + paths.bug(bug.id) }, bug.title);
  const row = element('li', {}, link, badge, element('small', {}, details));
  row.dataset.row = bug.id;
  return row;
}

export function summaryRow(bug: BugRow, within: string | undefined): HTMLLIElement {
  return bugRow(bug, stateBadge(bug.state, bug.stateName), detailsOf(bug, within));
}

export const counted = (label: string, count: number): [string, HTMLElement] => [
  `${label} `,
  element('small', {}, count.toLocaleString('en')),
];

/** Draws a long list a batch at a time, and at first as far as a batch past the reader's place. */
export function growingList<Item>(
  items: Item[],
  idOf: (item: Item) => string,
  rowOf: (item: Item) => HTMLElement,
  batch: number,
): Node[] {
  const list = element('ul', { className: 'rows' });
  const more = element('button');
  const grow = (count: number): void => {
    list.append(...items.slice(list.children.length, list.children.length + count).map(rowOf));
    more.hidden = list.children.length >= items.length;
    more.textContent = `Show more (${(items.length - list.children.length).toLocaleString('en')} left)`;
  };
  more.addEventListener('click', () => grow(batch));
  const place = placeInAddress();
  grow(items.findIndex((item) => idOf(item) === place) + 1 + batch);
  return items.length > batch ? [list, element('p', {}, more)] : [list];
}
