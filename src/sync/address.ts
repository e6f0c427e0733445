import type { TrackerSettings } from '../settings/trackers.ts';
import { InputError } from '../problems/diagnostic.ts';
import { listTitles } from '../trackers/table.ts';
import type { SyncTarget } from './adapter.ts';
import { CONNECTORS, connectorFor } from './connectors.ts';

/** What to fetch for the address of a bug, a search or a repository, as a browser shows it. */
export function targetAt(typed: string): SyncTarget {
  const address = URL.parse(typed.trim());
  // Never quote the address in a message, since it may hold an API key.
  if (address?.username || address?.password) {
    throw new InputError({
      message: 'The address must not hold a login or a password.',
      hint: 'For a login, list the tracker under `trackers` in content/site.yaml with a `tokenEnv`.',
    });
  }
  const owners = CONNECTORS.filter(({ host }) => host?.test(address?.hostname ?? ''));
  const candidates = CONNECTORS.toSorted((a, b) => Number(!!a.host) - Number(!!b.host));
  for (const { parseAddress } of owners.length > 0 ? owners : candidates) {
    const target = address && /^https?:$/.test(address.protocol) && parseAddress(address);
    if (target) return target;
  }
  throw new InputError({
    message: `That is not the address of a bug, a search or a repository in ${listTitles(CONNECTORS.map(({ tracker }) => tracker))}.`,
    hint: 'Copy it whole from the browser and put it in quotes, or list the tracker under `trackers` in content/site.yaml.',
  });
}

/** An address in a configured tracker is read with that tracker's login and ids. */
export function trackerAt(address: string, configured: TrackerSettings[]): TrackerSettings {
  const target = targetAt(address);
  const known = configured.filter(
    ({ type, url }) =>
      type === target.type &&
      new URL(connectorFor(target).apiUrl?.(url) ?? url).href === new URL(target.url).href,
  );
  return (
    known.find(({ query }) => query === target.query) ?? {
      ...(known[0] ?? target),
      query: target.query,
      // These settings apply only to the configured query.
      product: undefined,
      publishPrivate: undefined,
      allowEmpty: undefined,
    }
  );
}
