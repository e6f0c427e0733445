// Nearly all of a scan's time goes here, so a line is read once, a character at a time, and no
// string is made of it unless it is needed.
import { CODE_WORDS, hasDigit, NAME_LETTERS } from '../signature.ts';

const [OTHER, LETTER, DIGIT] = [0, 1, 2];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCodePoint(code);
  return hasDigit(character) ? DIGIT : /\w/.test(character) ? LETTER : OTHER;
});
const NEW_LINE = 10;
const LOWER_CASE = 32;
const LAST_HEX = 0x66;

const mix = (hash: number, value: number): number =>
  Math.imul(hash ^ value, 0x2c_1b_3c_6d) ^ (hash >>> 15);
const hashWord = (word: string): number =>
  [...word].reduce(
    (hash, letter) => (Math.imul(hash, 31) + (letter.charCodeAt(0) | LOWER_CASE)) | 0,
    0,
  );

const SIEVE_BITS = 22;
const slotOf = (previous: number, word: number): number =>
  Math.imul(Math.imul(previous, 0x9e_37_79_b1) ^ word, 0x85_eb_ca_6b) >>> (32 - SIEVE_BITS);

/** The points that a line needs to pass a sieve. */
const PASS = 240;

/** Points for words and pairs of words, such that a line with half of a known line's pairs passes. */
export function sieveFor(knownLines: Iterable<string[]>): Uint8Array {
  const sieve = new Uint8Array(2 ** SIEVE_BITS);
  for (const words of knownLines) {
    const hashes = words.filter((word) => !hasDigit(word)).map(hashWord);
    const isShort = hashes.length <= 2;
    const points = Math.ceil(PASS / (isShort ? hashes.length : Math.floor(hashes.length / 2)));
    for (const [position, hash] of hashes.entries()) {
      if (!isShort && position === 0) continue;
      const slot = slotOf(isShort ? 0 : (hashes[position - 1] as number), hash);
      sieve[slot] = Math.max(sieve[slot] as number, points);
    }
  }
  return sieve;
}

const CODE_HASHES = new Set(CODE_WORDS.map(hashWord));

/** Lines with the same `shape` differ only in numbers and punctuation. `index` counts from 0. */
export type OnLine = (shape: number, index: number, start: number, end: number) => void;

/** Calls back for each line that has a word and passes the sieve, if any. Gives the number of lines. */
export function readShapes(text: string, onLine: OnLine, sieve?: Uint8Array): number {
  let index = 0;
  for (let start = 0; start < text.length; index++) {
    // `word` is a hash of a word's letters, and `digits` one of its digits.
    let high = 0,
      low = 0,
      points = 0,
      previous = 0,
      word = 0,
      digits = 0,
      nameLetters = 0;
    let followsWord = false;
    let end = start;
    for (; ; end++) {
      const code = end < text.length ? text.charCodeAt(end) : NEW_LINE;
      const kind = code < 128 ? (KINDS[code] as number) : LETTER;
      if (kind === LETTER) {
        // The sieve knows only ASCII's letters and cases.
        if (code >= 128) points = PASS;
        word = (Math.imul(word, 31) + (code | LOWER_CASE)) | 0;
        if ((code | LOWER_CASE) > LAST_HEX) nameLetters++;
      } else if (kind === DIGIT) digits = (Math.imul(digits, 31) + code) | 0;
      else {
        if (word !== 0 && (digits === 0 || nameLetters >= NAME_LETTERS)) {
          high = mix(high, word);
          low = (Math.imul(low, 0x01_00_01_93) + word) | 0;
          if (sieve)
            points +=
              (sieve[slotOf(0, word)] as number) + (sieve[slotOf(previous, word)] as number);
          previous = word;
          followsWord = true;
        } else if (digits !== 0) {
          if (followsWord && CODE_HASHES.has(previous)) low = mix(low, word ^ digits);
          followsWord = false;
        }
        if (code === NEW_LINE) break;
        word = digits = nameLetters = 0;
      }
    }
    if (sieve ? points >= PASS : previous !== 0)
      onLine((high >>> 11) * 2 ** 32 + (low >>> 0), index, start, end);
    start = end + 1;
  }
  return index;
}

/** Takes out colour codes, which would run into the words beside them. */
export const plainLog = (text: string): string =>
  text.includes('\x1b') ? text.replaceAll(/\x1b\[[\d;?]*[A-Za-z]/g, '') : text;
