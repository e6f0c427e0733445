import type { Nodes } from 'mdast';
import { type Block, paragraph, text } from '../../markup/nodes.ts';
import { parseDocument } from '../../markup/parse.ts';
import type { Parts, Post } from '../../bug/draft.ts';
import { NOTICES } from '../../trackers/notices.ts';
import { sectionKindOf, splitLabel } from '../../prose/template.ts';
import { commentKey } from '../restrictions.ts';
import { INLINE, type Span } from '../splice.ts';
import { splitWords, type Word } from './words.ts';

/** A line of a passage. Its span counts words. */
export interface PassageLine extends Span {
  text: string;
  /** Where it starts in the passage's text. */
  offset: number;
  isQuoted: boolean;
  isCode: boolean;
  /** How many of its first words come from a template or the tracker, and so are not secret. */
  stockWords: number;
}

const FIELDS = ['title', 'report', 'attachments', 'releaseNote', 'workaround'] as const;

type Field = (typeof FIELDS)[number];

interface TextPlace {
  bug: string;
  /** A field, or a comment. The description is the `report`. */
  part: Field | Pick<Post, 'number' | 'key'>;
  /** Absent when nothing says when it was written. */
  created?: string;
}

/** One field or comment of a bug, laid out for comparing. */
export interface CopyableText extends TextPlace {
  blocks: Block[];
  text: string;
  /** The nodes that hold the text or break its lines, and where each starts in it. */
  leaves: Map<Nodes, number>;
  words: Word[];
  lines: PassageLine[];
}

/** Withheld text. `origin` names its bug or comment as the restrictions do. */
export interface Original extends CopyableText {
  origin: string;
}

function countStockWords(line: string): number {
  if (sectionKindOf(line)) return Infinity;
  const stock = NOTICES.cloneBanner.exec(line);
  return splitWords(stock?.index === 0 ? stock[0] : (splitLabel(line)?.label ?? '')).length;
}

export function layOut(place: TextPlace, blocks: Block[]): CopyableText {
  const leaves = new Map<Nodes, number>();
  const lines: PassageLine[] = [];
  let whole = '';
  let line: PassageLine | undefined;
  const visit = (node: Nodes, isQuoted: boolean): void => {
    const startLine = (): PassageLine => {
      whole += '\n';
      const isCode = node.type === 'code';
      line = { text: '', offset: whole.length, start: 0, end: 0, stockWords: 0, isQuoted, isCode };
      lines.push(line);
      return line;
    };
    if (!INLINE.has(node.type)) line = undefined;
    if ('children' in node)
      for (const child of node.children) visit(child, isQuoted || node.type === 'blockquote');
    if (node.type === 'break') leaves.set(node, whole.length);
    if (!('value' in node)) return;
    for (const [index, piece] of node.value.split('\n').entries()) {
      (index > 0 || !line ? startLine() : line).text += piece;
      if (index === 0) leaves.set(node, whole.length);
      whole += piece;
    }
  };
  for (const block of blocks) visit(block, false);

  const words = splitWords(whole);
  let next = 0;
  for (const each of lines) {
    each.start = next;
    while ((words[next]?.start ?? Infinity) < each.offset + each.text.length) next++;
    each.end = next;
    each.stockWords = Math.min(countStockWords(each.text), each.end - each.start);
    each.isQuoted ||= !each.isCode && each.text.startsWith('> ');
  }
  return { ...place, blocks, text: whole, leaves, words, lines };
}

function blocksIn(parts: Parts, field: Field): Block[] {
  const value = parts[field] ?? [];
  if (typeof value !== 'string') return value;
  return field === 'title' ? [paragraph([text(value)])] : parseDocument(value);
}

/** Every text of a bug: its fields, and then its comments. */
export function splitPassages(bug: string, parts: Parts): CopyableText[] {
  // A note or a workaround may be filled in at any time.
  const dateOf = (field: Field): string | undefined =>
    field === 'releaseNote' || field === 'workaround' ? undefined : (parts.created ?? undefined);
  return [
    ...FIELDS.map((part) => layOut({ bug, part, created: dateOf(part) }, blocksIn(parts, part))),
    ...(parts.discussion?.posts ?? []).map(({ number, key, created, blocks }) =>
      layOut({ bug, part: { number, key }, created }, blocks),
    ),
  ].filter(({ blocks }) => blocks.length > 0);
}

/** A name for a passage that stays the same between imports. */
export function partName({ part }: TextPlace): string {
  return typeof part === 'string' ? part : commentKey(part);
}

const POSITIONS = { title: -1, attachments: -1, report: 0, releaseNote: NaN, workaround: NaN };

/** Whether `a` is known to be older than `b`. Within a bug, the thread's order settles a tie. */
export function isEarlier(a: TextPlace, b: TextPlace): boolean {
  if (a.created && b.created && a.created !== b.created) return a.created < b.created;
  const position = ({ part }: TextPlace): number =>
    typeof part === 'string' ? POSITIONS[part] : part.number;
  return a.bug === b.bug && position(a) < position(b);
}
