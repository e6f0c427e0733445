import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { listFiles } from '../../src/files/list.ts';
import { median } from './measure.ts';

/** Describes a rebuilt site: how it differs from a cold one, and the number and size of its files. */
export function describeOutput(rebuilt: string, cold: string): string[] {
  const [names, coldNames] = [new Set(listFiles(rebuilt)), new Set(listFiles(cold))];
  const differing = [...names.symmetricDifference(coldNames)];
  const bugPages: number[] = [];
  let largest = { name: '', size: 0 };
  for (const name of names.intersection(coldNames)) {
    const bytes = fs.readFileSync(path.join(rebuilt, name));
    if (!bytes.equals(fs.readFileSync(path.join(cold, name)))) differing.push(name);
    if (/^bugs\/[^/]+\/index\.html$/.test(name)) bugPages.push(gzipSync(bytes).length);
    if (bytes.length > largest.size) largest = { name, size: bytes.length };
  }
  return [
    `Files that differ between the rebuilt site and a cold one: ${differing.length} ${differing.slice(0, 3).join(' ')}`,
    `Files per bug: ${(names.size / bugPages.length).toFixed(2)}`,
    `Largest file: ${(largest.size / 1e6).toFixed(1)} MB, ${largest.name}`,
    `Median bug page: ${(median(bugPages) / 1000).toFixed(1)} kB gzipped`,
  ];
}
