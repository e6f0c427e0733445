import type { Connector, SyncTarget } from '../../../sync/adapter.ts';
import { referenceInUrl } from '../../reference.ts';
import { CREDENTIAL } from '../tracker.ts';
import { PRESENTATION } from './query.ts';
import { bugzillaAdapter } from './adapter.ts';

function parseAddress(address: URL): SyncTarget | undefined {
  const [, base, page] =
    /^(.*?)\/+(show_bug\.cgi|buglist\.cgi|rest(?:\.cgi)?\/bug)$/.exec(address.pathname) ?? [];
  if (!page) {
    const { tracker, origin, key } = referenceInUrl(address.href) ?? {};
    return tracker === 'bugzilla' && origin
      ? { type: tracker, url: origin, query: `id=${key}` }
      : undefined;
  }
  const id = address.searchParams.getAll('id').join();
  const parameters =
    page === 'show_bug.cgi'
      ? [[/^[\d,]+$/.test(id) ? 'id' : 'alias', id]]
      : [...address.searchParams].filter(
          ([name]) => !CREDENTIAL.test(name) && !PRESENTATION.test(name),
        );
  return {
    type: 'bugzilla',
    url: address.origin + base,
    query: new URLSearchParams(parameters).toString(),
  };
}

export const connector: Connector = { createAdapter: bugzillaAdapter, parseAddress };
