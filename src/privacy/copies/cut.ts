import type { Nodes } from 'mdast';
import { type Block, paragraph, text, textOf } from '../../markup/nodes.ts';
import { tidy } from '../../markup/tidy.ts';
import { transform } from '../../markup/transform.ts';
import { LEFT_OUT } from '../../bug/placeholder.ts';
import { type Span, splice } from '../splice.ts';
import type { CopyableText } from './passage.ts';
import { runsIn, type Word } from './words.ts';

/** Two copied stretches of a line with at most this many words between them are cut as one. */
const MAX_EDIT = 2;

/** The stretches of text to remove. Each takes along the punctuation and masks at a line's ends. */
function stretchesToCut({ words, lines }: CopyableText, copied: boolean[]): Span[] {
  const isCut = copied.slice();
  const bounds = words.map(({ start, end }: Word) => ({ start, end }));
  for (const { start, end, stockWords, offset, text: line } of lines) {
    if (start === end) continue;
    isCut.fill(false, start, start + stockWords);
    const runs = runsIn(isCut.slice(start, end));
    for (const [index, run] of runs.entries()) {
      const next = runs[index + 1]?.start ?? Infinity;
      if (next - run.end <= MAX_EDIT) isCut.fill(true, start + run.end, start + next);
    }
    (bounds[start] as Span).start = offset;
    (bounds[end - 1] as Span).end = offset + line.length;
  }
  return runsIn(isCut).map(({ start, end }) => ({
    start: (bounds[start] as Span).start,
    end: (bounds[end - 1] as Span).end,
  }));
}

/** What is left of each node that a stretch touches. */
function cutLeaves({ leaves }: CopyableText, stretches: Span[]): Map<Nodes, Nodes[]> {
  const remains = new Map<Nodes, Nodes[]>();
  const pieces = [...leaves].map(([leaf, offset]) => ({ leaf, offset, text: textOf(leaf) }));
  const values = splice(pieces, stretches, () => LEFT_OUT);
  for (const [index, { leaf, text: written }] of pieces.entries()) {
    const value = values[index] ?? '';
    if (value !== written) remains.set(leaf, 'value' in leaf ? [{ ...leaf, value }] : []);
  }
  return remains;
}

/** The passage with one notice in place of each stretch of copied words, or nothing if it has none. */
export function cutCopies(passage: CopyableText, copied: boolean[]): Block[] | undefined {
  const stretches = copied.includes(true) ? stretchesToCut(passage, copied) : [];
  if (stretches.length === 0) return undefined;
  const remains = cutLeaves(passage, stretches);
  const cut = (node: Nodes): Nodes[] | undefined => {
    if (node.type !== 'link') return remains.get(node);
    // The address is part of what was copied.
    const children = transform<Nodes>(node.children, cut);
    return children === node.children ? undefined : children;
  };
  return tidyAroundFolds(transform(passage.blocks, cut));
}

/** Drops what cutting left empty. A block that is only the notice becomes a plain paragraph. */
function tidyAroundFolds(blocks: Block[]): Block[] {
  return blocks.flatMap((block): Block[] => {
    const rest = textOf(block).trim();
    if (rest === LEFT_OUT) return [paragraph([text(LEFT_OUT)])];
    if (block.type !== 'mdxJsxFlowElement') return tidy([block], { keepsLocalLinks: true });
    return rest ? [{ ...block, children: tidyAroundFolds(block.children as Block[]) }] : [];
  });
}
