import type { Facts } from '../model/bug.ts';
import { type Corpus, invert, type Vector } from './corpus.ts';
import { rarity } from './index-format.ts';

type Context = Pick<Facts, 'components' | 'created'>;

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

/** TF-IDF of unit length, cut to its heaviest words. */
function tellingWords(
  { terms, weights }: Vector,
  rarities: Float32Array,
  isShared: (term: number) => boolean,
): Vector {
  const weighted = weights.map((count, index) => count ** 0.6 * (rarities[terms[index] ?? 0] ?? 0));
  // A word that no other bug has, such as a name or a typing slip, should not drown the rest.
  const length = Math.sqrt(
    weighted.reduce(
      (sum, weight, index) => sum + weight ** 2 / (isShared(terms[index] ?? 0) ? 1 : 4),
      0,
    ),
  );
  const shared = [...terms.keys()].filter((index) => isShared(terms[index] ?? 0));
  const heaviest = shared
    .toSorted((a, b) => (weighted[b] ?? 0) - (weighted[a] ?? 0))
    .slice(0, WORDS_PER_BUG);
  return {
    terms: new Uint32Array(heaviest.map((index) => terms[index] ?? 0)),
    weights: new Float32Array(heaviest.map((index) => (weighted[index] ?? 0) / length)),
  };
}

function strongest(list: number[]): number[] {
  if (list.length <= 2 * BUGS_PER_WORD) return list;
  const pairs = Array.from({ length: list.length / 2 }, (_, index) =>
    list.slice(2 * index, 2 * index + 2),
  );
  return pairs
    .toSorted(([, a = 0], [, b = 0]) => b - a)
    .slice(0, BUGS_PER_WORD)
    .flat();
}

/** For each bug, the numbers of those most like it. It takes time in proportion to the number of bugs. */
export function similarBugs({ vocabulary, words }: Corpus, bugs: Context[]): number[][] {
  const frequencies = new Float32Array(vocabulary.length);
  for (const { terms } of words)
    for (const term of terms) frequencies[term] = (frequencies[term] ?? 0) + 1;
  const rarities = frequencies.map((frequency) => rarity(frequency, bugs.length) ** 0.8);
  const vectors = words.map((vector) =>
    tellingWords(vector, rarities, (term) => (frequencies[term] ?? 0) > 1),
  );
  const holders = invert(vectors, vocabulary.length).map(strongest);
  const times = bugs.map(({ created }) => Date.parse(created ?? ''));

  const affinity = (a: number, b: number): number => {
    const sharesComponent = bugs[a]?.components?.some((name) =>
      bugs[b]?.components?.includes(name),
    );
    const closeness = SAME_TIME / (1 + Math.abs((times[a] ?? 0) - (times[b] ?? 0)) / MONTH) || 0;
    return (1 + closeness) * (sharesComponent ? 1 + SAME_COMPONENT : 1);
  };

  const cosines = new Float32Array(bugs.length);
  return vectors.map(({ terms, weights }, bug) => {
    const touched: number[] = [];
    for (const [position, term] of terms.entries()) {
      const [list = [], weight = 0] = [holders[term], weights[position]];
      for (let index = 0; index < list.length; index += 2) {
        const other = list[index] as number;
        if (cosines[other] === 0) touched.push(other);
        cosines[other] = (cosines[other] as number) + weight * (list[index + 1] as number);
      }
    }
    const close: { other: number; score: number }[] = [];
    for (const other of touched) {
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
