import { paths } from '../addresses/paths.ts';
import { type State, STATE_NAMES, STATES } from '../bug/state.ts';
import type { Catalog } from './catalog.ts';
import type { Entry } from './entry.ts';
import type { Product } from './products.ts';

export const PAGE_SIZE = 100;

export interface BugList {
  path: string;
  title: string;
  entries: Entry[];
  product?: Product;
  /** Empty for the list of the bugs that have none. */
  component?: string;
  state?: State;
  /** The lists that divide this one's bugs by state, after the one that has them all. */
  tabs: BugList[];
}

/** A list, and one for each state among its bugs, whose addresses are below `folder`. */
function withStates(all: Omit<BugList, 'tabs'>, folder: string): BugList[] {
  const tabs: BugList[] = [];
  const byState = Map.groupBy(all.entries, ({ bug }) => bug.state);
  tabs.push({ ...all, tabs });
  for (const state of STATES) {
    const entries = byState.get(state);
    const name = state === 'unknown' ? 'Bugs of unknown state' : `${STATE_NAMES[state]} bugs`;
    const title = all.component === undefined ? name : `${all.title}: ${name.toLowerCase()}`;
    if (entries)
      tabs.push({ ...all, path: folder + paths.state(state), title, entries, state, tabs });
  }
  return tabs;
}

/** The bugs that no component's list shows, though they may well be that component's. */
export function withoutComponent({ entries }: Product): Entry[] {
  return entries.filter(({ bug }) => !bug.components?.length);
}

function componentLists(product: Product): BugList[] {
  const lists = product.components.map(({ name, slug, entries }) => ({
    path: paths.component(product.slug, slug),
    title: name,
    entries,
    component: name,
  }));
  const entries = withoutComponent(product);
  const path = paths.noComponent(product.slug);
  if (lists.length > 0 && entries.length > 0)
    lists.push({ path, title: 'Bugs with no component', entries, component: '' });
  return lists.flatMap((list) => withStates({ ...list, product }, list.path));
}

export function listsOf({ entries, lines }: Catalog): BugList[] {
  return [
    ...withStates({ path: 'bugs/', title: 'All bugs', entries }, ''),
    ...lines.flatMap((product) => [
      ...withStates(
        {
          path: paths.productBugs(product.slug),
          title: 'All bugs',
          entries: product.entries,
          product,
        },
        paths.product(product.slug),
      ),
      ...componentLists(product),
    ]),
  ];
}
