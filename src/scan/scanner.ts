import { type KnownLine, showsTrouble } from '../search/known-lines.ts';
import { LinesByTerm } from '../search/lines-by-term.ts';
import { withInnerLines } from '../search/query/inner-lines.ts';
import { plainLog, readShapes } from '../search/query/log-shapes.ts';
import {
  bestFitting,
  chooseCandidates,
  couldBeClose,
  type LineMatch,
  matchLine,
} from '../search/query/match-line.ts';
import { Sieve } from '../search/query/sieve.ts';
import { lookupTerms, MAX_LINE, signatureOf } from '../search/signature.ts';
import { memoisedByIdentity } from '../text/memo.ts';
import { distinct } from '../text/distinct.ts';

/** Where a bug's most telling line first stands, and how many lines of the logs are that one. */
export interface Sighting extends LineMatch {
  file: string;
  line: number;
  text: string;
  count: number;
}

const MAX_REMEMBERED = 200_000;

/** Of a line that never ends, no more than this is held. */
const MAX_HELD = 2 ** 20;

/** A slice of a string would keep the whole chunk in memory. */
const copy = (text: string): string => Buffer.from(text).toString();

function tablesOf(known: KnownLine[]): { known: KnownLine[]; byTerm: LinesByTerm; sieve: Sieve } {
  const sieve = new Sieve(known.map(([key]) => key.split(' ')));
  return { known, byTerm: new LinesByTerm(known), sieve };
}

// On a large site these take seconds to make, so a server keeps them from one scan to the next.
const tablesOfAll = memoisedByIdentity(tablesOf);
const tablesOfTrouble = memoisedByIdentity((known: KnownLine[]) =>
  tablesOf(known.filter(showsTrouble)),
);

/** Finds known lines in any amount of text. Its memory grows with the site, and not with the logs. */
export class Scanner {
  lines = 0;
  /** Lines that were too long to compare whole. */
  cutLines = 0;
  readonly #known: KnownLine[];
  readonly #byTerm: LinesByTerm;
  readonly #sieve: Sieve;
  readonly #keepsContext: boolean;
  readonly #byShape = new Map<number, Sighting[]>();
  /** By the bug, and its line. */
  readonly #sightings = new Map<string, Sighting>();
  #codes = new Uint16Array();

  constructor(known: KnownLine[], keepsContext: boolean) {
    this.#keepsContext = keepsContext;
    const tables = (keepsContext ? tablesOfAll : tablesOfTrouble)(known);
    [this.#known, this.#byTerm, this.#sieve] = [tables.known, tables.byTerm, tables.sieve];
  }

  #match(text: string, file: string, line: number): Sighting[] {
    const signature = signatureOf(text);
    const numbers = chooseCandidates(
      lookupTerms(signature.words).map((term) => this.#byTerm.get(term)),
    );
    const words = new Set(signature.words);
    const candidates = numbers
      .map((number) => this.#known[number] as KnownLine)
      .filter((known) => couldBeClose(words, known));
    const matches = matchLine(signature, candidates);
    return bestFitting(matches)
      .filter(({ fit, isContext }) => fit !== 'loose' && (this.#keepsContext || !isContext))
      .map((match) => {
        const key = `${match.bug} ${match.fit} ${match.bugLine}`;
        if (!this.#sightings.has(key))
          this.#sightings.set(key, { ...match, file, line, text: copy(signature.text), count: 0 });
        return this.#sightings.get(key) as Sighting;
      });
  }

  /** As `readShapes` would make them, but by Node's far quicker copy, and in the same memory each time. */
  #codesOf(text: string): Uint16Array {
    if (this.#codes.length <= text.length) this.#codes = new Uint16Array(2 * text.length + 1);
    Buffer.from(this.#codes.buffer).write(text, 'utf16le');
    return this.#codes.fill(10, text.length, text.length + 1);
  }

  /** Reads whole lines that follow `before` others in their file, and gives their number. */
  #readLines(lines: string, file: string, before: number): number {
    const text = plainLog(lines);
    const count = readShapes(
      text,
      (shape, index, start, end) => {
        if (end - start > MAX_LINE) this.cutLines++;
        let sightings = this.#byShape.get(shape);
        if (!sightings) {
          if (this.#byShape.size >= MAX_REMEMBERED) this.#byShape.clear();
          sightings = distinct(
            withInnerLines(text.slice(start, end)).flatMap((each) =>
              this.#match(each, file, before + index + 1),
            ),
          );
          this.#byShape.set(shape, sightings);
        }
        for (const sighting of sightings) sighting.count++;
        // Each line that was cut is counted.
        return sightings.length > 0 || end - start > MAX_LINE;
      },
      this.#sieve,
      this.#codesOf(text),
    );
    this.lines += count;
    return count;
  }

  async read(file: string, chunks: AsyncIterable<string>): Promise<void> {
    let [held, before] = ['', 0];
    for await (const chunk of chunks) {
      const [first, last] = [chunk.indexOf('\n') + 1, chunk.lastIndexOf('\n') + 1];
      if (first > 0) {
        before += this.#readLines(held + chunk.slice(0, first), file, before);
        before += this.#readLines(chunk.slice(first, last), file, before);
        held = '';
      }
      if (held.length < MAX_HELD) held += chunk.slice(last);
    }
    this.#readLines(held, file, before);
  }

  /** A bug's most telling line in each file, best first. The bugs of one line stand together. */
  results(): Sighting[] {
    const all = [...this.#sightings.values()].toSorted(
      (a, b) =>
        Number(a.isContext) - Number(b.isContext) ||
        Number(a.isWeak) - Number(b.isWeak) ||
        Number(b.fit === 'exact') - Number(a.fit === 'exact') ||
        b.score - a.score,
    );
    const best = [...Map.groupBy(all, ({ bug, file }) => `${bug} ${file}`).values()].flatMap(
      ([first]) => first ?? [],
    );
    return [...Map.groupBy(best, ({ file, line }) => `${line} ${file}`).values()].flat();
  }
}
