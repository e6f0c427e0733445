import { TRACKERS } from '../trackers/table.ts';
import type { Tracker } from '../trackers/tracker.ts';
import type { TrackerReaders } from '../readers/tracker-readers.ts';

/** Found by folder rather than listed in the table of trackers, which browsers load too. */
export const READERS: (TrackerReaders & { tracker: Tracker })[] = await Promise.all(
  TRACKERS.map(async (tracker) => {
    const { readers } = await import(`../trackers/${tracker.name}/read/index.ts`);
    return { ...readers, tracker };
  }),
);
