import type { PassageLine, Original, CopyableText } from './passage.ts';
import { runsIn } from './words.ts';

/** The result of one comparison, with an item for each word of a passage. */
export interface Matches {
  /** The withheld text that the word and its neighbours repeat. */
  originals: (Original | undefined)[];
  /** Whether they also repeat public text. */
  isPublic: boolean[];
}

/** What is to be cut from a passage, and whose text it is. */
export interface Copies {
  isCopied: boolean[];
  origins: Set<string>;
}

export const flagsFor = ({ words }: CopyableText): boolean[] => words.map(() => false);

/** The line that each word is in. */
function linesByWord({ lines }: CopyableText): PassageLine[] {
  return lines.flatMap((line) => Array.from({ length: line.end - line.start }, () => line));
}

/**
 * Marks the suspect words of each line in which any of them is not public. Cutting only the
 * words that are new would leave the shape of the sentence, and a line full of holes.
 */
export function markLines(
  { lines }: CopyableText,
  isSuspect: boolean[],
  isPublic: boolean[],
  isCopied: boolean[],
): void {
  for (const { start, end, stockWords } of lines) {
    let hasSecret = false;
    for (let index = start + stockWords; index < end; index++)
      hasSecret ||= Boolean(isSuspect[index] && !isPublic[index]);
    if (hasSecret)
      for (let index = start; index < end; index++) isCopied[index] ||= !!isSuspect[index];
  }
}

/** A stretch of words that repeat withheld text. */
export interface WordRun {
  length: number;
  text: string;
  /** For each word that is neither public nor from a template, the line that it is in. */
  secrets: PassageLine[];
  /** Whether it fills a line, or more. */
  isWholeLine: boolean;
  /** Whether it is as long as the withheld text. */
  isWholeOriginal: boolean;
}

/** Adds the runs of matches that `isCopy` accepts to `copies`. */
export function markRuns(
  passage: CopyableText,
  { originals, isPublic }: Matches,
  isCopy: (run: WordRun) => boolean,
  copies: Copies,
): void {
  const runs = runsIn(originals);
  if (runs.length === 0) return;
  const lines = linesByWord(passage);
  const isSuspect = flagsFor(passage);
  for (const { start, end } of runs) {
    const sources = new Set<Original>();
    const secrets: PassageLine[] = [];
    for (let index = start; index < end; index++) {
      const line = lines[index] as PassageLine;
      if (isPublic[index] || index < line.start + line.stockWords) continue;
      secrets.push(line);
      sources.add(originals[index] as Original);
    }
    const run = {
      length: end - start,
      text: passage.text.slice(passage.words[start]?.start, passage.words[end - 1]?.end),
      secrets,
      isWholeLine: secrets.some((line) => line.start + line.stockWords >= start && line.end <= end),
      isWholeOriginal: sources.values().some(({ words }) => words.length <= end - start),
    };
    if (secrets.length === 0 || !isCopy(run)) continue;
    isSuspect.fill(true, start, end);
    for (const { origin } of sources) copies.origins.add(origin);
  }
  markLines(passage, isSuspect, isPublic, copies.isCopied);
}
