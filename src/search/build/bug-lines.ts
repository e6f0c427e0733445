import { isErrorDenied, locateError, mayBeError } from '../../prose/error-line.ts';
import { type BugLine, SURENESS } from '../known-lines.ts';
import {
  hasLogPrefix,
  hasProse,
  isEnoughToMatch,
  LONG_WORD,
  type Signature,
  signatureOf,
} from '../signature.ts';
import { isStock } from '../stock-lines.ts';

const MAX_LINES = 400;
const MAX_LENGTH = 700;

/** A report that quotes no more lines of a log than this chose each of them. */
const MAX_CHOSEN = 4;

/** A line of no more words than this, such as `Test failed`, needs something more to be a symptom. */
const FEW_WORDS = 5;

/** Trouble that is not called an error. */
const TROUBLE =
  /stall(?<!install)|\bhung|blocked for|lockup|deadlock|back-?off|\boom|out of memory|corrupt|reject|unreachable|unavailable|exceeded|overflow|leak|evicted|\bnot (?:respond|ready|support|allow)/i;

const namesTrouble = (line: string): boolean => mayBeError(line) || TROUBLE.test(line);

/** Where such words tell of none: a tally, a compiler's option, and `default`. */
const NO_TROUBLE =
  /\b\d+ (?:errors?|warnings?|failed|failures?)(?=[,.;)]|$)|\b(?:(?:errors|warnings|failures): ?|(?:errors|failed|unreachable)=)\d+|\s-[Wf][\w=-]+|default/gi;

const QUOTATION = /["“]([^"“”]{12,})["”]/g;

function isDenied(line: string, previous = ''): boolean {
  if (!/not |n['’]t|no |never|without/i.test(`${previous.slice(-200)} ${line.slice(0, 300)}`))
    return false;
  const start = locateError(line)?.start ?? line.search(/["“]/) + 1;
  return isErrorDenied(`${previous}\n${line.slice(0, start)}`);
}

/** The errors that a person's sentence quotes. */
function messagesIn(line: string): string[] {
  if (hasLogPrefix(line) || !/["“:]/.test(line)) return [];
  const { message = '', start = 0 } = locateError(line) ?? {};
  if (hasProse(line.slice(0, start))) return [message];
  return [...line.matchAll(QUOTATION)].flatMap(({ 1: quoted = '', index }) =>
    mayBeError(quoted) && hasProse(quoted) && hasProse(line.slice(0, index)) ? quoted : [],
  );
}

export interface BugTexts {
  title: string;
  error: string;
  report: string;
  comments: string;
}

/** The lines of a bug by which a log can find it. */
export function bugLinesIn({ title, error, report, comments }: BugTexts): BugLine[] {
  const found = new Map<string, BugLine>();
  const titleWords = ` ${signatureOf(title).words.join(' ')} `;
  const isInTitle = (words: string[]): boolean =>
    words.some(
      (_, end) => end >= 3 && titleWords.includes(` ${words.slice(end - 3, end + 1).join(' ')} `),
    );

  const isParticular = (word: string, _: number, { length }: string[]): boolean =>
    word.length >= LONG_WORD ||
    /[_\d]/.test(word) ||
    (length > 2 && word.length > 4 && !mayBeError(word) && titleWords.includes(` ${word} `));
  const isVague = ({ text, words }: Signature): boolean =>
    isStock(words) ||
    (words.length <= FEW_WORDS &&
      !words.some(isParticular) &&
      (locateError(text)?.strength ?? 0) < 3);

  function weigh(signature: Signature, sureness: number): number {
    if (isVague(signature)) return SURENESS.context;
    return sureness === SURENESS.context && isInTitle(signature.words) ? SURENESS.report : sureness;
  }

  function add(line: string, sureness: number): void {
    const signature = signatureOf(line.slice(0, MAX_LENGTH));
    const { text, words } = signature;
    const key = words.join(' ');
    if (!isEnoughToMatch(words) || (found.get(key)?.[2] ?? -1) >= sureness) return;
    found.set(key, [key, text, weigh(signature, sureness)]);
  }

  for (const line of error.split('\n')) add(line, SURENESS.error);
  const context: string[] = [];
  for (const [text, sureness] of [
    [`${title}\n${report}`, SURENESS.report],
    [comments, SURENESS.comment],
  ] as const) {
    const lines = text.split('\n');
    const [logged, limit] = [[] as string[], found.size + MAX_LINES];
    for (const [index, line] of lines.entries()) {
      if (found.size >= limit) break;
      if (namesTrouble(line)) {
        if (isDenied(line, lines[index - 1])) continue;
        if (!namesTrouble(line.slice(0, MAX_LENGTH).replaceAll(NO_TROUBLE, ' ')))
          add(line, SURENESS.context);
        else for (const each of [line, ...messagesIn(line)]) add(each, sureness);
      } else if (hasLogPrefix(line)) logged.push(line);
    }
    const isChosen =
      sureness === SURENESS.report &&
      logged.length <= MAX_CHOSEN &&
      !error &&
      logged.length === lines.filter(hasLogPrefix).length;
    if (isChosen) for (const line of logged) add(line, SURENESS.comment);
    else context.push(...logged.slice(0, MAX_LINES));
  }
  for (const line of context) add(line, SURENESS.context);
  return [...found.values()];
}
