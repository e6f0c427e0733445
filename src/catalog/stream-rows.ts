import type { Fix, Sighting } from '../versions/history.ts';
import { paths } from '../addresses/paths.ts';
import { compareVersions, streamKey, streamOf } from '../versions/version.ts';
import type { Entry } from './entry.ts';
import { type Product, releasePathOf } from './products.ts';

/** The page of the clone or duplicate from which a fact is known. */
interface Borrowed {
  viaPath?: string;
}

/** One line of a bug's table of streams. */
export interface StreamRow {
  product: string;
  stream: string;
  path?: string;
  sightings: (Sighting & Borrowed)[];
  testBuilds: string[];
  fixes: (Fix & Borrowed & { path?: string })[];
}

function pathOfRelative({ family, relations }: Entry, label: string): string | undefined {
  const relative =
    family.find((entry) => entry.label === label) ??
    relations.find(({ entry }) => entry?.label === label)?.entry;
  return relative && paths.bug(relative.bug.id);
}

export function streamRowsOf(entry: Entry, products: Map<string, Product>): StreamRow[] {
  const sourced = <Fact extends { via?: string }>(fact: Fact): Fact & Borrowed => ({
    ...fact,
    viaPath: fact.via && pathOfRelative(entry, fact.via),
  });
  return [...entry.histories].flatMap(([name, { sightings, testBuilds, fixes }]) => {
    const product = products.get(name) as Product;
    const rows = new Map<string, StreamRow>();
    const rowOf = (version: string): StreamRow => {
      const key = streamKey(version);
      const stream = product.streamsByKey.get(key);
      const row = rows.get(key) ?? {
        product: name,
        stream: streamOf(version),
        path: stream && paths.stream(product.slug, stream.name),
        sightings: [],
        testBuilds: [],
        fixes: [],
      };
      rows.set(key, row);
      return row;
    };
    for (const fix of fixes) {
      const path = fix.version && releasePathOf(product, fix.version);
      rowOf(fix.stream).fixes.push({ ...sourced(fix), path });
    }
    for (const sighting of sightings) rowOf(sighting.version).sightings.push(sourced(sighting));
    for (const build of new Set(testBuilds)) rowOf(build).testBuilds.push(build);
    return [...rows.values()].toSorted((a, b) => compareVersions(b.stream, a.stream));
  });
}
