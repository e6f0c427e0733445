// Nearly all of a scan's time goes here, so a line is read once, a character at a time, and no
// string is made of it unless it is needed.
import {
  CODE_WORDS,
  hasDigit,
  hasLettersOfName,
  isBareCode,
  LINKING_WORDS,
  MAX_LINE,
  SIGN_WORD,
} from '../signature.ts';
import { hashWord, type Sieve } from './sieve.ts';

const IS_DIGIT = 1;
/** A letter that hexadecimal does not use. */
const IS_NAME_LETTER = 2;
let knownLetters: Int32Array | undefined;

/** For each character of a word: its lower case, shifted past those two flags. For any other, 0. */
function listLetters(): Int32Array {
  return new Int32Array(2 ** 16).map((_, code) => {
    const character = String.fromCharCode(code);
    if (!/[\p{L}\p{N}_]/u.test(character)) return 0;
    const lower = character.toLowerCase();
    const flag = hasDigit(lower) ? IS_DIGIT : lower > 'f' ? IS_NAME_LETTER : 0;
    return (lower.charCodeAt(0) << 2) | flag;
  });
}

const NEW_LINE = 10;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;

const mix = (hash: number, value: number): number =>
  Math.imul(hash ^ value, 0x2c_1b_3c_6d) ^ (hash >>> 15);

const SIGN_HASH = hashWord(SIGN_WORD);
const CODE_HASHES = new Set([...CODE_WORDS, ...LINKING_WORDS].map(hashWord));

/** Before a quote or a hyphen, a name's number may count. */
const endsLiteral = (code: number): boolean => code === QUOTE || code === 0x27 || code === 0x2d;

/** What stands before a quoted field that holds a message. */
export const FIELD_NAME = String.raw`(?:msg|message|log|err|error|stack\w{0,6}|exception)"?[:=] ?`;
const OPENS_FIELD = new RegExp(`(?<=${FIELD_NAME})"`, 'iy');

/** In such a field, a line's break or a colour code would run into the word after it. */
const ESCAPE = /[nrt\\"]|u001b\[[\d;]*m|u[\da-f]{4}/y;

const joinHashes = (high: number, low: number): number => (high >>> 11) * 2 ** 32 + (low >>> 0);

/**
 * Lines with the same `shape` have the same steady words. `index` counts from 0. The result `false`
 * tells the sieve that the line matched nothing.
 */
export type OnLine = (shape: number, index: number, start: number, end: number) => unknown;

const words = new Int32Array(MAX_LINE);

/** A text's characters, and a line's break after them. An array is far quicker to read than a string. */
function codesOf(text: string): Uint16Array {
  const codes = new Uint16Array(text.length + 1).fill(NEW_LINE);
  for (let index = 0; index < text.length; index++) codes[index] = text.charCodeAt(index);
  return codes;
}

function hashWithoutDigits(codes: Uint16Array, start: number, end: number): number {
  let hash = 0;
  for (let index = start; index < end; index++) {
    const letter = (knownLetters as Int32Array)[codes[index] as number] as number;
    if ((letter & IS_DIGIT) === 0) hash = (Math.imul(hash, 31) + (letter >> 2)) | 0;
  }
  return hash;
}

/** Calls back for each line that has a word and passes the sieve, if any. Gives the number of lines. */
export function readShapes(
  text: string,
  onLine: OnLine,
  sieve?: Sieve,
  codes = codesOf(text),
): number {
  const letters = (knownLetters ??= listLetters());
  const { length } = text;
  let index = 0;
  for (let start = 0; start < length; index++) {
    // An outline is a shape in which the words that no bug has, such as random names, are all alike.
    let shape = 0,
      outline = 0,
      shared = 0,
      previous = 0,
      count = 0;
    let followsWord = false;
    let quote = -1;
    let end = start;
    for (; ; end++) {
      const first = end;
      let code = codes[end] as number;
      let letter = letters[code] as number;
      if (letter !== 0) {
        const startsWithDigit = (letter & IS_DIGIT) !== 0;
        let hash = 0,
          nameLetters = 0,
          numbers = 0,
          last = 0;
        // Without a branch, since the processor cannot foresee the digits of a random id.
        do {
          hash = (Math.imul(hash, 31) + (letter >> 2)) | 0;
          numbers += letter & ~last & IS_DIGIT;
          nameLetters += (letter & IS_NAME_LETTER) >> 1;
          last = letter;
          code = codes[++end] as number;
          letter = letters[code] as number;
        } while (letter !== 0);

        const isWord = !startsWithDigit && hasLettersOfName(nameLetters, numbers);
        if (
          numbers > 0 &&
          ((followsWord && CODE_HASHES.has(previous)) || isBareCode(text, first, end))
        )
          shared = mix(shared, hash);
        if (isWord) {
          const word = numbers > 0 ? hashWithoutDigits(codes, first, end) : hash;
          const whole = endsLiteral(code) ? hash : word;
          // What follows a word, its digits and a domain's short ending can make it one that varies.
          const kind = code * 4 + (numbers > 0 ? 1 : 0) + (end - first > 3 ? 0 : 2);
          const part = !sieve || sieve.knows(word) ? whole : kind;
          shape = mix(shape, whole);
          outline = mix(outline, part);
          shared = (Math.imul(shared, 0x01_00_01_93) + part) | 0;
          if (count < MAX_LINE) words[count++] = word;
          previous = word;
        }
        followsWord = isWord;
      } else if (followsWord && previous === SIGN_HASH) shared = mix(shared, code);
      if (code === NEW_LINE) break;
      if (code === QUOTE) quote = end;
      // Docker ends every line's field so.
      else if (code === BACKSLASH && codes[end + 1] === 0x6e && codes[end + 2] === QUOTE) end++;
      else if (code === BACKSLASH && quote >= 0) {
        OPENS_FIELD.lastIndex = quote;
        ESCAPE.lastIndex = end + 1;
        if (OPENS_FIELD.test(text) && ESCAPE.test(text)) end = ESCAPE.lastIndex - 1;
      }
    }
    const rough = joinHashes(outline, shared);
    if (count > 0 && !sieve?.hasRejected(rough)) {
      const passes = !sieve || sieve.passes(words, count);
      if (!passes || onLine(joinHashes(shape, shared), index, start, end) === false)
        sieve?.reject(rough);
    }
    start = end + 1;
  }
  return index;
}

/** Takes out colour codes, which would run into the words beside them. */
export const plainLog = (text: string): string =>
  text.includes('\x1b') ? text.replaceAll(/\x1b\[[\d;?]*[A-Za-z]/g, '') : text;
