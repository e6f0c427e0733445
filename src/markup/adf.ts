import type { List, ListItem } from 'mdast';
import { attachmentUrl, type MarkupContext } from './context.ts';
import {
  type Block,
  caption,
  checkDepth,
  code,
  heading,
  type Inline,
  inlineOf,
  link,
  paragraph,
  table,
  text,
} from './nodes.ts';

/** A node of the Atlassian Document Format. */
interface AdfNode {
  type?: string;
  text?: string;
  attrs?: Record<string, unknown>;
  marks?: AdfNode[];
  content?: AdfNode[];
}

interface Scope {
  context: MarkupContext;
  depth: number;
}

const isNode = (value: unknown): value is AdfNode => typeof value === 'object' && value !== null;

const nodesIn = (value: unknown): AdfNode[] => (Array.isArray(value) ? value.filter(isNode) : []);

function attribute(node: AdfNode, ...names: string[]): string {
  const value = names.map((name) => node.attrs?.[name]).find(Boolean);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

const card = (node: AdfNode): Inline => link(attribute(node, 'url'), []);

function media(node: AdfNode, { context }: Scope): Inline {
  const name = attribute(node, 'alt') || 'attachment';
  return link(attribute(node, 'url') || attachmentUrl(name, context), [text(name)]);
}

const INLINES: Record<string, (node: AdfNode, scope: Scope) => Inline> = {
  text: (node) => nodesIn(node.marks).reduce(applyMark, plainOrCode(node)),
  hardBreak: () => ({ type: 'break' }),
  mention: (node, { context }) =>
    text(`@${(!context.hidesNames && attribute(node, 'text').replace(/^@/, '')) || 'someone'}`),
  emoji: (node) => text(attribute(node, 'text', 'shortName')),
  status: (node) => ({ type: 'strong', children: [text(attribute(node, 'text'))] }),
  date: (node) => text(new Date(Number(attribute(node, 'timestamp'))).toJSON()?.slice(0, 10) ?? ''),
  inlineCard: card,
  media,
  mediaInline: media,
};

function plainOrCode(node: AdfNode): Inline {
  const value = String(node.text ?? '');
  return nodesIn(node.marks).some(({ type }) => type === 'code')
    ? { type: 'inlineCode', value }
    : text(value);
}

function applyMark(child: Inline, mark: AdfNode): Inline {
  if (mark.type === 'link') return link(attribute(mark, 'href'), [child]);
  if (mark.type === 'strong') return { type: 'strong', children: [child] };
  if (mark.type === 'em') return { type: 'emphasis', children: [child] };
  return mark.type === 'strike' ? { type: 'delete', children: [child] } : child;
}

function list(node: AdfNode, scope: Scope): List[] {
  const children = nodesIn(node.content).map((item): ListItem => ({
    type: 'listItem',
    checked: item.type === 'taskItem' ? attribute(item, 'state') === 'DONE' : undefined,
    children: item.type?.endsWith('Item') ? contentOf(item, scope) : blocksOf(item, scope),
  }));
  const start = Math.max(0, Math.trunc(Number(attribute(node, 'order')))) || 1;
  return [{ type: 'list', ordered: node.type === 'orderedList', start, children }];
}

const quote = (node: AdfNode, scope: Scope): Block[] => [
  { type: 'blockquote', children: contentOf(node, scope) },
];

const BLOCKS: Record<string, (node: AdfNode, scope: Scope) => Block[]> = {
  paragraph: contentOf,
  heading: (node, scope) => [
    heading(Number(attribute(node, 'level')) || 1, inlineOf(contentOf(node, scope))),
  ],
  codeBlock: (node) => [
    code(
      nodesIn(node.content)
        .map((child) => child.text ?? '\n')
        .join(''),
      attribute(node, 'language'),
    ),
  ],
  blockquote: quote,
  panel: quote,
  rule: () => [{ type: 'thematicBreak' }],
  bulletList: list,
  orderedList: list,
  taskList: list,
  decisionList: list,
  blockCard: (node) => [paragraph([card(node)])],
  embedCard: (node) => [paragraph([card(node)])],
  mediaGroup: (node, scope) =>
    nodesIn(node.content).map((child) => paragraph([media(child, scope)])),
  table(node, scope) {
    const rows = nodesIn(node.content).map((row) => nodesIn(row.content));
    const cells = rows.map((row) => row.map((cell) => inlineOf(contentOf(cell, scope))));
    return [table(cells, rows[0]?.every((cell) => cell.type === 'tableHeader') ?? false)];
  },
};

/** A node without a handler keeps its title and content: an `expand`, a layout, or one from the future. */
function blocksOf(node: AdfNode, scope: Scope): Block[] {
  const handler = Object.hasOwn(BLOCKS, node.type ?? '') ? BLOCKS[node.type ?? ''] : undefined;
  return (
    handler?.(node, scope) ?? [...caption(attribute(node, 'title')), ...contentOf(node, scope)]
  );
}

function contentOf(parent: AdfNode, outer: Scope): Block[] {
  const scope = { ...outer, depth: outer.depth + 1 };
  checkDepth(scope.depth);
  const blocks: Block[][] = [];
  let line: Inline[] | undefined;
  for (const node of nodesIn(parent.content)) {
    const type = node.type ?? '';
    const inline = Object.hasOwn(INLINES, type) ? INLINES[type]?.(node, scope) : undefined;
    if (!inline && (node.content || Object.hasOwn(BLOCKS, type))) {
      blocks.push(blocksOf(node, scope));
      line = undefined;
      continue;
    }
    if (!line) blocks.push([paragraph((line = []))]);
    line.push(inline ?? text(String(node.text ?? attribute(node, 'text', 'title', 'url'))));
  }
  return blocks.flat();
}

export function parseAdf(document: unknown, context: MarkupContext): Block[] {
  return isNode(document) ? contentOf(document, { context, depth: 0 }) : [];
}
