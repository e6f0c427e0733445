import { type KnownLine, MAX_LINES_PER_TERM, showsTrouble } from './known-lines.ts';
import { lookupTerms } from './signature.ts';

/** A term has 30 bits, which leaves a floating-point number room for this many lines. */
const LINES = 2 ** 23;

/**
 * The numbers of the lines that have each term. A large site has millions of terms, so each pair is
 * one number in a sorted array, which takes a tenth of the memory of a map of lists.
 */
export class LinesByTerm {
  readonly #pairs: Float64Array;
  /** For each line, the term that stands for all of it. */
  readonly #wholeTerms: number[] = [];

  constructor(lines: KnownLine[]) {
    const pairs: number[] = [];
    for (const [number, line] of lines.entries()) {
      const terms = lookupTerms(line[0].split(' '));
      this.#wholeTerms.push(terms[0] as number);
      // A line of context is only ever found whole.
      for (const term of showsTrouble(line) ? terms : terms.slice(0, 1))
        pairs.push(term * LINES + number);
    }
    this.#pairs = new Float64Array(pairs).toSorted();
  }

  #termAt(place: number): number {
    return Math.floor((this.#pairs[place] ?? Infinity) / LINES);
  }

  #linesFrom(start: number, term: number): number[] {
    const numbers: number[] = [];
    for (let place = start; this.#termAt(place) === term; place++) {
      const number = (this.#pairs[place] as number) - term * LINES;
      if (numbers.length < MAX_LINES_PER_TERM || this.#wholeTerms[number] === term)
        numbers.push(number);
    }
    return numbers;
  }

  get(term: number): number[] {
    let [low, high] = [0, this.#pairs.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#termAt(middle) < term) low = middle + 1;
      else high = middle;
    }
    return this.#linesFrom(low, term);
  }

  #isStart(place: number): boolean {
    return this.#termAt(place) !== this.#termAt(place - 1);
  }

  get size(): number {
    return this.#pairs.reduce((count, _, place) => count + Number(this.#isStart(place)), 0);
  }

  /** In ascending order of the terms. */
  forEach(visit: (lines: number[], term: number) => void): void {
    for (let place = 0; place < this.#pairs.length; place++)
      if (this.#isStart(place))
        visit(this.#linesFrom(place, this.#termAt(place)), this.#termAt(place));
  }
}
