import { kindOfLine } from '../../markup/plain/line-kind.ts';
import { memoised } from '../../text/memo.ts';
import { distinct } from '../../text/distinct.ts';
import { ascending } from '../../text/order.ts';
import type { Families } from './family.ts';
import { flagsFor, type Matches, type WordRun } from './matches.ts';
import { isEarlier, type PassageLine, type Original, type CopyableText } from './passage.ts';
import { isStock } from './stock.ts';
import { phrasesIn, splitWords } from './words.ts';

const PHRASE = 5;

/** Unrelated bugs can share a shorter run of words by chance. */
const MIN_COPY = 8;

/** A phrase that this many unrelated public bugs hold is a template or a common message. */
const COMMON = 3;

const CLOCK_TIME = /\b\d\d:\d\d:\d\d\b/;

/** A match with this many lines of output is too long to be a common error message. */
const MIN_OUTPUT_LINES = 3;

const isOutput = ({ isCode, text }: PassageLine): boolean => isCode || kindOfLine(text) === 'code';

/**
 * Whether a matching run of words is a copy, in a bug that may be unrelated. Two people with the
 * same fault report the same versions, error and stack, so those count only with a matching time of
 * day.
 */
export function isCopyAnywhere(run: WordRun): boolean {
  const { length, text, secrets, isWholeLine, isWholeOriginal } = run;
  if (length < MIN_COPY && !isWholeOriginal) return false;
  if (secrets.length >= PHRASE && CLOCK_TIME.test(text)) return true;
  const lines = new Set(distinct(secrets).filter((line) => !isStock(line)));
  const telling = secrets.filter((line) => lines.has(line)).length;
  if (telling < (isWholeLine || isWholeOriginal ? PHRASE : MIN_COPY)) return false;
  return isWholeOriginal || lines.size >= MIN_OUTPUT_LINES || !lines.values().every(isOutput);
}

/** The phrases of all withheld text, for finding it in any bug. It lives for one import. */
export class WithheldPhrases {
  /** By phrase: the earliest withheld text that has it and, among those, the shortest. */
  readonly #originals = new Map<number, Original>();
  readonly #public = new Set<number>();
  readonly #holders = new Map<number, Set<string>>();
  readonly #families: Families;

  constructor(originals: Original[], families: Families) {
    this.#families = families;
    const lastFirst = originals.toSorted(
      (a, b) => ascending(b.created ?? '', a.created ?? '') || b.words.length - a.words.length,
    );
    for (const original of lastFirst)
      for (const phrase of phrasesIn(original.words, PHRASE)) this.#originals.set(phrase, original);
  }

  /** A quick test on unparsed text: whether it repeats enough withheld words to need a full check. */
  mayBeIn(text: string): boolean {
    let [runStart, runEnd] = [0, -1];
    return phrasesIn(splitWords(text), PHRASE).some((phrase, start) => {
      const original = this.#originals.get(phrase);
      if (!original) return false;
      if (start > runEnd) runStart = start;
      runEnd = start + PHRASE;
      return runEnd - runStart >= Math.min(MIN_COPY, original.words.length);
    });
  }

  /**
   * Marks phrases as public if this page had them first, or many unrelated pages have them.
   * `linked` are the bugs that the page names.
   */
  learnFrom(id: string, passages: CopyableText[], linked: Set<string>): void {
    const ancestors = this.#families.ancestors(id);
    const eldest = ancestors.at(-1) ?? id;
    const kin = new Set([id, ...ancestors]);
    const isParent = memoised((bug) => this.#families.ancestors(bug).includes(id));
    const isStranger = memoised(
      (bug) =>
        !linked.has(bug) && ![bug, ...this.#families.ancestors(bug)].some((each) => kin.has(each)),
    );
    for (const passage of passages) {
      for (const phrase of phrasesIn(passage.words, PHRASE)) {
        const original = this.#originals.get(phrase);
        // Whatever its date says, a clone got its text from its parent.
        if (!original || this.#public.has(phrase) || ancestors.includes(original.bug)) continue;
        if (
          isEarlier(passage, original) ||
          (isParent(original.bug) && !isEarlier(original, passage))
        )
          this.#public.add(phrase);
        else if (isStranger(original.bug)) {
          const holders = this.#holders.getOrInsert(phrase, new Set()).add(eldest);
          if (holders.size >= COMMON) this.#public.add(phrase);
        }
      }
    }
  }

  match(passage: CopyableText): Matches {
    const matches: Matches = {
      originals: passage.words.map(() => undefined),
      isPublic: flagsFor(passage),
    };
    for (const [start, phrase] of phrasesIn(passage.words, PHRASE).entries()) {
      const original = this.#originals.get(phrase);
      if (original) matches.originals.fill(original, start, start + PHRASE);
      if (this.#public.has(phrase)) matches.isPublic.fill(true, start, start + PHRASE);
    }
    return matches;
  }
}
