import { FACET_NAMES } from '../../search/facets.ts';
import type { SearchState } from '../../search/query/session.ts';

const NAMES = ['q', ...FACET_NAMES, 'mine', 'fixed'] as const;

function stateFrom(parameters: URLSearchParams): SearchState {
  return {
    q: '',
    ...Object.fromEntries(
      NAMES.flatMap((name) => (parameters.get(name) ? [[name, parameters.get(name)]] : [])),
    ),
  };
}

/** A link from outside may bring `?q=`. From then on the state lives in the fragment, which no server sees. */
export function stateInAddress(): SearchState {
  return stateFrom(
    new URLSearchParams(location.hash.includes('=') ? location.hash.slice(1) : location.search),
  );
}

export function addressOf(state: SearchState): string {
  const fragment = new URLSearchParams(
    Object.entries(state).filter(([, value]) => value),
  ).toString();
  return location.pathname + (fragment && `#${fragment}`);
}
