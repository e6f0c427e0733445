import { distinct } from '../text/distinct.ts';
import { hashOf } from './hash.ts';

/** Only so much of one line is compared. */
export const MAX_LINE = 8000;

const LEVELS = 'trace|debug|info|notice|warn|warning|error|fatal|severe|critical';

/** What a logger puts before the message, in any order. */
const LOG_PREFIX = new RegExp(
  String.raw`^(?:\W{0,20}(?:${[
    // A time, with syslog's host and process
    String.raw`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:(?:[A-Za-z]{3} +\d+|[\d/-]{5,10})[ T])?\d\d?:\d\d:[\d:.,]{2,}Z?(?:[+-][\d:]{4,5}| (?:UTC|GMT|CES?T|[ECMP][SD]T|[BIJ]ST)\b)?\]?(?: (?![A-Z]+ )[\w.-]+ [\w./-]+(?:\[\d+\])?:(?= ))?`,
    // The kernel's seconds since boot, and Kubernetes' level, time and source line
    String.raw`(?<=\[) *\d+\.\d+\]|[IWEF]\d{4} [\d:.]+ +\d+ \S+\]`,
    // A container's stream, pytest's margin, and the job and step of GitHub Actions
    String.raw`std(?:out|err) [FP] |E {3}|^\w[^\t]{0,99}\t[^\t]{1,99}\t(?=\W?\d{4}-)`,
    // Android's level, before its tag
    String.raw`[VDIWEF]\/(?=[\w.-]+ *[(:])|\d+ +\d+ [VDIWEF] `,
    String.raw`(?<=\[)(?:${LEVELS}|${LEVELS.toUpperCase()}) ?\]|(?:${LEVELS.toUpperCase()})\b`,
  ].join('|')}))+`,
);

const DOMAINS = 'com|org|net|dev|internal|local|lan|corp|localdomain';

/** Letters mixed with digits, either hexadecimal or without a vowel; or a pod's ending after its number. */
const RANDOM_PART = String.raw`(?=[a-z]*\d)(?=\d*[a-z])(?:[\da-f]{4,40}|[^\W_aeiou]{5,40})|\d+-(?:[^\W_aeiou]{5}|(?=[a-z]*\d)\w{5})`;

/** What differs between two machines that hit the same error, beside numbers. */
const VARYING = new RegExp(
  [
    // The folders of a user's own or temporary files, down to any installed package
    String.raw`(?:\b[a-z]:)?[/\\](?:home|users|tmp|volumes|private|var/folders)(?:[/\\]+(?!node_modules|site-packages)[^/\\\s:'"]+(?: [^/\\\s:'"]+(?=[/\\]))?)*[/\\]|(?<=[/\\](?:home|users)[/\\])[^/\\\s]+|(?<=tmp\.?)\w{6,10}\b`,
    // Mail addresses and host names, but not `lodash@4.17.21`, `getty@tty1.service` or `socket.io`
    String.raw`(?<![\w.+-])(?:[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,8}(?:[a-z]{2,3}|${DOMAINS})|(?:[\w-]{1,63}\.){1,8}(?:${DOMAINS}))(?![\w(]|\.\w)`,
    // A process's number after its name, which may end as a code word does: `System.err(812):`
    String.raw`(?<=\w)\( *\d+\):`,
    // Generated names, such as a pod's or a volume's, but not a package's with its version
    String.raw`(?<![\w-])(?:\w{1,40}-){1,8}(?:${RANDOM_PART})(?:-\w{1,40}){0,8}(?![\w-]|\.[a-z]*\d)`,
  ].join('|'),
  'gi',
);

/** A number after one of these says which error it is, and does not vary. */
export const CODE_WORDS =
  'code status errno error err signal exit exited failed returned ret rc http hresult errorcode exitcode statuscode'.split(
    ' ',
  );

/** These may stand between, as in `exit value was 8`. */
export const LINKING_WORDS = ['value', 'was', 'is', 'with'];
export const SIGN_WORD = 'token';
const SIGN = /^ ['"]?([^\w\s'"])(?!\w)/;

/** Every word that bears on which others are steady. */
export const TELLING_WORDS = [
  ...`${LOG_PREFIX.source} ${VARYING.source}`.toLowerCase().split(/[^a-z_]+/),
  ...CODE_WORDS,
  ...LINKING_WORDS,
  SIGN_WORD,
];

/** Codes that their form tells, with no code word before them. */
const BARE_CODE = new RegExp(
  [
    // A 32-bit status with its failure bit set, as Windows and Apple write them, but not an address
    String.raw`(?<=\S.?.?)(?<!\b(?:at|to|from|in|addr|address|[a-z]{1,2}[px]|pc|lr|r\d+)[ :=(]{1,3}|#\d+ +)0x[8ceCE][08](?:0[\da-fA-F]{5}\b|(?<=\(0x..)[\da-fA-F]{6}\))`,
    // `(-50)`
    String.raw`(?<=(?<!\w)\(-)\d+\)`,
    // `ORA-00942:` and `TS2304:`
    String.raw`(?:(?<=(?<![\w-])[A-Z]{2,5}-)|[A-Z]{2,5})\d{4,5}:(?!\d)`,
  ].join('|'),
  'y',
);

export function isBareCode(text: string, start: number, end: number): boolean {
  // A scan asks this of every number, and few are worth the pattern.
  const next = text.charCodeAt(end);
  const mayBeNumbered = next === 0x3a && end - start >= 4 && text.charCodeAt(end - 3) <= 0x39;
  const mayBeStatus = end - start === 10 && text.charCodeAt(start) === 0x30;
  if (next !== 0x29 && !mayBeNumbered && !mayBeStatus) return false;
  BARE_CODE.lastIndex = start;
  return BARE_CODE.test(text);
}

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

/**
 * A word with digits is a name, as `boto3` and `Win32Exception` are, if it starts with a letter and
 * has few numbers for its letters. Those that hexadecimal uses are not counted.
 */
export const hasLettersOfName = (letters: number, numbers: number): boolean =>
  letters >= 4 * numbers - 2;

const isName = (word: string): boolean =>
  !/^\d/.test(word) &&
  hasLettersOfName(word.replaceAll(/[\da-f_]/gi, '').length, word.split(/\d+/).length - 1);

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
    isBareCode(text, start, start + length) ||
    (CODE_WORDS.includes(words.findLast((word) => !LINKING_WORDS.includes(word)) ?? '') &&
      BEFORE_CODE.test(text.slice(end, start)) &&
      steady[start] === text[start] &&
      !PART_OF_TIME_OR_VERSION.test(text.slice(start + length)));
  const keep = (word: string, start: number): void => {
    words.push(word.toLowerCase());
    starts.push(start);
  };
  for (const { 0: word, index } of steady.matchAll(WORD)) {
    if (!hasDigit(word)) {
      if (/^[a-f]{7,}$/i.test(word)) continue;
      keep(word, index);
      // The sign in `Unexpected token <` is as good as a code.
      const [lead, sign] = (word === SIGN_WORD && SIGN.exec(text.slice(index + word.length))) || [];
      if (lead && sign) keep(`${sign.charCodeAt(0)}`, index + word.length + lead.length - 1);
    } else if (isName(word)) {
      // A name's number counts in a code, as in `error LNK2019`, and in `'urllib2'` or `python3-rpm`.
      const number = word.search(/(?<!\d)\d+$/);
      const isLiteral = /^\d(?:['"]|-[a-z])/i.test(text.slice(index + number, index + number + 3));
      const counts =
        (number > 0 && isLiteral) || (/\d{3}$/.test(word) && isCode(index, word.length));
      keep(word.replaceAll(/\d/g, ''), index);
      if (counts) keep(word.slice(number), index + number);
    } else if (isCode(index, word.length)) keep(word, index);
    else continue;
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
