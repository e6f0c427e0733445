import { paths } from '../../addresses/paths.ts';
import { type BugRow, detailsOf } from '../../addresses/row.ts';
import type { State } from '../../bug/state.ts';
import { base, element } from './dom.ts';

export function stateBadge(state: State, name: string): HTMLElement {
  return element('span', { className: `badge ${state}` }, name);
}

/** A row like those of components/BugRows.astro. */
export function bugRow(
  bug: Pick<BugRow, 'id' | 'title'>,
  badge: HTMLElement,
  details: string,
): HTMLLIElement {
  const link = element('a', { href: base + paths.bug(bug.id) }, bug.title);
  return element('li', {}, link, badge, element('small', {}, details));
}

export function summaryRow(
  bug: BugRow,
  within: string | undefined,
  badge: HTMLElement = stateBadge(bug.state, bug.stateName),
): HTMLLIElement {
  return bugRow(bug, badge, detailsOf(bug, within));
}

/** Draws a long list a batch at a time. */
export function growingList<Item>(
  items: Item[],
  rowOf: (item: Item) => HTMLElement,
  batch: number,
): Node[] {
  const list = element('ul', { className: 'rows' });
  const more = element('button');
  const grow = (): void => {
    list.append(...items.slice(list.children.length, list.children.length + batch).map(rowOf));
    more.hidden = list.children.length >= items.length;
    more.textContent = `Show more (${(items.length - list.children.length).toLocaleString('en')} left)`;
  };
  more.addEventListener('click', grow);
  grow();
  return [list, element('p', {}, more)];
}
