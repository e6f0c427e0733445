import type { Facts } from '../../bug/bug.ts';
import { rarity } from '../index-format.ts';
import {
  frequenciesOf,
  lengthOfRow,
  matrixOf,
  rowOf,
  rowsOf,
  type TermMatrix,
  transpose,
  type Vector,
} from './matrix.ts';

export type Context = Pick<Facts, 'components' | 'created'>;

const MAX_SIMILAR = 5;

/** A bug is compared by its most telling words, and a word leads to the bugs it tells most about. Both bound the work. */
const WORDS_PER_BUG = 40;
const BUGS_PER_WORD = 300;

/** Below this cosine two bugs share little but common words, and none is better than a bad one. */
const MIN_COSINE = 0.17;

/** Duplicates are mostly filed against one component, and within weeks of each other. */
const SAME_COMPONENT = 0.3;
const SAME_TIME = 0.5;
const MONTH = 30 * 86_400_000;

/** The heaviest items, and among equals the first. */
function heaviest(vector: Vector, count: number): Vector {
  const { items, weights } = vector;
  if (items.length <= count) return vector;
  const ascending = weights.toSorted();
  const least = ascending.at(-count) as number;
  let ties = ascending.lastIndexOf(least) + 1 - (items.length - count);
  const kept = { items: new Uint32Array(count), weights: new Float32Array(count) };
  for (let index = 0, place = 0; place < count; index++) {
    const weight = weights[index] as number;
    if (weight < least || (weight === least && ties-- <= 0)) continue;
    kept.items[place] = items[index] as number;
    kept.weights[place++] = weight;
  }
  return kept;
}

/** TF-IDF of unit length, cut to its heaviest words. */
function tellingWords(
  { items, weights: counts }: Vector,
  frequencies: Uint32Array,
  rarities: Float32Array,
): Vector {
  const shared = { items: [] as number[], weights: [] as number[] };
  let squares = 0;
  for (let index = 0; index < items.length; index++) {
    const term = items[index] as number;
    const weight = (counts[index] as number) ** 0.6 * (rarities[term] as number);
    // A word that no other bug has, such as a name or a typing slip, should not drown the rest.
    const isShared = (frequencies[term] as number) > 1;
    squares += weight ** 2 / (isShared ? 1 : 4);
    if (!isShared) continue;
    shared.items.push(term);
    shared.weights.push(weight);
  }
  const length = Math.sqrt(squares);
  const weights = new Float32Array(shared.weights.map((weight) => weight / length));
  return heaviest({ items: new Uint32Array(shared.items), weights }, WORDS_PER_BUG);
}

/** For each bug, the numbers of those most like it. It takes time in proportion to the number of bugs. */
export function similarBugs(words: TermMatrix, bugs: Context[]): number[][] {
  const { vocabulary } = words;
  const frequencies = frequenciesOf(words, vocabulary.length);
  const rarities = new Float32Array(frequencies).map(
    (each) => each && rarity(each, bugs.length) ** 0.8,
  );
  const vectors = rowsOf(words).map((vector) => tellingWords(vector, frequencies, rarities));
  const byWord = transpose(matrixOf(vectors), vocabulary.length);
  const holders = vocabulary.map((_, term) =>
    lengthOfRow(byWord, term) > 0 ? heaviest(rowOf(byWord, term), BUGS_PER_WORD) : undefined,
  );
  const times = bugs.map(({ created }) => Date.parse(created ?? ''));

  const affinity = (a: number, b: number): number => {
    const sharesComponent = bugs[a]?.components?.some((name) =>
      bugs[b]?.components?.includes(name),
    );
    const closeness = SAME_TIME / (1 + Math.abs((times[a] ?? 0) - (times[b] ?? 0)) / MONTH) || 0;
    return (1 + closeness) * (sharesComponent ? 1 + SAME_COMPONENT : 1);
  };

  const cosines = new Float32Array(bugs.length);
  const touched = new Uint32Array(bugs.length + 1);
  /** Adds up a bug's cosine with each bug that shares a word, and gives those bugs. */
  const compare = ({ items: terms, weights }: Vector): Uint32Array => {
    let count = 0;
    for (let position = 0; position < terms.length; position++) {
      const { items: others, weights: theirs } = holders[terms[position] as number] as Vector;
      const weight = weights[position] as number;
      for (let index = 0; index < others.length; index++) {
        const other = others[index] as number;
        // The processor would guess a branch here wrong half the time.
        touched[count] = other;
        count += Number(cosines[other] === 0);
        (cosines[other] as number) += weight * (theirs[index] as number);
      }
    }
    return touched.subarray(0, count);
  };

  return vectors.map((vector, bug) => {
    const close: { other: number; score: number }[] = [];
    const others = compare(vector);
    for (let index = 0; index < others.length; index++) {
      const other = others[index] as number;
      const cosine = cosines[other] as number;
      if (cosine >= MIN_COSINE && other !== bug)
        close.push({ other, score: cosine * affinity(bug, other) });
      cosines[other] = 0;
    }
    return close
      .toSorted((a, b) => b.score - a.score || a.other - b.other)
      .slice(0, MAX_SIMILAR)
      .map(({ other }) => other);
  });
}
