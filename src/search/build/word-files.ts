// The files that only a search by words reads, apart from its terms.
import { ascending } from '../../text/order.ts';
import { shardOf, spellingKeys, type SpellingShard } from '../index-format.ts';
import { PAIRS } from '../words.ts';
import { frequenciesOf, type Matrix, type TermMatrix, transpose } from './matrix.ts';

/** About 15 kB once compressed. */
const PAIRS_PER_SHARD = 8000;
const SPELLINGS_PER_SHARD = 1000;

/** Each shard lists `pair * bugs + bug` in ascending order, as the steps between them. */
export function* pairShards(pairs: Matrix): Generator<number[]> {
  const { starts, items } = transpose(pairs, PAIRS);
  const bugs = pairs.starts.length - 1;
  const count = Math.ceil((items.length + 1) / PAIRS_PER_SHARD);
  for (let shard = 0; shard < count; shard++) {
    const steps: number[] = [];
    for (let pair = shard, start = 0, last = 0; pair < PAIRS; pair += count, start += bugs) {
      for (let index = starts[pair] as number; index < (starts[pair + 1] as number); index++) {
        const place = start + (items[index] as number);
        steps.push(place - last);
        last = place;
      }
    }
    yield steps;
  }
}

export function spellingShards(spellings: TermMatrix): SpellingShard[] {
  const { vocabulary } = spellings;
  const holders = frequenciesOf(spellings, vocabulary.length);
  const count = Math.ceil((2 * vocabulary.length + 1) / SPELLINGS_PER_SHARD);
  const shards = Array.from({ length: count }, (): SpellingShard => ({}));
  const commonestFirst = vocabulary
    .map((word, number) => ({ word, bugs: holders[number] as number }))
    .toSorted((a, b) => b.bugs - a.bugs || ascending(a.word, b.word));
  for (const { word } of commonestFirst)
    for (const key of spellingKeys(word))
      ((shards[shardOf(key, count)] as SpellingShard)[key] ??= []).push(word);
  return shards;
}
