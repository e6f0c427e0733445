import { type Manifest, searchPaths } from '../index-format.ts';
import { LINES_PER_FILE, linesByTerm, type ScanData } from '../known-lines.ts';

/** About 4 kB once compressed, since a pasted line needs one for each of its words. */
const TERMS_PER_SHARD = 500;

export interface LineFiles {
  lineShards: number;
  /** The file for `scan`, from which the others follow. */
  whole: string;
  named: (manifest: Manifest) => [path: string, content: string][];
}

/** The files in which a log's lines are looked up: in parts for a browser, and whole for `scan`. */
export function lineFiles(data: ScanData): LineFiles {
  const { lines } = data;
  const byTerm = linesByTerm(lines);
  const lineShards = Math.ceil((byTerm.size + 1) / TERMS_PER_SHARD);
  const shards = Array.from({ length: lineShards }, (): string[] => []);
  for (const [term, numbers] of byTerm) shards[term % lineShards]?.push(`"${term}":[${numbers}]`);
  const parts = Array.from({ length: Math.ceil(lines.length / LINES_PER_FILE) }, (_, file) =>
    lines.slice(file * LINES_PER_FILE, (file + 1) * LINES_PER_FILE),
  );
  const whole = JSON.stringify(data);
  return {
    lineShards,
    whole,
    named: (manifest) => [
      [searchPaths.scanData(manifest), whole],
      ...shards.map((terms, shard): [string, string] => [
        searchPaths.lineTerms(manifest, shard),
        `{${terms}}`,
      ]),
      ...parts.map((part, file): [string, string] => [
        searchPaths.lines(manifest, file),
        JSON.stringify(part),
      ]),
    ],
  };
}
