import { type Block, textOf } from '../markup/nodes.ts';
import { toMarkdown } from '../markup/serialise.ts';
import { isPlaceholder } from '../bug/placeholder.ts';
import { sectionKindOf } from '../prose/template.ts';
import type { ProseFact, Passage } from './passage.ts';
import { liftLabels, sectionsOf } from './sections.ts';

const NO_WORKAROUND = /^(?:no\b|none|not\b|n\/a|unknown|nothing|there is no|\?)/i;

/** In a comment: the paragraph after a `Workaround` label, with the code and lists that go with it. */
function afterLabel(written: Block[]): Block[] {
  const blocks = written.flatMap((block) =>
    block.type === 'paragraph' ? liftLabels(block) : block,
  );
  const label = blocks.findIndex(
    (block) => block.type !== 'code' && sectionKindOf(textOf(block)) === 'workaround',
  );
  const rest = label < 0 ? [] : blocks.slice(label + 1);
  const end = rest.findIndex(
    (block, index) =>
      index > 0 &&
      (block.type === 'paragraph' || block.type === 'heading') &&
      ![block, rest[index - 1] ?? []].some((each) => textOf(each).endsWith(':')),
  );
  return end < 0 ? rest : rest.slice(0, end);
}

/** The report's own workaround or, failing that, the latest one that a comment labels as such. */
export function findWorkaround(passages: Passage[]): ProseFact[] {
  const candidates = passages
    .filter(({ text, isNotice }) => !isNotice && /work[- ]?around/i.test(text))
    .map(({ comment, blocks }) => ({
      comment,
      blocks:
        comment === 0
          ? (sectionsOf(blocks).find(({ kind }) => kind === 'workaround')?.blocks ?? [])
          : afterLabel(blocks),
    }))
    .filter(({ blocks }) => !isPlaceholder(textOf(blocks)) && !NO_WORKAROUND.test(textOf(blocks)));
  const chosen = candidates.find(({ comment }) => comment === 0) ?? candidates.at(-1);
  return chosen
    ? [{ fact: 'workaround', value: toMarkdown(chosen.blocks).trim(), comment: chosen.comment }]
    : [];
}
