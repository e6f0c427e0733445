// Finds copies by their layout, for when the withheld text is not available to compare.
import { NOTICES, referenceInNotice } from '../../trackers/notices.ts';
import { LEFT_OUT } from '../../bug/placeholder.ts';
import type { Span } from '../splice.ts';
import type { PassageLine, CopyableText } from './passage.ts';
import { splitWords, type Word } from './words.ts';

const opensWith = (line: PassageLine, notice: RegExp): boolean => line.text.search(notice) === 0;

/** The numbers of the bugs that a clone's banners name. */
export function bannersIn({ lines }: CopyableText): string[] {
  return lines.flatMap(
    ({ text, isQuoted }) => (!isQuoted && referenceInNotice('cloneBanner', text)?.key) || [],
  );
}

/** The part of a clone's field that cloning filled. What stands above a banner was added. */
export function clonedSpan({ lines, words }: CopyableText): Span {
  const banner = lines.find(({ text }) => NOTICES.cloneBanner.test(text));
  return { start: banner?.start ?? 0, end: words.length };
}

/** The parent's comments in a clone's description, each with the line that introduces it. */
export function copiedComments({ lines, words }: CopyableText): { heading: Span; body: Span }[] {
  const headings = lines.filter((line) => opensWith(line, NOTICES.copiedComment));
  return headings.map((heading, index) => ({
    heading,
    body: { start: heading.end, end: headings[index + 1]?.start ?? words.length },
  }));
}

export interface Quotation extends PassageLine {
  /** What the line above the quotation names. Without a bug, it is this one. */
  repliesTo?: { bug?: string; comment: string };
}

/** The quoted lines of a passage, and the lines that say whom they quote. */
export function quotedLines({ lines }: CopyableText): Quotation[] {
  let repliesTo: Quotation['repliesTo'];
  return lines.flatMap((line) => {
    const reply = !line.isQuoted && NOTICES.reply.exec(line.text)?.[0];
    if (reply) {
      const [, bug, comment = ''] = /(?:bug #?(\d+),? )?comment #?(\d+)\)$/i.exec(reply) ?? [];
      repliesTo = { bug, comment };
    }
    return line.isQuoted || reply === line.text.trim() ? { ...line, repliesTo } : [];
  });
}

const spell = (words: Word[]): string => words.map(({ hash }) => `${hash} `).join('');

/**
 * Finds again what an earlier import left out of a passage: all but the stretches that it kept.
 * So the page itself remembers the copy, and nothing need be stored about the withheld words.
 */
export function leftOutBefore({ words }: CopyableText, former: CopyableText): Span[] {
  const whole = ` ${spell(words)}`;
  const stretches = former.text.split(LEFT_OUT).map(splitWords);
  const spans: Span[] = [];
  let [next, offset] = [0, 0];
  for (const [index, kept] of stretches.entries()) {
    const wanted = ` ${spell(kept)}`;
    const isAtEnd = index === stretches.length - 1 && whole.endsWith(wanted);
    const found = whole.indexOf(
      wanted,
      isAtEnd ? Math.max(offset, whole.length - wanted.length) : offset,
    );
    // A stretch that has been edited since cannot be told from the copy beside it.
    if (found < 0) continue;
    const start = next + whole.slice(offset, found).split(' ').length - 1;
    if (index > 0) spans.push({ start: next, end: start });
    [next, offset] = [start + kept.length, found + wanted.length - 1];
    if (index === stretches.length - 1) return spans;
  }
  return [...spans, { start: next, end: words.length }];
}
