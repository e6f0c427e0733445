/** The filters of the search page, with their labels. */
export const FACETS = {
  product: 'Product',
  version: 'Stream',
  component: 'Component',
  state: 'State',
  severity: 'Severity',
} as const;

export type Facet = keyof typeof FACETS;

export const FACET_NAMES = Object.keys(FACETS) as Facet[];

export type Filters = Partial<Record<Facet, string>>;
