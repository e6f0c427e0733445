// How text becomes terms. The build and the query share it.
import { stemmer } from 'stemmer';
import { memoised } from '../text/memo.ts';
import { hashOf } from './hash.ts';

const STOP_WORDS = new Set(
  `a an and are as at be been but by can do does for from has have i if in into is it its of on or s should so t that the their
  then there these this to was we were when which while will with would you`.split(/\s+/),
);

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;

/** The scripts in which no space shows where a word ends. */
const UNSPACED = String.raw`[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]&&${LETTER}]`;
const HAS_UNSPACED = new RegExp(UNSPACED, 'v');

/** A letter with a sign, as in `c++` or `C#`, is a name of its own. */
const WORD = new RegExp(
  String.raw`[a-zA-Z](?:\+\+|#(?!\w))|[${LETTER}--${UNSPACED}]+|${UNSPACED}+`,
  'gv',
);
const WORD_PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
const MAX_WORD_LENGTH = 64;

export const isUnspaced = (text: string): boolean => HAS_UNSPACED.test(text);

/** No dictionary is needed if every two neighbouring characters count as a word. */
function splitUnspaced(run: string): string[] {
  const characters = [...run];
  return characters.length < 3 || !isUnspaced(run)
    ? [run]
    : characters.slice(1).map((second, index) => characters[index] + second);
}

/** The words of a text as written, in order. */
export function wordsIn(text: string): string[] {
  const words: string[] = text.match(WORD) ?? [];
  return isUnspaced(text) ? words.flatMap(splitUnspaced) : words;
}

/** The word without its case, accents and English ending. */
export const stemOf = memoised((word): string => {
  if (!/\W/.test(word)) return stemmer(word);
  return isUnspaced(word)
    ? word.normalize('NFKC')
    : stemmer(word.normalize('NFKD').replaceAll(/[\u0300-\u036F ]/g, ''));
});

function partsOf(word: string): string[] {
  const parts = isUnspaced(word) ? [...word] : (word.match(WORD_PART) ?? []);
  return parts.length > 1 ? parts.filter((part) => part.length > 2 || isUnspaced(part)) : [];
}

/** A word's own term, followed by those of its parts if it has any, as in camel case. None for the commonest words. */
export function termsOf(word: string): string[] {
  if (word.length > MAX_WORD_LENGTH || STOP_WORDS.has(word.toLowerCase())) return [];
  return [word, ...partsOf(word)].map(stemOf).filter(Boolean);
}

/** Whether a word is made of letters alone, so that it can be mistyped, cut short or joined to another. */
export const isSpelled = (word: string): boolean => /^\p{L}{3,30}$/u.test(word);

/** How many numbers `pairOf` can give. */
export const PAIRS = 2 ** 18;

export const hashOfWord = (word: string): number => hashOf(stemOf(word));

/** A number for two neighbouring words, from their hashes. Phrases are found by these. */
export const pairOf = (first: number, second: number): number =>
  (Math.imul(Math.imul(first, 31) ^ second, 0x9e_37_79_b1) >>> 8) % PAIRS;
