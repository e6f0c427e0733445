import type { List, ListItem, Nodes, TableRow } from 'mdast';
import { MAX_COLUMNS } from '../problems/limits.ts';
import { cleanText } from './clean.ts';
import type { MarkupContext } from './context.ts';
import { type Block, code, paragraph, table } from './nodes.ts';
import { tidyLine } from './tidy-inline.ts';

/**
 * Reduces any parser's tree to the nodes that a page may hold, in a form that survives being
 * written and read back. It is the one place where HTML, images and unsafe links become text.
 */
export function tidy(blocks: Nodes[], context: MarkupContext): Block[] {
  return blocks.flatMap((block) => tidyBlock(block, context));
}

function tidyBlock(block: Nodes, context: MarkupContext): Block[] {
  switch (block.type) {
    case 'paragraph':
    case 'heading': {
      const children = tidyLine(block.children, context, block.type);
      return children.length > 0 ? [{ ...block, children }] : [];
    }
    case 'code': {
      const value = cleanText(block.value)
        .replace(/^\s*\n/, '')
        .trimEnd();
      return value
        ? [code(value, /^[\w+#-]{1,20}$/.exec(block.lang ?? '')?.[0].toLowerCase())]
        : [];
    }
    case 'blockquote': {
      const children = tidy(block.children, context);
      return children.length > 0 ? [{ type: 'blockquote', children }] : [];
    }
    case 'list':
      return tidyList(block, context);
    case 'table':
      return tidyTable(block.children, context);
    case 'thematicBreak':
      return [block];
    case 'listItem':
    case 'tableRow':
    case 'root':
      return tidy(block.children, context);
    default:
      return tidyBlock(paragraph([block as never]), context);
  }
}

function tidyItem(item: ListItem, context: MarkupContext): ListItem {
  // A rule as an item's first line would read back as part of its marker.
  const children = tidy(item.children, context).filter(({ type }) => type !== 'thematicBreak');
  const [first, second, third] = children;
  const isTight =
    !second || (first?.type === 'paragraph' && second.type === 'list' && !second.ordered && !third);
  const checked = first?.type === 'paragraph' ? item.checked : undefined;
  return { type: 'listItem', spread: !isTight, checked, children };
}

/** Drops empty items. The items after one keep their numbers, since prose refers to them. */
function tidyList({ children, ordered, start }: List, context: MarkupContext): List[] {
  const lists: List[] = [];
  let current: List | undefined;
  for (const [index, item] of children.map((child) => tidyItem(child, context)).entries()) {
    if (item.children.length === 0) {
      if (ordered) current = undefined;
      continue;
    }
    if (!current) {
      const first = ordered ? (start ?? 1) + index : undefined;
      current = { type: 'list', ordered, start: first, spread: false, children: [] };
      lists.push(current);
    }
    current.children.push(item);
  }
  return lists;
}

function tidyTable(rows: TableRow[], context: MarkupContext): Block[] {
  const cells = rows.map((row) =>
    row.children.map((cell) => tidyLine(cell.children, context, 'tableCell')),
  );
  if (!cells.some((row) => row.some((cell) => cell.length > 0))) return [];
  // Every row is written as wide as the widest, so a ragged table could grow with its square.
  const width = cells.reduce((most, row) => Math.max(most, row.length), 0);
  if (width > MAX_COLUMNS)
    return cells.flat().flatMap((cell) => (cell.length > 0 ? paragraph(cell) : []));
  return [
    table(
      cells.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? [])),
      true,
    ),
  ];
}
