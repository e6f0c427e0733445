import type { Fix, Sighting } from '../model/history.ts';
import { compareVersions, streamKey, streamOf } from '../model/version.ts';
import type { Entry } from './entry.ts';

/** One line of a bug's table of streams. */
export interface StreamRow {
  product: string;
  stream: string;
  sightings: Sighting[];
  testBuilds: string[];
  fixes: Fix[];
}

export function streamRowsOf({ histories }: Entry): StreamRow[] {
  return [...histories].flatMap(([product, { sightings, testBuilds, fixes }]) => {
    const rows = new Map<string, StreamRow>();
    const rowOf = (version: string): StreamRow => {
      const row = rows.get(streamKey(version)) ?? {
        product,
        stream: streamOf(version),
        sightings: [],
        testBuilds: [],
        fixes: [],
      };
      rows.set(streamKey(version), row);
      return row;
    };
    for (const fix of fixes) rowOf(fix.stream).fixes.push(fix);
    for (const sighting of sightings) rowOf(sighting.version).sightings.push(sighting);
    for (const build of new Set(testBuilds)) rowOf(build).testBuilds.push(build);
    return [...rows.values()].toSorted((a, b) => compareVersions(b.stream, a.stream));
  });
}
