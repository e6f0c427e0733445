import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  `a an and are as at be been but by can do does for from has have i if in into is it its of on or s should so t that the their
  then there these this to was we were when which while will with would you`.split(/\s+/),
);

export const WORD = /[\p{L}\p{N}]+/gu;
const WORD_PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
const MAX_WORD_LENGTH = 40;

/** The words of a text as typed, without the commonest ones. */
export function wordsIn(text: string): string[] {
  return (text.match(WORD) ?? []).filter(
    (word) => word.length <= MAX_WORD_LENGTH && !STOP_WORDS.has(word.toLowerCase()),
  );
}

const stemOf = (word: string): string =>
  stemmer(/\W/.test(word) ? word.normalize('NFKD').replaceAll(/[\p{M} ]/gu, '') : word);

/** A word's own term, followed by those of its parts if it is written in camel case. */
export function termsOf(word: string): string[] {
  const isNoise = word.length > MAX_WORD_LENGTH || /\d{5}|\d[a-f]+\d/i.test(word);
  if (isNoise || STOP_WORDS.has(word.toLowerCase())) return [];
  const parts = word.match(WORD_PART) ?? [];
  return [word, ...(parts.length > 1 ? parts.filter((part) => part.length > 2) : [])].map(stemOf);
}
