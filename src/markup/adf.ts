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
import { spellScript } from './scripts.ts';
import { alignCells } from './table-spans.ts';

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
  const value = names.map((name) => node.attrs?.[name]).find((each) => each || each === 0);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** Stands for what only the tracker can draw, such as an app's macro or a live list of issues. */
const embedded = (node: AdfNode, { context }: Scope): Inline =>
  link(context.sourceUrl ?? '', [text(attribute(node, 'text') || 'embedded content')]);

/** A card has its address, or JSON-LD that holds it. The linked page's title may be restricted. */
function card(node: AdfNode, scope: Scope): Inline {
  const url = attribute(node, 'url') || attribute({ attrs: Object(node.attrs?.data) }, 'url');
  return url ? link(url, []) : embedded(node, scope);
}

function media(node: AdfNode, { context }: Scope): Inline {
  const name = attribute(node, 'alt') || 'attachment';
  return link(attribute(node, 'url') || attachmentUrl(name, context), [text(name)]);
}

const INLINES: Record<string, (node: AdfNode, scope: Scope) => Inline | Inline[]> = {
  text: markedText,
  hardBreak: () => ({ type: 'break' }),
  mention: (node, { context }) =>
    text(`@${(!context.hidesNames && attribute(node, 'text').replace(/^@/, '')) || 'someone'}`),
  emoji: (node) => text(attribute(node, 'text', 'shortName')),
  status: (node) => ({ type: 'strong', children: [text(attribute(node, 'text'))] }),
  date: (node) =>
    text(new Date(Number.parseInt(attribute(node, 'timestamp'))).toJSON()?.slice(0, 10) ?? ''),
  inlineCard: card,
  inlineExtension: embedded,
  media,
  mediaInline: media,
};

/**
 * Text keeps only the first of these styles that it has. Strike-through leads, as it changes the
 * meaning.
 */
const STYLES = [
  ['strike', 'delete'],
  ['strong', 'strong'],
  ['em', 'emphasis'],
  ['underline', 'emphasis'],
] as const;

function markedText(node: AdfNode): Inline[] {
  const marks = new Map(nodesIn(node.marks).map((mark) => [mark.type, mark]));
  const [script, target] = [marks.get('subsup'), marks.get('link')];
  const style = STYLES.find(([mark]) => marks.has(mark))?.[1];
  let line: Inline[] = [
    { type: marks.has('code') ? 'inlineCode' : 'text', value: String(node.text ?? '') },
  ];
  if (script) line = spellScript(attribute(script, 'type') === 'sub' ? 'sub' : 'sup', line);
  if (style) line = [{ type: style, children: line }];
  return target ? [link(attribute(target, 'href'), line)] : line;
}

function list(node: AdfNode, outer: Scope): List[] {
  const scope = deeper(outer);
  const children: ListItem[] = [];
  for (const item of nodesIn(node.content)) {
    const isTask = item.type === 'taskItem' || item.type === 'blockTaskItem';
    const blocks = item.type?.endsWith('Item') ? contentOf(item, outer) : blocksOf(item, scope);
    // Subtasks follow their task, and are not inside it.
    const owner = item.type === 'taskList' ? children.at(-1) : undefined;
    if (owner) owner.children.push(...blocks);
    else {
      const checked = isTask ? attribute(item, 'state') === 'DONE' : undefined;
      children.push({ type: 'listItem', checked, children: blocks });
    }
  }
  const start = Number(/^\d{1,8}$/.exec(attribute(node, 'order')) ?? 1);
  return [{ type: 'list', ordered: node.type === 'orderedList', start, children }];
}

/** Jira tells these panels from the others by colour alone. */
const PANEL_TITLES = new Map([
  ['warning', 'Warning'],
  ['error', 'Error'],
]);

const quote = (node: AdfNode, scope: Scope): Block[] => [
  {
    type: 'blockquote',
    children: [
      ...caption(PANEL_TITLES.get(attribute(node, 'panelType'))),
      ...contentOf(node, scope),
    ],
  },
];

function tableBlock(node: AdfNode, scope: Scope): Block[] {
  const rows = nodesIn(node.content).map((row) => nodesIn(row.content));
  const hasHeader = rows[0]?.every((cell) => cell.type === 'tableHeader') ?? false;
  const cells = alignCells(
    rows.map((row) =>
      row.map((cell) => ({
        content: inlineOf(contentOf(cell, scope)),
        rowspan: attribute(cell, 'rowspan'),
        colspan: attribute(cell, 'colspan'),
      })),
    ),
  );
  if (node.attrs?.isNumberColumnEnabled)
    for (const [index, row] of cells.entries())
      row.unshift([text(String((hasHeader ? index : index + 1) || ''))]);
  return [table(cells, hasHeader)];
}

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
  blockCard: (node, scope) => [paragraph([card(node, scope)])],
  embedCard: (node, scope) => [paragraph([card(node, scope)])],
  extension: (node, scope) => [paragraph([embedded(node, scope)])],
  syncBlock: (node, scope) => [paragraph([embedded(node, scope)])],
  mediaGroup: (node, scope) =>
    nodesIn(node.content).map((child) => paragraph([media(child, scope)])),
  table: tableBlock,
};

/** A node of unknown type, an `expand` or a layout keeps its title and content. */
function blocksOf(node: AdfNode, scope: Scope): Block[] {
  const handler = Object.hasOwn(BLOCKS, node.type ?? '') ? BLOCKS[node.type ?? ''] : undefined;
  return (
    handler?.(node, scope) ?? [...caption(attribute(node, 'title')), ...contentOf(node, scope)]
  );
}

function deeper({ context, depth }: Scope): Scope {
  checkDepth(depth + 1);
  return { context, depth: depth + 1 };
}

function contentOf(parent: AdfNode, outer: Scope): Block[] {
  const scope = deeper(outer);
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
    line.push(
      ...[inline ?? text(String(node.text ?? attribute(node, 'text', 'title', 'url')))].flat(),
    );
  }
  return blocks.flat();
}

export function parseAdf(document: unknown, context: MarkupContext): Block[] {
  return isNode(document) ? contentOf(document, { context, depth: 0 }) : [];
}
