import type { Facet, Manifest } from './index-format.ts';

/** The filters of the search page, with their labels. */
export const FACETS: Record<Facet, string> = {
  product: 'Product',
  version: 'Stream',
  component: 'Component',
  state: 'State',
  severity: 'Severity',
};

export const FACET_NAMES = Object.keys(FACETS) as Facet[];

export type Filters = Partial<Record<Facet, string>>;

export interface Filtered<Item> {
  items: Item[];
  /** For each filter, how many would be left by each of its values, given the other filters. */
  counts: Record<Facet, Map<string, number>>;
}

export function applyFilters<Item extends { bug: number }>(
  all: Item[],
  filters: Filters,
  facets: Manifest['facets'],
): Filtered<Item> {
  const columns = FACET_NAMES.map((name) => {
    const { values, combinations, bugs } = facets[name];
    const wanted = values.indexOf(filters[name] ?? '');
    const passes = combinations.map(
      (combination) => !filters[name] || combination.includes(wanted),
    );
    return {
      name,
      values,
      combinations,
      bugs,
      passes,
      tally: new Uint32Array(combinations.length),
    };
  });

  const items = all.filter(({ bug }) => {
    const failed = columns.filter(({ passes, bugs }) => !passes[bugs[bug] ?? 0]);
    const counted = failed.length === 0 ? columns : failed.length === 1 ? failed : [];
    for (const { tally, bugs } of counted) tally[bugs[bug] ?? 0] = (tally[bugs[bug] ?? 0] ?? 0) + 1;
    return failed.length === 0;
  });

  const counts = columns.map(({ name, values, combinations, tally }) => {
    const totals = values.map(() => 0);
    for (const [index, combination] of combinations.entries()) {
      for (const value of combination) totals[value] = (totals[value] ?? 0) + (tally[index] ?? 0);
    }
    return [name, new Map(values.map((value, index) => [value, totals[index] ?? 0]))];
  });
  return { items, counts: Object.fromEntries(counts) };
}
