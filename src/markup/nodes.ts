import type {
  BlockContent,
  Code,
  Heading,
  Link,
  Nodes,
  Paragraph,
  PhrasingContent,
  Table,
  Text,
} from 'mdast';
import { RecordError } from '../problems/diagnostic.ts';
import { MAX_NESTING } from '../problems/limits.ts';

export type Block = BlockContent;
export type Inline = PhrasingContent;

export const text = (value: string): Text => ({ type: 'text', value });

export const paragraph = (children: Inline[]): Paragraph => ({ type: 'paragraph', children });

export const code = (value: string, lang?: string): Code => ({ type: 'code', value, lang });

export const link = (url: string, children: Inline[]): Link => ({ type: 'link', url, children });

export const heading = (depth: number, children: Inline[]): Heading => ({
  type: 'heading',
  depth: Math.min(Math.max(depth, 1), 6) as Heading['depth'],
  children,
});

/** The title of a panel or a code block. */
export const caption = (title: string | undefined): Block[] =>
  title ? [paragraph([{ type: 'strong', children: [text(title)] }])] : [];

/** Markdown tables always have a header row, so a table without one gets an empty one. */
export function table(rows: Inline[][][], hasHeader: boolean): Table {
  return {
    type: 'table',
    children: (hasHeader ? rows : [[], ...rows]).map((cells) => ({
      type: 'tableRow',
      children: cells.map((children) => ({ type: 'tableCell', children })),
    })),
  };
}

export function joinLines(lines: Inline[][]): Inline[] {
  return lines.flatMap((line, index) => (index === 0 ? line : [{ type: 'break' }, ...line]));
}

/** Text with a break at each line end. */
export const asLines = (value: string): Inline[] =>
  joinLines(value.split('\n').map((line) => [text(line)]));

/** Lays blocks out as lines, for a table cell, which cannot hold blocks. */
export function inlineOf(blocks: Nodes[]): Inline[] {
  return joinLines(
    blocks.map((block): Inline[] => {
      if (block.type === 'paragraph' || block.type === 'heading' || block.type === 'tableCell') {
        return block.children;
      }
      if (block.type === 'listItem' && typeof block.checked === 'boolean')
        return [text(block.checked ? '☑ ' : '☐ '), ...inlineOf(block.children)];
      if (block.type !== 'code') return 'children' in block ? inlineOf(block.children) : [];
      return joinLines(block.value.split('\n').map((value) => [{ type: 'inlineCode', value }]));
    }),
  );
}

const HOLDS_LINE = new Set([
  'paragraph',
  'heading',
  'tableCell',
  'link',
  'strong',
  'emphasis',
  'delete',
]);

/** The text that a reader sees, with a line end after each line and block. */
export function textOf(node: Nodes | Nodes[]): string {
  if (Array.isArray(node)) return joinText(node, '\n');
  if (node.type === 'break') return '\n';
  if ('value' in node) return node.value;
  return 'children' in node ? joinText(node.children, HOLDS_LINE.has(node.type) ? '' : '\n') : '';
}

function joinText(nodes: Nodes[], separator: string): string {
  let joined = '';
  for (const [index, node] of nodes.entries())
    joined += (index > 0 ? separator : '') + textOf(node);
  return joined;
}

export function checkDepth(depth: number): void {
  if (depth > MAX_NESTING)
    throw new RecordError(`its text is nested over ${MAX_NESTING} levels deep`);
}

/** Refuses a tree that would overflow the stack of the functions that walk it. */
export function checkTreeDepth(node: object, depth = 0): void {
  checkDepth(depth);
  if ('children' in node && Array.isArray(node.children)) {
    for (const child of node.children) checkTreeDepth(child, depth + 1);
  }
}
