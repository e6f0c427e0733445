import { compareNames } from '../text/order.ts';

const NO_COMPONENT = 'General';

/** Groups by each item's first component, alphabetically, with the rest last. */
export function byComponent<Item>(
  items: Item[],
  componentsOf: (item: Item) => string[] | undefined,
): [string, Item[]][] {
  return [...Map.groupBy(items, (item) => componentsOf(item)?.[0] ?? NO_COMPONENT)].toSorted(
    ([a], [b]) => Number(a === NO_COMPONENT) - Number(b === NO_COMPONENT) || compareNames(a, b),
  );
}
