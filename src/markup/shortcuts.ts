import type { Link, Text } from 'mdast';
import { defaultHandlers, type Handle, type Options, type Info } from 'mdast-util-to-markdown';

/** What may have a meaning in Markdown, GFM or MDX wherever it stands. `snake_case` has none. */
const MAY_BE_SYNTAX = /[\\`*[\]<{~|@\t\r]|&[#a-z]|:\/|ww\.|(?<![a-z\d]{2})_|_(?![a-z\d]{2})|[!#]$/i;

/** A line that starts with anything but a word, or ends in a space. */
const MAY_BE_BLOCK_SYNTAX = /\n(?:[^a-z("']|import|export)| \n/i;

function needsNoEscapes(value: string, { before, after }: Info): boolean {
  // Beside other text, a piece of syntax could lie across the two.
  if (!value || /[\w\]]$/.test(before) || /^[\w#/]/.test(after)) return false;
  const lines = (/[\r\n]/.test(before) ? '\n' : '') + value + after.charAt(0);
  return !MAY_BE_SYNTAX.test(value) && !MAY_BE_BLOCK_SYNTAX.test(lines);
}

const text: Handle = (node: Text, parent, state, info) =>
  (parent?.type === 'paragraph' || !node.value.includes('\n')) && needsNoEscapes(node.value, info)
    ? node.value
    : defaultHandlers.text(node, parent, state, info);

/** An address or a label made of these is written as it is. */
const PLAIN_IN_LINK = /^[a-z\d][a-z\d:/.?=#%+,-]*$/i;

const link: Handle = (node: Link, parent, state, info) => {
  const [label, more] = node.children;
  const isPlain =
    label?.type === 'text' &&
    !more &&
    !node.title &&
    PLAIN_IN_LINK.test(label.value) &&
    PLAIN_IN_LINK.test(node.url);
  return isPlain
    ? `[${label.value}](${node.url})`
    : defaultHandlers.link(node, parent, state, info);
};

/**
 * The serialiser tries over a hundred rules on each text, and most text has nothing to escape.
 * These handlers write such text at once, and leave the rest to it.
 */
export const shortcuts: Options = {
  handlers: { text, link: Object.assign(link, { peek: () => '[' }) },
};
