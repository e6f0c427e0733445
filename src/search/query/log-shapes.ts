// Nearly all of a scan's time goes here, so a line is read once, a character at a time, and no
// string is made of it unless it is needed.
import { CODE_WORDS, hasDigit, hasLettersOfName, LINKING_WORDS, SIGN_WORD } from '../signature.ts';

/** For each character: its lower case if it is a letter, and else one of these. */
const OTHER = 0;
const DIGIT = 1;
let knownLetters: Uint16Array | undefined;

function listLetters(): Uint16Array {
  return new Uint16Array(2 ** 16).map((_, code) => {
    const character = String.fromCharCode(code);
    if (hasDigit(character)) return DIGIT;
    return /[\p{L}\p{N}_]/u.test(character) ? character.toLowerCase().charCodeAt(0) : OTHER;
  });
}

const NEW_LINE = 10;
/** Before a quote or a hyphen, a name's number may count. */
const ENDS_OF_LITERAL = [0x22, 0x27, 0x2d];
const TOO_MANY = 1000;
const LAST_HEX = 0x66;

const mix = (hash: number, value: number): number =>
  Math.imul(hash ^ value, 0x2c_1b_3c_6d) ^ (hash >>> 15);
const hashWord = (word: string): number =>
  [...word].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);

const SIEVE_BITS = 22;
const slotOf = (previous: number, word: number): number =>
  Math.imul(Math.imul(previous, 0x9e_37_79_b1) ^ word, 0x85_eb_ca_6b) >>> (32 - SIEVE_BITS);

/** The points that a line needs to pass a sieve. */
const PASS = 240;

/** A known line of no more words than this is told by its longest. */
const FEW_WORDS = 3;

/** Points for words and pairs of words, such that a line with half of a known line passes. */
export function sieveFor(knownLines: Iterable<string[]>): Uint8Array {
  const sieve = new Uint8Array(2 ** SIEVE_BITS);
  const award = (slot: number, points: number): void =>
    void (sieve[slot] = Math.max(sieve[slot] as number, Math.min(PASS, Math.ceil(points))));
  for (const known of knownLines) {
    const words = known.filter((word) => !hasDigit(word));
    if (words.length <= FEW_WORDS) {
      const [longest = ''] = words.toSorted((a, b) => b.length - a.length);
      award(slotOf(0, hashWord(longest)), PASS);
      continue;
    }
    // Pairs earn by their length, so that `to the` earns little.
    const letters = words.join('').length;
    for (const [position, word] of words.slice(1).entries()) {
      const previous = words[position] as string;
      const share = (previous.length + word.length) / letters;
      award(slotOf(hashWord(previous), hashWord(word)), PASS * share);
    }
  }
  return sieve;
}

const SIGN_HASH = hashWord(SIGN_WORD);
const CODE_HASHES = new Set([...CODE_WORDS, ...LINKING_WORDS].map(hashWord));

/** Lines with the same `shape` have the same steady words. `index` counts from 0. */
export type OnLine = (shape: number, index: number, start: number, end: number) => void;

/** Calls back for each line that has a word and passes the sieve, if any. Gives the number of lines. */
export function readShapes(text: string, onLine: OnLine, sieve?: Uint8Array): number {
  const letters = (knownLetters ??= listLetters());
  let index = 0;
  for (let start = 0; start < text.length; index++) {
    // `word` is a hash of a word's letters, and `digits` one of its digits.
    let high = 0,
      low = 0,
      points = 0,
      previous = 0,
      word = 0,
      digits = 0,
      nameLetters = 0,
      numbers = 0;
    let last = OTHER;
    let followsWord = false;
    let end = start;
    for (; ; end++) {
      const code = end < text.length ? text.charCodeAt(end) : NEW_LINE;
      const letter = letters[code] as number;
      if (letter > DIGIT) {
        word = (Math.imul(word, 31) + letter) | 0;
        if (letter > LAST_HEX) nameLetters++;
      } else if (letter === DIGIT) {
        digits = (Math.imul(digits, 31) + code) | 0;
        // No name starts with a digit.
        if (last !== DIGIT) numbers += last === OTHER ? TOO_MANY : 1;
      } else {
        const isWord = word !== 0 && (numbers === 0 || hasLettersOfName(nameLetters, numbers));
        if (numbers !== 0) {
          if (followsWord && CODE_HASHES.has(previous)) low = mix(low, word ^ digits);
          if (isWord && ENDS_OF_LITERAL.includes(code)) low = mix(low, ~digits);
        }
        if (isWord) {
          high = mix(high, word);
          low = (Math.imul(low, 0x01_00_01_93) + word) | 0;
          if (sieve && points < PASS) {
            const earned =
              (sieve[slotOf(0, word)] as number) + (sieve[slotOf(previous, word)] as number);
            // Points fade, so that chance pairs in a long line do not add up.
            points = earned > 0 ? points + earned : points - (points >> 3);
          }
          previous = word;
        }
        if (last !== OTHER) followsWord = isWord;
        else if (followsWord && previous === SIGN_HASH) low = mix(low, code);
        if (code === NEW_LINE) break;
        word = digits = nameLetters = numbers = 0;
      }
      last = letter;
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
