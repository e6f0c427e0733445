import { hasDigit, hasProse, type Signature, signatureOf, WORD } from '../signature.ts';
import { isStock } from '../stock-lines.ts';

export interface Comparison {
  /** Nothing differs but what varies between machines. */
  isExact: boolean;
  /** From 0 to 1. */
  likeness: number;
  /** How many words the two have in common. */
  shared: number;
}

/** Words before or after the part in common count for less than a word that was replaced. */
const OUTER_WORD = 0.25;
const OTHER_CODE = 0.05;

/** The positions of the longest sequence of words that both lines have. */
function align(a: string[], b: string[]): [inA: number, inB: number][] {
  const width = b.length + 1;
  const lengths = new Uint16Array((a.length + 1) * width);
  const at = (i: number, j: number): number => lengths[i * width + j] as number;
  for (let i = 1; i <= a.length; i++)
    for (let j = 1; j <= b.length; j++)
      lengths[i * width + j] =
        a[i - 1] === b[j - 1] ? at(i - 1, j - 1) + 1 : Math.max(at(i - 1, j), at(i, j - 1));
  const pairs: [number, number][] = [];
  for (let [i, j] = [a.length, b.length]; i > 0 && j > 0;) {
    if (a[i - 1] === b[j - 1]) pairs.push([--i, --j]);
    else if (at(i - 1, j) > at(i, j - 1)) i--;
    else j--;
  }
  return pairs.toReversed();
}

/** A message of fewer words, such as `Permission denied`, takes its meaning from what is before it. */
export const STANDS_ALONE = 4;

/** A logger's part of a line ends with punctuation or a level. */
const LOGGERS_END = /[:\]|>)\t]|\s-\s|^(?:ERROR|FATAL|WARN|WARNING|INFO)\s/;

/** Whether `outer` is `inner` as a logger wrapped it: after its own name, or as a quoted field. */
function wraps(outer: Signature, inner: string[]): boolean {
  const { text, words, starts } = outer;
  if (inner.length < STANDS_ALONE || isStock(inner)) return false;
  const first = words.findIndex((_, start) => inner.every((word, n) => words[start + n] === word));
  if (first < 0) return false;
  const [before, next] = [text.slice(0, starts[first]), starts[first + inner.length]];
  if (
    /(?:msg|message|log|err|error)"?[:=] ?"[^"]*$/i.test(before) &&
    !hasProse(before.slice(before.lastIndexOf('"')))
  )
    return text.slice(starts[first + inner.length - 1], next).includes('"');
  const lead = text.slice(starts[0], starts[first]);
  const isLoggers = LOGGERS_END.test(text.slice(starts[first - 1], starts[first]));
  return (
    next === undefined && isLoggers && !hasProse(lead) && !/\s\/\w|(?:Error|Exception)\b/.test(lead)
  );
}

export function compareLines(logged: Signature, known: Signature): Comparison {
  const [a, b] = [logged.words, known.words];
  const shared = Math.min(a.length, b.length);
  if (a.join() === b.join() || wraps(logged, b) || wraps(known, a))
    return { isExact: true, likeness: 1, shared };

  const [plainA, plainB] = [a, b].map((words) => words.filter((word) => !hasDigit(word))) as [
    string[],
    string[],
  ];
  const pairs = align(plainA, plainB);
  const [[firstA, firstB] = [0, 0], [lastA, lastB] = [0, 0]] = [pairs[0], pairs.at(-1)];
  const ends = [
    [firstA, firstB],
    [plainA.length - 1 - lastA, plainB.length - 1 - lastB],
  ] as const;
  const inside = Math.max(lastA - firstA, lastB - firstB) + 1;
  const outside = ends.map(([x, y]) => Math.min(x, y) + OUTER_WORD * Math.abs(x - y));
  const likeness = pairs.length / outside.reduce((sum, each) => sum + each, inside);
  return { isExact: false, likeness: Math.min(likeness, 1 - OTHER_CODE), shared: pairs.length };
}

const WORD_OR_SIGN = new RegExp(`${WORD.source}|.`, 'u');

/** A line in parts, of which the second, the fourth and so on are the words that the other line lacks. */
export function splitAtDifferences(line: string, other: string): string[] {
  const { text, words, starts } = signatureOf(line);
  const shared = new Set(align(words, signatureOf(other).words).map(([position]) => position));
  const cuts = starts.flatMap((start, position) => {
    if (shared.has(position)) return [];
    const [{ length } = ''] = WORD_OR_SIGN.exec(text.slice(start)) ?? [];
    const continues = position > 0 && !shared.has(position - 1);
    const goesOn = position + 1 < words.length && !shared.has(position + 1);
    return [...(continues ? [] : [start]), ...(goesOn ? [] : [start + length])];
  });
  return [0, ...cuts].map((start, index) => text.slice(start, cuts[index]));
}
