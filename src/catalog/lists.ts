import { paths } from '../addresses/paths.ts';
import { type ShownRow, shownRow } from '../addresses/row.ts';
import { memoisedByIdentity } from '../text/memo.ts';
import { type State, STATE_NAMES, STATES } from '../bug/state.ts';
import type { Catalog } from './catalog.ts';
import { type Entry, rowOf } from './entry.ts';
import { exampleVersionOf, type Product, soleProductOf } from './products.ts';

const PAGE_SIZE = 100;

interface BugList {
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
const withoutComponent = memoisedByIdentity(({ entries }: Product): Entry[] =>
  entries.filter(({ bug }) => !bug.components?.length),
);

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

function listsOf({ entries, lines }: Catalog): BugList[] {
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

/** All that one page of a list shows, as plain data: while this stays the same, so does the page. */
export interface ListView extends Pick<BugList, 'path' | 'title' | 'component' | 'state'> {
  number: number;
  pages: number;
  total: number;
  rows: ShownRow[];
  tabs: { path: string; state?: State; total: number }[];
  /** The product that the list belongs to, and how many of its bugs no component's list shows. */
  owner?: { name: string; slug: string; withoutComponent: number };
  /** The product that all the rows are about. It has an `example` if it has versions. */
  product?: { name: string; slug: string; example?: string };
}

const rowFor = memoisedByIdentity(rowOf);

function viewOf({ products }: Catalog, list: BugList, number: number, pages: number): ListView {
  const { path, title, component, state, entries, product: owner } = list;
  const product = owner ?? soleProductOf(products);
  return {
    path,
    title,
    component,
    state,
    number,
    pages,
    total: entries.length,
    rows: entries
      .slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE)
      .map((entry) => shownRow(rowFor(entry), product?.name)),
    tabs: list.tabs.map((tab) => ({ path: tab.path, state: tab.state, total: tab.entries.length })),
    owner: owner && {
      name: owner.name,
      slug: owner.slug,
      withoutComponent: component ? withoutComponent(owner).length : 0,
    },
    product: product && {
      name: product.name,
      slug: product.slug,
      example: product.streams[0] && exampleVersionOf(product),
    },
  };
}

/** Every page of every list, by its path. */
export function listPagesOf(catalog: Catalog): [path: string, view: () => ListView][] {
  return listsOf(catalog).flatMap((list) => {
    const pages = Math.max(1, Math.ceil(list.entries.length / PAGE_SIZE));
    return Array.from({ length: pages }, (_, index): [string, () => ListView] => [
      paths.page(list.path, index + 1),
      () => viewOf(catalog, list, index + 1, pages),
    ]);
  });
}
