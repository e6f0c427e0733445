import { component } from '../markup/components.ts';
import { type Block, textOf } from '../markup/nodes.ts';
import type { Post } from '../bug/draft.ts';
import { NOTICES } from '../trackers/notices.ts';

function isLine(block: Block | undefined, ...patterns: RegExp[]): boolean {
  if (block?.type !== 'paragraph') return false;
  const line = textOf(block);
  return patterns.some((pattern) => line.search(pattern) === 0);
}

/** Divides a clone's description from the copy of its parent's comments that follows it. */
export function splitCopiedThread(description: Block[]): [own: Block[], copied: Block[]] {
  const start = description.findIndex((block) => isLine(block, NOTICES.copiedComment));
  if (start < 0) return [description, []];
  const copy = component(
    'Fold',
    { summary: 'Comments copied from the original bug' },
    description.slice(start),
  );
  return [description.slice(0, start), [copy]];
}

/** Mass changes that people send from their own accounts. */
const BULK_NOTICES = [
  NOTICES.closedByAdvisory,
  NOTICES.duplicateOf,
  NOTICES.duplicatedBy,
  /This bug appears to have been reported against '\w+' during the/,
  /This (?:message|package) (?:is a reminder that|has changed (?:ownership|maintainer))/,
  /\S+ \d+ (?:changed to|entered) end-of-life \(EOL\) status/,
  /This issue has been automatically (?:marked|closed|locked)/,
];

export function isNotice(post: Post): boolean {
  return Boolean(post.isNotice) || isLine(post.blocks[0], ...BULK_NOTICES);
}

const squeeze = (blocks: Block[]): string => textOf(blocks).replaceAll(/\s+/g, '');

/** How much of the thread a quotation is looked for in, which keeps long threads linear. */
const LOOK_BACK = 50_000;

/** Folds quotations of the thread itself. Other quotations, such as logs, are new text and stay. */
export function foldQuotedReplies(posts: Post[], description: Block[]): Post[] {
  if (!posts.some(({ blocks }) => blocks.some(({ type }) => type === 'blockquote'))) return posts;
  const opening = squeeze(description).slice(0, LOOK_BACK);
  let earlier = '';
  return posts.map((post) => {
    const blocks = post.blocks.map((block, index) => {
      if (block.type !== 'blockquote') return block;
      const quoted = squeeze([block]);
      const isRepeat = (text: string): boolean =>
        text.includes(quoted.slice(0, 60)) && text.includes(quoted.slice(-60));
      const isReply =
        isLine(post.blocks[index - 1], NOTICES.reply) ||
        (quoted.length > 20 && [opening, earlier].some(isRepeat));
      return isReply ? component('Fold', { summary: 'Quoted text' }, [block]) : block;
    });
    earlier = (earlier + squeeze(post.blocks)).slice(-LOOK_BACK);
    return { ...post, blocks };
  });
}
