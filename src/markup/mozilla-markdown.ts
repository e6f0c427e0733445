import type { Nodes, RootContent } from 'mdast';
import { convertMarkdown, holdsBlocks, readMarkdown } from './markdown.ts';
import { asLines, type Block, paragraph } from './nodes.ts';
import { parsePlain } from './plain/blocks.ts';
import { splitRuns } from './plain/runs.ts';
import { forEachNode, transform } from './transform.ts';

const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;
const endOf = (node: Nodes): number => node.position?.end.offset ?? 0;

/** Markdown finds styling in `__init__`, `2*3*4` and `~/a~`, where nobody meant any. */
function isAccidental(node: Nodes, source: string): boolean {
  if (node.type !== 'strong' && node.type !== 'emphasis' && node.type !== 'delete') return false;
  const start = startOf(node);
  return (
    /^(?:__|~(?!~))/.test(source.slice(start, start + 2)) ||
    /[\w/.]/.test(source.charAt(start - 1)) ||
    /\w/.test(source.charAt(endOf(node)))
  );
}

/** Keeps line ends, accidental styling and HTML as typed. At Mozilla, HTML is often the subject. */
function restoreText(nodes: RootContent[], source: string, isFlow: boolean): RootContent[] {
  return transform(nodes, (node) => {
    if (node.type === 'html')
      return isFlow ? [paragraph(asLines(node.value))] : asLines(node.value);
    if (node.type === 'text') return asLines(node.value);
    if (isAccidental(node, source)) return asLines(source.slice(startOf(node), endOf(node)));
    if (!('children' in node)) return undefined;
    return [{ ...node, children: restoreText(node.children, source, holdsBlocks(node)) } as Nodes];
  });
}

const SELDOM_IN_LOGS = new Set([
  'inlineCode',
  'strong',
  'table',
  'image',
  'imageReference',
  'linkReference',
]);
const ALSO_IN_LOGS = new Set(['heading', 'list', 'emphasis', 'delete', 'thematicBreak']);

function isWrittenAsMarkdown(block: RootContent, source: string): boolean {
  let [isCertain, isPossible] = [false, false];
  forEachNode([block], (node) => {
    // Neither a bare address nor an indented line is a sign of Markdown.
    const isMarked = /^[[<`~]/.test(source.charAt(startOf(node)));
    isCertain ||=
      node.type === 'link' || node.type === 'code' ? isMarked : SELDOM_IN_LOGS.has(node.type);
    isPossible ||= ALSO_IN_LOGS.has(node.type);
  });
  if (isCertain || !isPossible) return isCertain;
  const lines = source.slice(startOf(block), endOf(block)).split('\n');
  return !splitRuns(lines).some(({ isCode }) => isCode);
}

/**
 * Mozilla's comments are Markdown, but people and bots paste logs into them without a fence. What
 * shows no sign of Markdown is read as plain text, which loses no character and finds the code.
 */
export function parseMozillaMarkdown(source: string): Block[] {
  const root = readMarkdown(source, { position: true });
  const referred = new Set<string>();
  forEachNode(root.children, (node) => {
    if ('referenceType' in node) referred.add(node.identifier);
  });

  const parts: RootContent[][] = [];
  let position = 0;
  for (const block of restoreText(root.children, source, true)) {
    const isMarkdown =
      block.type === 'definition'
        ? referred.has(block.identifier)
        : isWrittenAsMarkdown(block, source);
    if (!isMarkdown) continue;
    parts.push(parsePlain(source.slice(position, startOf(block))), [block]);
    position = endOf(block);
  }
  parts.push(parsePlain(source.slice(position)));
  return convertMarkdown({ type: 'root', children: parts.flat() }, source, {
    keepsLineEnds: false,
  });
}
