// The one ranking by words: BM25F, whose weights for each bug are worked out by the build.
import { MAX_WEIGHT } from '../index-format.ts';
import { wordsIn } from '../words.ts';
import { excerptOf } from './excerpt.ts';
import { withPhrases } from './phrases.ts';
import { type Hit, type IndexReader, ranked } from './reader.ts';
import { lookUpWords, type QueryWord, type Reading, readingOf } from './readings.ts';

const MAX_WORDS = 40;

/** Less than BM25's 1, since two people who describe one fault seldom pick the same rare words. */
const RARITY_POWER = 0.85;

/** A bug with under half of the words is a match only if it has this share of the best possible score. */
const MIN_SCORE = 0.15;

/** What the likely meaning of a word counts for, if some bug has the word as it was typed. */
const DOUBTFUL = 0.7;

const QUOTED = /["“„]([^"“”„]+)["”“]/g;

/** With more words outside them, quotes are a sentence's own punctuation, as in a copied title. */
const MAX_BESIDE_PHRASE = 3;

export interface Correction {
  typed: string;
  meant: string;
}

export interface WordMatches {
  hits: Hit[];
  corrections: Correction[];
}

export interface WordOptions {
  /** A person typed the text, so it may hold slips, compounds and phrases in quotes. */
  isTyped?: boolean;
  /** The terms of versions, which count as further words. */
  versions?: string[];
}

/** The phrases that a query asks for, each as its words. */
export function phrasesIn(text: string): string[][] {
  if (wordsIn(text.replaceAll(QUOTED, ' ')).length > MAX_BESIDE_PHRASE) return [];
  const phrases = Array.from(text.matchAll(QUOTED), ([, phrase = '']) => wordsIn(phrase));
  return phrases.filter((words) => words.length > 0).map((words) => words.slice(0, MAX_WORDS));
}

/** A rare spelling of a common word says no more than that word does. */
const worthOf = ({ rarity, share }: Reading, most = Infinity): number =>
  share * Math.min(rarity, most) ** RARITY_POWER;

/** Each bug's score, and how many of the words it has. */
function tally(words: QueryWord[], bugs: number): { scores: Float64Array; held: Uint8Array } {
  const [scores, held] = [new Float64Array(bugs), new Uint8Array(bugs)];
  for (const { readings, parts } of words) {
    const best = new Float64Array(bugs);
    for (const reading of readings) {
      const worth = worthOf(reading, readings[0].rarity);
      for (const [bug, weight] of reading.weights)
        best[bug] = Math.max(best[bug] as number, weight * worth);
    }
    for (let bug = 0; bug < bugs; bug++) {
      (scores[bug] as number) += best[bug] as number;
      (held[bug] as number) += Number(best[bug] !== 0);
    }
    for (const part of parts) {
      const worth = worthOf(part);
      for (const [bug, weight] of part.weights) (scores[bug] as number) += weight * worth;
    }
  }
  return { scores, held };
}

/** How well a guess goes with the rest of the query: the best score that one of its bugs would get. */
function fitOf({ weights }: Reading, scores: Float64Array): number {
  let fit = 0;
  for (const [bug, weight] of weights) fit = Math.max(fit, weight + (scores[bug] as number));
  return fit + Math.log(weights.size);
}

/** Adds to each doubtful word the guess that fits best, and tells which. */
function correct(words: QueryWord[], bugs: number): Correction[] {
  return words.flatMap((word) => {
    const known = Math.max(...word.readings.map(({ weights }) => weights.size));
    // One bug's slip is not corrected into another's.
    const guesses = word.guesses.filter(({ weights }) => weights.size > known * 4);
    if (guesses.length === 0) return [];
    const others = words
      .filter((other) => other !== word)
      .map((other): QueryWord => ({ ...other, readings: [...other.readings, ...other.guesses] }));
    const { scores } = tally(others, bugs);
    const guess = guesses.reduce((a, b) => (fitOf(b, scores) > fitOf(a, scores) ? b : a));
    word.readings.push({ ...guess, share: known > 0 ? DOUBTFUL : 1 });
    return { typed: word.typed, meant: guess.word };
  });
}

function hitsFor(words: QueryWord[], index: IndexReader, isAnyMatch: boolean): Hit[] {
  const { scores, held } = tally(words, index.manifest.bugs);
  const possible = words.reduce((sum, { readings }) => sum + worthOf(readings[0]) * MAX_WEIGHT, 0);
  const worth = new Map(
    words
      .flatMap(({ readings, parts }) => [...readings, ...parts])
      .filter(({ weights }) => weights.size > 0)
      .flatMap((reading) => reading.terms.map((term) => [term, worthOf(reading)] as const)),
  );
  const hits: Hit[] = [];
  for (const [bug, score] of scores.entries()) {
    const count = held[bug] as number;
    // One real word among nonsense is no match.
    const isClose = score > 0 && (count * 2 >= words.length || score >= possible * MIN_SCORE);
    if (!isClose && !isAnyMatch) continue;
    const excerpt = async (): Promise<string> => excerptOf(await index.text(bug), worth);
    hits.push({ bug, score, excerpt, isPartial: count < words.length });
  }
  return ranked(hits);
}

async function versionWord(term: string, index: IndexReader): Promise<QueryWord> {
  // A version's weights go up to 4, where a word's go up to `MAX_WEIGHT`.
  const reading = await readingOf(term, index);
  const weights = new Map([...reading.weights].map(([bug, weight]) => [bug, weight * 7]));
  return { typed: term, readings: [{ ...reading, weights }], parts: [], guesses: [] };
}

export async function matchWords(
  text: string,
  index: IndexReader,
  { isTyped = false, versions = [] }: WordOptions = {},
): Promise<WordMatches> {
  const phrases = isTyped ? phrasesIn(text) : [];
  const isLiteral = (word: string): boolean => !isTyped || phrases.flat().includes(word);
  const [words, named] = await Promise.all([
    lookUpWords(wordsIn(text).slice(0, MAX_WORDS), index, isLiteral),
    Promise.all(versions.map((term) => versionWord(term, index))),
  ]);
  const corrections = correct(words, index.manifest.bugs);
  const all = [...words, ...named];
  if (phrases.length === 0) return { hits: hitsFor(all, index, false), corrections };

  const hits = await withPhrases(hitsFor(all, index, true), phrases, index);
  if (hits.length > 0) return { hits, corrections };
  const closest = hitsFor(all, index, false).map((hit) => ({ ...hit, isPartial: true }));
  return { hits: closest, corrections };
}
