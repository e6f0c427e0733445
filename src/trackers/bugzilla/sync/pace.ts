import { setTimeout as sleep } from 'node:timers/promises';

const FREE_LOOKUPS = 10;

/** By origin, since several queries may share one Bugzilla. */
const lookups = new Map<string, number>();

/**
 * Mozilla blocks an address for an hour after 75 anonymous requests for single bugs in a minute.
 * A few at once and then one a second stay under that.
 */
export async function paceLookup({ origin }: URL): Promise<void> {
  const count = lookups.get(origin) ?? 0;
  lookups.set(origin, count + 1);
  if (count >= FREE_LOOKUPS) await sleep(1000);
}
