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
  component?: string;
  state?: State;
  /** The lists that divide this one's bugs by state, after the one that has them all. */
  tabs: BugList[];
}

function withStates(all: Omit<BugList, 'tabs'>): BugList[] {
  const tabs: BugList[] = [];
  const byState = Map.groupBy(all.entries, ({ bug }) => bug.state);
  tabs.push({ ...all, tabs });
  for (const state of STATES) {
    const entries = byState.get(state);
    const title = state === 'unknown' ? 'Bugs of unknown state' : `${STATE_NAMES[state]} bugs`;
    if (entries)
      tabs.push({
        ...all,
        path: paths.state(state, all.product?.slug),
        title,
        entries,
        state,
        tabs,
      });
  }
  return tabs;
}

export function listsOf({ entries, lines }: Catalog): BugList[] {
  return [
    ...withStates({ path: 'bugs/', title: 'All bugs', entries }),
    ...lines.flatMap((product) => [
      ...withStates({
        path: paths.productBugs(product.slug),
        title: 'All bugs',
        entries: product.entries,
        product,
      }),
      ...product.components.map(({ name, slug, entries: own }) => ({
        path: paths.component(product.slug, slug),
        title: name,
        entries: own,
        product,
        component: name,
        tabs: [],
      })),
    ]),
  ];
}
