import { MASK } from '../../bug/placeholder.ts';
import type { Span } from '../splice.ts';

/** A run of characters between spaces, known only by a hash of its letters and digits. */
export interface Word {
  hash: number;
  start: number;
  end: number;
}

const MASK_HERE = new RegExp(MASK, 'y');
const LIST_NUMBER = /^\d{1,2}[.)]$/;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

const isSpace = (code: number): boolean => code <= 0x20 || code === 0xa0 || code === 0x3000;

/** The lower-case form of a letter or digit, or 0 for any other character. */
function folded(code: number): number {
  if (code >= 0x80) {
    const character = String.fromCharCode(code);
    return LETTER_OR_DIGIT.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
  }
  const lower = code | 0x20;
  if (lower >= 0x61 && lower <= 0x7a) return lower;
  return code >= 0x30 && code <= 0x39 ? code : 0;
}

/** Ignores what changes when text is copied: case, punctuation, wrapping, list numbers and masks. */
export function splitWords(text: string): Word[] {
  const words: Word[] = [];
  let [start, hash] = [0, 0];
  const finish = (end: number, next: number): void => {
    if (hash !== 0 && !(end - start <= 3 && LIST_NUMBER.test(text.slice(start, end))))
      words.push({ hash, start, end });
    start = next;
    hash = 0;
  };
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    MASK_HERE.lastIndex = index;
    if (isSpace(code)) finish(index, index + 1);
    else if (code === 0x5b && MASK_HERE.test(text)) {
      finish(index, MASK_HERE.lastIndex);
      index = start - 1;
    } else {
      const letter = folded(code);
      if (letter) hash = Math.imul((hash || 0x81_1c_9d_c5) ^ letter, 0x01_00_01_93);
      if (letter >= 0xe00 && UNSPACED_SCRIPT.test(text.charAt(index))) finish(index + 1, index + 1);
    }
  }
  finish(text.length, text.length);
  return words;
}

/** A 53-bit hash of the `size` words from `start`. */
export function phraseAt(words: Word[], start: number, size: number): number {
  let [high, low] = [size, size];
  for (let index = start; index < start + size; index++) {
    const { hash } = words[index] as Word;
    high = Math.imul(high ^ (high >>> 15) ^ hash, 0x85_eb_ca_6b);
    low = Math.imul((low ^ (low >>> 13)) + hash, 0xc2_b2_ae_35);
  }
  return (high >>> 0) * 2 ** 21 + (low >>> 11);
}

/** The hash of every phrase of `size` words, by the position of its first. */
export function phrasesIn(words: Word[], size: number): number[] {
  const phrases: number[] = [];
  for (let start = 0; start + size <= words.length; start++)
    phrases.push(phraseAt(words, start, size));
  return phrases;
}

/** The longest stretches of positions that hold a value. */
export function runsIn(values: unknown[]): Span[] {
  const runs: Span[] = [];
  for (let index = 0; index < values.length; index++) {
    if (!values[index]) continue;
    const last = runs.at(-1);
    if (last?.end === index) last.end++;
    else runs.push({ start: index, end: index + 1 });
  }
  return runs;
}
