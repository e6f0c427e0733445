import { InputError } from '../problems/diagnostic.ts';
import { searchPaths } from '../search/index-format.ts';
import { fetchWhole, networkFaultOf } from '../sync/network.ts';
import type { ScanSource } from './scan.ts';

const TIME_LIMIT = 120_000;

/** The index of a site at its published address. */
export function publishedSource(address: string): ScanSource {
  const { origin, pathname } = new URL(address);
  const siteUrl = origin + pathname.replace(/\/?$/, '/');

  async function fetchJson(name: string): Promise<unknown> {
    const file = siteUrl + name;
    const request = new Request(file, { signal: AbortSignal.timeout(TIME_LIMIT) });
    const response = await fetchWhole(request).catch((error: Error) => {
      const { cause, hint } = networkFaultOf(error);
      throw new InputError({ file, message: `cannot be fetched: ${cause}`, hint });
    });
    const data = response.ok ? await response.json().catch(() => undefined) : undefined;
    if (data && (name !== searchPaths.manifest || Object.hasOwn(data, 'lineShards'))) return data;
    const moved = response.headers.get('location');
    throw new InputError({
      file,
      message: response.ok
        ? 'is no index that can be scanned'
        : `answered with status ${response.status}`,
      hint: moved
        ? `It has moved to ${moved}.`
        : 'Give the home page of a site that bugbook 0.4 or later built.',
    });
  }

  const fetched = new Map<string, Promise<unknown>>();
  const load = <Data>(name: string): Promise<Data> => {
    if (!fetched.has(name)) fetched.set(name, fetchJson(name));
    return fetched.get(name) as Promise<Data>;
  };
  return { siteUrl, load };
}
