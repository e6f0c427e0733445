import type { Heading, Paragraph } from 'mdast';

/** What has a meaning somewhere in Markdown, GFM or MDX: anywhere, at a line's start, or at its end. */
const MAY_BE_SYNTAX = /[\\`*_[\]<{~|&@\t\r\n]|:\/|w\.|^(?:[^a-z("']|import|export|$)|[ #]$/i;

/**
 * Most paragraphs and headings are only words, with nothing to escape, and the serialiser's work on
 * them is wasted. This gives their Markdown, and `undefined` for any other.
 */
export function plainProse({ type, children }: Paragraph | Heading): string | undefined {
  if (children.length % 2 === 0) return undefined;
  let written = '';
  for (const [index, child] of children.entries()) {
    if (index % 2 === 0 && child.type === 'text' && !MAY_BE_SYNTAX.test(child.value))
      written += child.value;
    else if (index % 2 === 1 && child.type === 'break' && type === 'paragraph') written += '\\\n';
    else return undefined;
  }
  return written;
}
