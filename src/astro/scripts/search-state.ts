import { FACET_NAMES } from '../../search/facets.ts';
import type { SearchState } from '../../search/query/session.ts';
import { heldLog, queryParameter } from './held-log.ts';
import { sayOfLog } from './log-input.ts';

const NAMES = ['q', ...FACET_NAMES, 'mine', 'fixed'] as const;

function logTagged(tag: string | null): string {
  if (!tag) return '';
  const log = heldLog();
  if (log?.tag === tag) return log.text;
  sayOfLog('A log is kept only in the tab that it was given to. Paste or drop it again.');
  return '';
}

function stateFrom(parameters: URLSearchParams): SearchState {
  return {
    q: logTagged(parameters.get('log')),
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

export function addressOf({ q, ...rest }: SearchState): string {
  const fragment = new URLSearchParams(
    Object.entries({ ...queryParameter(q), ...rest }).filter(([, value]) => value),
  ).toString();
  return location.pathname + (fragment && `#${fragment}`);
}
