import { flagsFor, type Matches, type WordRun } from './matches.ts';
import { isEarlier, type Original, type CopyableText } from './passage.ts';
import { phraseAt, phrasesIn } from './words.ts';

const PHRASE = 3;

/** The shortest run that counts as a copy: in a quotation or cloned field, and anywhere else. */
const MIN_EXPECTED = 4;
const MIN_UNEXPECTED = 6;

/** The short phrases of some passages, each with the first passage that has it. */
export class ShortPhrases<Holder extends CopyableText = CopyableText> {
  readonly #holders = new Map<number, Holder>();

  constructor(passages: Holder[] = []) {
    for (const passage of passages) this.add(passage);
  }

  add(passage: Holder): void {
    for (let size = 1; size <= PHRASE; size++) {
      for (const phrase of phrasesIn(passage.words, size)) {
        const holder = this.#holders.get(phrase);
        if (!holder || isEarlier(passage, holder)) this.#holders.set(phrase, passage);
      }
    }
  }

  /** Calls `found` for each of a passage's phrases that is here. A very short line is one phrase. */
  find(
    { words, lines }: CopyableText,
    found: (holder: Holder, start: number, end: number) => void,
  ): void {
    const look = (start: number, end: number): void => {
      const holder = this.#holders.get(phraseAt(words, start, end - start));
      if (holder) found(holder, start, end);
    };
    if (this.#holders.size === 0) return;
    for (let start = 0; start + PHRASE <= words.length; start++) look(start, start + PHRASE);
    for (const { start, end, stockWords } of lines) {
      const size = end - start - stockWords;
      if (size > 0 && size < PHRASE) look(end - size, end);
    }
  }
}

/** Which words of a passage repeat any of these. */
export function shownIn(passage: CopyableText, shown: ShortPhrases[]): boolean[] {
  const isShown = flagsFor(passage);
  for (const phrases of shown)
    phrases.find(passage, (_, start, end) => isShown.fill(true, start, end));
  return isShown;
}

/** Compares a passage with the withheld text of its own thread and of the bugs that it was cloned from. */
export function matchNearby(
  passage: CopyableText,
  withheld: ShortPhrases<Original>[],
): Matches['originals'] {
  const originals: Matches['originals'] = passage.words.map(() => undefined);
  for (const phrases of withheld) {
    phrases.find(passage, (original, start, end) => {
      if (original.bug !== passage.bug || !isEarlier(passage, original))
        originals.fill(original, start, end);
    });
  }
  return originals;
}

/** Whether a run from `matchNearby` is a copy. In a quotation or a cloned field, a short one is. */
export function isCopyNearby(run: WordRun, isCloned: boolean): boolean {
  const { length, secrets, isWholeLine, isWholeOriginal } = run;
  if (isCloned || secrets.some(({ isQuoted }) => isQuoted))
    return length >= MIN_EXPECTED || isWholeLine || isWholeOriginal;
  return secrets.length >= PHRASE && (length >= MIN_UNEXPECTED || isWholeOriginal);
}
