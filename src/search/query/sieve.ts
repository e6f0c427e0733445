import { hasDigit, MAX_LINE, TELLING_WORDS } from '../signature.ts';
import { STANDS_ALONE } from './compare-lines.ts';
import { CLOSE } from './match-line.ts';

/** As `readShapes` computes it, a letter at a time. */
export function hashWord(word: string): number {
  let hash = 0;
  for (let index = 0; index < word.length; index++)
    hash = (Math.imul(hash, 31) + word.charCodeAt(index)) | 0;
  return hash;
}

const BITS = { word: 15, pair: 22, list: 20, outline: 14, seen: 12 };
const slotOf = (hash: number, bits: number): number =>
  Math.imul(hash, 0x85_eb_ca_6b) >>> (32 - bits);
const pairOf = (previous: number, word: number): number =>
  slotOf(Math.imul(previous, 0x9e_37_79_b1) ^ word, BITS.pair);
const marksOf = (word: number): number => (1 << word) | (1 << (word >>> 5)) | (1 << (word >>> 10));
const listOf = (pair: number): number => pair >>> (BITS.pair - BITS.list);

/** Words of which a line must have `needed` to be worth comparing. */
interface Wanted {
  words: number[];
  needed: number;
}

/** An exact match has at least the message that ends a known line, and a close one most of the line. */
function wantedFor(words: number[]): Wanted[] {
  const half = Math.ceil(words.length / 2);
  const ending = words.slice(-Math.max(STANDS_ALONE, half));
  const most = { words, needed: Math.min(words.length - 1, Math.max(CLOSE.words, half)) };
  return [{ words: ending, needed: ending.length }, ...(most.needed > STANDS_ALONE ? [most] : [])];
}

/** A few words are looked up singly, as pairs with 0, since a folder or a host may stand between them. */
const pairsOf = ({ words }: Wanted): number[] =>
  words.length < STANDS_ALONE
    ? words.map((word) => pairOf(0, word))
    : words.slice(1).map((word, index) => pairOf(words[index] as number, word));

/** Leaves each list its rarer half: a line that has half of the pairs has one of those. */
function keepRarer(allPairs: number[][], all: Wanted[]): void {
  const uses = new Uint8ClampedArray(2 ** BITS.list);
  for (const pairs of allPairs) for (const pair of pairs) (uses[listOf(pair)] as number)++;
  const ranked = new Int32Array(MAX_LINE);
  for (const [number, pairs] of allPairs.entries()) {
    const { length } = (all[number] as Wanted).words;
    for (let index = 0; index < pairs.length; index++) {
      const pair = pairs[index] as number;
      ranked[index] = ((uses[listOf(pair)] as number) << BITS.pair) | pair;
    }
    ranked.subarray(0, pairs.length).sort();
    pairs.length = Math.min(pairs.length, length < STANDS_ALONE ? 1 : Math.ceil(length / 2));
    for (let index = 0; index < pairs.length; index++)
      pairs[index] = (ranked[index] as number) & (2 ** BITS.pair - 1);
  }
}

/** Tells cheaply, from the hashes of its words, that a line cannot match any known line. */
export class Sieve {
  /** A Bloom filter. Each random name that it takes for a word makes a new outline. */
  readonly #known = new Int32Array(2 ** BITS.word);
  /** For each pair, what is wanted, the least first: how many words are needed, how many there are, and their slots. */
  readonly #lists: Uint16Array;
  readonly #starts = new Int32Array(2 ** BITS.list + 1);
  /** A bit for each pair that has a list, which is far quicker to ask. */
  readonly #hasPair = new Int32Array(2 ** BITS.pair / 32);
  readonly #rejected = new Float64Array(2 ** BITS.outline);
  /** For each word's slot, the last turn in which a line had it. */
  readonly #seen = new Int32Array(2 ** BITS.seen);
  #turn = 0;

  constructor(knownLines: string[][]) {
    const hashed = knownLines.map((words) => words.filter((word) => !hasDigit(word)).map(hashWord));
    for (const words of [...hashed, TELLING_WORDS.map(hashWord)])
      for (const word of words) (this.#known[slotOf(word, BITS.word)] as number) |= marksOf(word);
    // The lists are filled from their ends.
    const all = hashed.flatMap(wantedFor).toSorted((a, b) => b.needed - a.needed);
    const [allPairs, starts] = [all.map(pairsOf), this.#starts];
    keepRarer(allPairs, all);
    for (const [number, { words }] of all.entries())
      for (const pair of allPairs[number] as number[])
        (starts[listOf(pair)] as number) += 2 + words.length;
    for (let list = 1; list < starts.length; list++)
      (starts[list] as number) += starts[list - 1] as number;

    this.#lists = new Uint16Array(starts.at(-1) as number);
    for (const [number, { words, needed }] of all.entries()) {
      const wanted = [needed, words.length];
      for (const word of words) wanted.push(slotOf(word, BITS.seen));
      for (const pair of allPairs[number] as number[]) {
        this.#lists.set(wanted, ((starts[listOf(pair)] as number) -= wanted.length));
        (this.#hasPair[pair >>> 5] as number) |= 1 << pair;
      }
    }
  }

  knows(word: number): boolean {
    return (marksOf(word) & ~(this.#known[slotOf(word, BITS.word)] as number)) === 0;
  }

  /** Whether a line with this outline has lately matched nothing. */
  hasRejected(outline: number): boolean {
    return this.#rejected[slotOf(outline, BITS.outline)] === outline;
  }

  reject(outline: number): void {
    this.#rejected[slotOf(outline, BITS.outline)] = outline;
  }

  /** Whether the first `count` words have what one known line wants. */
  passes(words: Int32Array, count: number): boolean {
    this.#turn = (this.#turn + 1) | 0;
    for (let index = 0; index < count; index++)
      this.#seen[slotOf(words[index] as number, BITS.seen)] = this.#turn;
    for (let index = 0, previous = 0; index < count; index++) {
      const word = words[index] as number;
      if (this.#leadsToLine(pairOf(0, word), count)) return true;
      if (this.#leadsToLine(pairOf(previous, word), count)) return true;
      previous = word;
    }
    return false;
  }

  #leadsToLine(pair: number, count: number): boolean {
    if (((this.#hasPair[pair >>> 5] as number) & (1 << pair)) === 0) return false;
    const lines = this.#lists;
    const last = this.#starts[listOf(pair) + 1] as number;
    for (let start = this.#starts[listOf(pair)] as number, end = 0; start < last; start = end) {
      let needed = lines[start] as number;
      end = start + 2 + (lines[start + 1] as number);
      if (needed > count) break;
      for (let index = start + 2; needed > 0 && end - index >= needed; index++)
        if (this.#seen[lines[index] as number] === this.#turn) needed--;
      if (needed <= 0) return true;
    }
    return false;
  }
}
