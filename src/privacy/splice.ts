/** The nodes within a line. A secret may be split by these, and any other node ends it. */
export const INLINE = new Set(['text', 'inlineCode', 'strong', 'emphasis', 'delete', 'link']);

/** Positions in a text or a list of words, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A part of a longer text, and where it starts in that. */
interface Piece {
  text: string;
  offset: number;
}

/**
 * Replaces stretches of a text that is held in pieces, both in order. A stretch that spans several
 * pieces gets its notice in the first.
 */
export function splice<Stretch extends Span>(
  pieces: Piece[],
  stretches: Stretch[],
  noticeFor: (stretch: Stretch) => string,
): string[] {
  let next = 0;
  return pieces.map(({ text, offset }) => {
    const end = offset + text.length;
    let [spliced, position] = ['', offset];
    for (let stretch; (stretch = stretches[next]) && stretch.start < end; next++) {
      if (stretch.start >= offset)
        spliced += text.slice(position - offset, stretch.start - offset) + noticeFor(stretch);
      position = Math.min(stretch.end, end);
      if (stretch.end > end) break;
    }
    return spliced + text.slice(position - offset);
  });
}
