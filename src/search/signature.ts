import { distinct } from '../text/distinct.ts';
import { hashOf } from './hash.ts';

const MAX_LINE = 600;

/** What a logger puts before the message: syslog's date, host and process, or a timestamp. */
const LOG_PREFIX =
  /^(?:\W*(?:(?:mon|tue|wed|thu|fri|sat|sun),? )?(?:[a-z]{3} +\d+|[\d/-]{5,10})[ T][\d:.,]{8,}z?(?:[+-][\d:]{4,5})?\]?(?: \S+ [\w./-]+(?:\[\d+\])?:(?= ))? *)+/;

/** What differs between two machines that hit the same error. */
const VARYING = new RegExp(
  [
    // Home folders, and what was masked before publishing
    String.raw`(?<=[/\\](?:home|users)[/\\])[^/\\\s]+|[\w-]{0,40}\[masked [a-z\d ]+\][\w-]{0,40}`,
    // Addresses and host names
    String.raw`[\w.+-]{1,64}@[\w-]+\.[\w.-]+|(?<![\w.-])(?:[\w-]{1,63}\.){1,8}(?:com|org|net|io|dev|internal|local|lan|corp|localdomain)(?![\w(]|\.\w)`,
    // Generated names, such as a pod's or a volume's
    String.raw`(?<![\w-])(?=[\w-]{0,80}\d)\w{1,40}(?:-\w{1,40}){1,8}`,
  ].join('|'),
  'g',
);

const messageOf = (line: string): string =>
  line.trim().slice(0, MAX_LINE).toLowerCase().replace(LOG_PREFIX, '');

function steadyWordsOf(message: string): string[] {
  const words = message.replace(VARYING, ' ').match(/[\p{L}\p{N}_]+/gu) ?? [];
  return words.filter((word) => !/\d|^[a-f]{7,}$/.test(word));
}

/** The words of a log line that would be the same on anyone's machine. The build and the browser share it. */
export const steadyWords = (line: string): string[] => steadyWordsOf(messageOf(line));

const termOf = (words: string[]): string => `~${hashOf(words.join(' ')).toString(36)}`;

const RUN_LENGTH = 3;

export interface Signature {
  /** Matches only a line with exactly the same steady words. */
  whole: string;
  /** Closer matches still: the same line but for its numbers, and the very same line. */
  closer: string[];
  /** One for each run of words, so that a line that was cut, wrapped or prefixed still matches. */
  runs: string[];
}

export function signatureOf(line: string): Signature | undefined {
  const message = messageOf(line);
  const words = steadyWordsOf(message);
  if (words.length < 2) return undefined;
  const starts = Array.from(
    { length: Math.max(1, words.length - RUN_LENGTH + 1) },
    (_, start) => start,
  );
  const squeezed = message.replaceAll(/\s+/g, '');
  return {
    whole: termOf(['^', ...words]),
    closer: [
      termOf(['#', squeezed.replaceAll(/0x[\da-f]+|[a-f]*\d[\da-f]{5,}|\d+/g, '#')]),
      termOf(['=', squeezed]),
    ],
    runs: distinct(starts.map((start) => termOf(words.slice(start, start + RUN_LENGTH)))),
  };
}
