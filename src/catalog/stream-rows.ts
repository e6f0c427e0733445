import { paths } from '../addresses/paths.ts';
import { type Fix, isTestBuild, type Sighting } from '../versions/history.ts';
import { compareVersions, streamKey, streamOf } from '../versions/version.ts';
import type { Entry } from './entry.ts';
import { type Product, releasePathOf } from './products.ts';

/** One line of a bug's table of streams. */
export interface StreamRow {
  product: string;
  stream: string;
  path?: string;
  sightings: Sighting[];
  testBuilds: Fix[];
  fixes: (Fix & { path?: string })[];
}

export function streamRowsOf(entry: Entry, products: Map<string, Product>): StreamRow[] {
  return [...entry.histories].flatMap(([name, { sightings, fixes }]) => {
    const product = products.get(name) as Product;
    const rows = new Map<string, StreamRow>();
    const rowOf = (version: string): StreamRow => {
      const key = streamKey(version);
      const stream = product.streamsByKey.get(key);
      return rows.getOrInsert(key, {
        product: name,
        stream: streamOf(version),
        path: stream && paths.stream(product.slug, stream.name),
        sightings: [],
        testBuilds: [],
        fixes: [],
      });
    };
    for (const fix of fixes) {
      const row = rowOf(fix.stream);
      if (isTestBuild(fix)) row.testBuilds.push(fix);
      else if (!row.fixes.some(({ version }) => version && version === fix.version))
        row.fixes.push({ ...fix, path: fix.version && releasePathOf(product, fix.version) });
    }
    const introduced = sightings.filter(({ kind }) => kind === 'introduced');
    for (const sighting of sightings) {
      const isImplied =
        !sighting.kind && introduced.some(({ version }) => version === sighting.version);
      if (!isImplied) rowOf(sighting.version).sightings.push(sighting);
    }
    return [...rows.values()].toSorted((a, b) => compareVersions(b.stream, a.stream));
  });
}
