import { distinct } from '../text/distinct.ts';
import { hashOf } from './hash.ts';

/** Only so much of one line is compared. */
export const MAX_LINE = 8000;

const LEVELS = 'trace|debug|info|notice|warn|warning|error|fatal|severe|critical';

/** What a logger puts before the message, in any order. */
const LOG_PREFIX = new RegExp(
  String.raw`^(?:\W{0,20}(?:${[
    // A time, with syslog's host and process
    String.raw`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:(?:[A-Za-z]{3} +\d+|[\d/-]{5,10})[ T])?\d\d?:\d\d:[\d:.,]{2,}Z?(?:[+-][\d:]{4,5})?\]?(?: (?![A-Z]+ )[\w.-]+ [\w./-]+(?:\[\d+\])?:(?= ))?`,
    // The kernel's seconds since boot, and Kubernetes' level, time and source line
    String.raw`(?<=\[) *\d+\.\d+\]|[IWEF]\d{4} [\d:.]+ +\d+ \S+\]`,
    String.raw`(?<=\[)(?:${LEVELS}|${LEVELS.toUpperCase()}) ?\]|(?:${LEVELS.toUpperCase()})\b`,
  ].join('|')}))+`,
);

/** What differs between two machines that hit the same error, beside numbers. */
const VARYING = new RegExp(
  [
    // The folders of a user's own or temporary files
    String.raw`(?:\b[a-z]:)?[/\\](?:home|users|tmp|volumes|private|var/folders)(?:[/\\]+[^/\\\s:'"]+(?: [^/\\\s:'"]+(?=[/\\]))?)*[/\\]|(?<=[/\\](?:home|users)[/\\])[^/\\\s]+`,
    // Addresses and host names
    String.raw`(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+|(?<![\w.-])(?:[\w-]{1,63}\.){1,8}(?:com|org|net|io|dev|internal|local|lan|corp|localdomain)(?![\w(]|\.\w)`,
    // Generated names, such as a pod's or a volume's
    String.raw`(?<![\w-])(?=[\w-]{0,80}\d)\w{1,40}(?:-\w{1,40}){1,8}`,
  ].join('|'),
  'gi',
);

/** A number after one of these says which error it is, and does not vary. */
export const CODE_WORDS = [
  'code',
  'status',
  'errno',
  'error',
  'signal',
  'exit',
  'returned',
  'http',
];
const BEFORE_CODE = /^[ :=("'#-]{1,3}$/;
const PART_OF_TIME_OR_VERSION = /^[:./-]\d/;

export const hasDigit = (word: string): boolean => /\d/.test(word);

export const hasLogPrefix = (line: string): boolean => LOG_PREFIX.test(line);
export const withoutLogPrefix = (line: string): string => line.replace(LOG_PREFIX, '');

/** Two plain words in a row are a sentence's, and no logger's. */
export const hasProse = (text: string): boolean => /(?<![^\s"])[A-Za-z][a-z]* [a-z]+\b/.test(text);

/** The words of a log line that would be the same on anyone's machine. */
export interface Signature {
  text: string;
  /** In lower case. Those with a digit are error codes. */
  words: string[];
  /** Where each word starts in the text. */
  starts: number[];
}

/** What was masked before publishing is made a number, and so varies. */
const MASK = /\[masked [a-z\d ]+\]/g;

/** A word with digits, a capital and this many small letters that are not hexadecimal is a name, as `Win32Exception` is. */
export const NAME_LETTERS = 6;
const isName = (word: string): boolean =>
  /[A-Z]/.test(word) && word.replaceAll(/[^g-z]/g, '').length >= NAME_LETTERS;

export const WORD = /[\p{L}\p{N}_]+/gu;

const blank = ({ length }: string): string => ' '.repeat(length);

export function signatureOf(line: string): Signature {
  const text = line.trim().slice(0, MAX_LINE);
  const steady = text
    .replace(MASK, ({ length }) => '0'.repeat(length))
    .replace(LOG_PREFIX, blank)
    .replace(VARYING, blank);
  const [words, starts]: [string[], number[]] = [[], []];
  let end = 0;
  const isCode = (start: number, length: number): boolean =>
    CODE_WORDS.includes(words.at(-1) ?? '') &&
    BEFORE_CODE.test(text.slice(end, start)) &&
    steady[start] === text[start] &&
    !PART_OF_TIME_OR_VERSION.test(text.slice(start + length));
  for (const { 0: word, index } of steady.matchAll(WORD)) {
    let kept = word;
    if (!hasDigit(word)) {
      if (/^[a-f]{7,}$/i.test(word)) continue;
    } else if (isName(word)) kept = word.replaceAll(/\d/g, '');
    else if (!isCode(index, word.length)) continue;
    words.push(kept.toLowerCase());
    starts.push(index);
    end = index + word.length;
  }
  return { text, words, starts };
}

export const steadyWords = (line: string): string[] => signatureOf(line).words;

const RUN_LENGTH = 3;

/** A word this long, such as `ImagePullBackOff`, can name an error by itself. */
export const LONG_WORD = 12;

export const isEnoughToMatch = (words: string[]): boolean =>
  words.length > 1 || (words[0]?.length ?? 0) >= LONG_WORD;

/**
 * What a line is looked up by: first all its words, then each run of them, so that a line that was
 * cut, wrapped or prefixed is still found. The line's end counts as a word.
 */
export function lookupTerms(words: string[]): number[] {
  const hashes = words.filter((word) => !hasDigit(word)).map(hashOf);
  const termFor = (run: number[], seed: number): number =>
    run.reduce((term, hash) => Math.imul(term ^ hash, 0x9e_37_79_b1) >>> 2, seed);
  const runs = hashes.slice(1).map((_, start) => hashes.slice(start, start + RUN_LENGTH));
  const long = words.filter(({ length }) => length >= LONG_WORD).map((word) => [hashOf(word)]);
  return distinct([termFor(hashes, 1), ...[...runs, ...long].map((run) => termFor(run, 0))]);
}
