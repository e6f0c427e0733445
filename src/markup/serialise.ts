import type { Nodes, Root } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { mdxToMarkdown } from 'mdast-util-mdx';
import { type Options, toMarkdown as serialise } from 'mdast-util-to-markdown';
import type { Block } from './nodes.ts';
import { shortcuts } from './shortcuts.ts';
import { transform } from './transform.ts';

const escapes: Options = {
  unsafe: [
    // A line that starts with `import` or `export` is JavaScript to MDX.
    { atBreak: true, character: 'i', after: String.raw`mport\b` },
    { atBreak: true, character: 'e', after: String.raw`xport\b` },
    // GFM takes these for the start of a bare URL in any case, and then ignores escapes after it.
    {
      character: ':',
      before: '[pPsS]',
      after: '//',
      inConstruct: 'phrasing',
      notInConstruct: ['link'],
    },
  ],
};

/** The options that decide what is written. The shortcuts only make it faster. */
export const dialect: Options = {
  extensions: [gfmToMarkdown({ tablePipeAlign: false }), mdxToMarkdown(), escapes],
  bullet: '-',
  resourceLink: true,
};

const options: Options = { extensions: [dialect, shortcuts] };

/** A table row is one line, so a break in a cell has to be an element. */
function breaksInCells(node: Nodes): Nodes[] | undefined {
  if (node.type === 'paragraph') return [node];
  if (node.type !== 'table') return undefined;
  return transform([node], ({ type }) =>
    type === 'break'
      ? [{ type: 'mdxJsxTextElement', name: 'br', attributes: [], children: [] }]
      : undefined,
  );
}

/** Writes text that means the same as Markdown and as MDX. */
export function toMarkdown(blocks: Block[]): string {
  const root: Root = { type: 'root', children: transform(blocks, breaksInCells) };
  return serialise(root, options);
}
