import { type Block, type Inline, link, text } from '../markup/nodes.ts';
import { transform } from '../markup/transform.ts';

/** `comment #2`, unless the words beside it put it in another bug. */
const COMMENT =
  /(?<!(?:\d|\bits|\bthat|\btheir)['’s,]{0,2}\s{1,2}\(?)\b(comment\s?#?\s?(\d{1,4}))\b(?![.,:-]\d|\s(?:of|in|on|from|at|there)\s(?!this\b))/gi;

/** Links each mention of a comment to it, if its number is among those on the page. */
export function linkReplies(blocks: Block[], numbers: Set<number>): Block[] {
  let isAfterLink = false;
  return transform(blocks, (node) => {
    const followsLink = isAfterLink;
    isAfterLink = node.type === 'link';
    // A fold copies other text, which may be another bug's.
    if (node.type === 'link' || node.type === 'mdxJsxFlowElement') return [node];
    if (node.type !== 'text' || !/comment/i.test(node.value)) return undefined;
    const parts: Inline[] = [];
    let position = 0;
    for (const { 1: words = '', 2: number, index } of node.value.matchAll(COMMENT)) {
      // In `bug 12 comment 3`, the bug is already a link.
      if (!numbers.has(Number(number)) || (followsLink && index < 4)) continue;
      parts.push(
        text(node.value.slice(position, index)),
        link(`#comment-${Number(number)}`, [text(words)]),
      );
      position = index + words.length;
    }
    return position > 0 ? [...parts, text(node.value.slice(position))] : undefined;
  });
}
