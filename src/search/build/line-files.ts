import { lineShardOf } from '../index-format.ts';
import type { KnownLine } from '../known-lines.ts';
import { LinesByTerm } from '../lines-by-term.ts';

/** About 4 kB once compressed, since a pasted line needs one for each of its words. */
const TERMS_PER_SHARD = 500;

/** The files in which a browser looks up a log's lines, as JSON. */
export function lineTermShards(lines: KnownLine[]): string[] {
  const byTerm = new LinesByTerm(lines);
  const count = Math.ceil((byTerm.size + 1) / TERMS_PER_SHARD);
  const shards: string[] = [];
  let members: string[] = [];
  function endShardsBefore(shard: number): void {
    for (; shards.length < shard; members = []) shards.push(`{${members}}`);
  }
  byTerm.forEach((numbers, term) => {
    endShardsBefore(lineShardOf(term, count));
    members.push(`"${term}":[${numbers}]`);
  });
  endShardsBefore(count);
  return shards;
}
