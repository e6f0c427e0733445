import { TRACKERS } from '../trackers/table.ts';
import type { Tracker } from '../trackers/tracker.ts';
import type { Connector, SyncTarget } from './adapter.ts';

/** Found by folder rather than listed in the table of trackers, which browsers load too. */
export const CONNECTORS: (Connector & { tracker: Tracker })[] = await Promise.all(
  TRACKERS.filter(({ syncSettings }) => syncSettings).map(async (tracker) => {
    const { connector } = await import(`../trackers/${tracker.name}/sync/index.ts`);
    return { ...connector, tracker };
  }),
);

/** The settings accept no `type` that lacks a connector. */
export const connectorFor = ({ type }: SyncTarget): Connector =>
  CONNECTORS.find(({ tracker }) => tracker.name === type) as Connector;
