import type { Nodes } from 'mdast';
import { type Inline, link, text } from '../markup/nodes.ts';
import { transform } from '../markup/transform.ts';
import { mentionsIn } from '../trackers/mentions.ts';
import type { MentionContext } from '../trackers/tracker.ts';
import type { Reference } from '../bug/reference.ts';

/** Makes a link of each mention outside links and code. `addressOf` may decline one. */
export function linkMentions<Node extends Nodes>(
  nodes: Node[],
  setting: MentionContext,
  addressOf: (target: Reference) => string | undefined,
): Node[] {
  return transform(nodes, (node) => {
    if (node.type === 'link') return [node];
    if (node.type !== 'text') return undefined;
    const mentions = mentionsIn(node.value, setting);
    if (mentions.length === 0) return undefined;
    const parts: Inline[] = [];
    let position = 0;
    for (const { target, start, end } of mentions) {
      const url = addressOf(target);
      if (!url) continue;
      if (start > position) parts.push(text(node.value.slice(position, start)));
      parts.push(link(url, [text(node.value.slice(start, end))]));
      position = end;
    }
    return position < node.value.length ? [...parts, text(node.value.slice(position))] : parts;
  });
}
