// The sentences of a thread, and how one is quoted with what belongs to it.
import type { Heading, Paragraph } from 'mdast';
import { type Block, type Inline, paragraph, text, textOf } from '../markup/nodes.ts';
import { toMarkdown } from '../markup/serialise.ts';
import type { Facts } from '../bug/bug.ts';
import { LEFT_OUT } from '../bug/placeholder.ts';
import type { SectionKind } from '../prose/template.ts';
import { beforeFix, type Passage } from './passage.ts';
import { sectionsOf } from './sections.ts';
import { allMatches } from './wording.ts';

interface Place {
  passage: Passage;
  thread: Passage[];
  facts: Facts;
  /** Its comment brings the fix, or comes later. */
  isSinceFix: boolean;
  section: SectionKind;
}

/** One sentence, and where it stands. */
export interface Statement extends Place {
  /** On one line, and with `URL` for each address. */
  words: string;
  block: Paragraph | Heading;
  /** The blocks after its own. */
  following: Block[];
  /** Where each sentence of its block starts, and which of them it is. */
  starts: number[];
  index: number;
}

/** A line that goes on in lower case was only wrapped. */
const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|etc|vs|\d))[.!?]["')]*\s+|\.\s+(?=[A-Z])|(?<=[a-z]{3})\.(?=[A-Z][a-z]* [a-zI])|\n(?![a-z("'`])/g;

/** Anything longer is a log or a listing. */
const MAX_SENTENCE = 600;

/** The sentences that have one of the `cue` words. Code and quotations have none. */
export function findStatements(thread: Passage[], facts: Facts, cue: RegExp): Statement[] {
  const statements: Statement[] = [];
  const lastBeforeFix = beforeFix(thread).at(-1)?.comment ?? 0;
  const visit = (blocks: Block[], place: Place, after: Block[]): void => {
    for (const [position, block] of blocks.entries()) {
      const following = [...blocks.slice(position + 1, position + 9), ...after];
      if (block.type === 'list')
        for (const item of block.children)
          visit(item.children as Block[], place, item === block.children.at(-1) ? following : []);
      if (block.type !== 'paragraph' && block.type !== 'heading') continue;
      const written = textOf(block);
      if (!cue.test(written)) continue;
      const ends = allMatches(SENTENCE_END, written).map((end) => end.index + end[0].length);
      const starts = [0, ...ends.filter((end) => end < written.length)];
      for (const [index, start] of starts.entries()) {
        const sentence = written.slice(start, starts[index + 1]);
        if (sentence.length > MAX_SENTENCE || !cue.test(sentence) || sentence.includes(LEFT_OUT))
          continue;
        const words = sentence.replaceAll(/https?:\/\/\S+/g, 'URL').replaceAll(/\s+/g, ' ');
        statements.push({ words: words.trim(), block, following, starts, index, ...place });
      }
    }
  };
  for (const passage of thread) {
    if (passage.isNotice || !cue.test(passage.text)) continue;
    const isSinceFix = passage.comment > lastBeforeFix;
    for (const { kind: section, blocks } of sectionsOf(passage.blocks))
      visit(blocks, { passage, thread, facts, isSinceFix, section }, []);
  }
  return statements;
}

/** The text of a sentence of the same block: `-1` is the one before. */
export function neighbour({ block, starts, index }: Statement, offset: number): string {
  const start = starts[index + offset];
  return start === undefined ? '' : textOf(block).slice(start, starts[index + offset + 1]);
}

/** The part of a line between two offsets of its text. Code and links are kept whole. */
function sliceInline(nodes: Inline[], start: number, end: number): Inline[] {
  let offset = 0;
  return nodes.flatMap((node): Inline[] => {
    const [from, to] = [start - offset, end - offset];
    const { length } = textOf(node);
    offset += length;
    if (to <= 0 || from >= length) return [];
    if (node.type === 'text') return [text(node.value.slice(Math.max(0, from), to))];
    return 'children' in node && node.type !== 'link'
      ? [{ ...node, children: sliceInline(node.children, from, to) } as Inline]
      : [node];
  });
}

/** Words that stand for something in the sentence before. */
const POINTS_BACK =
  /^(?:(?:so|but|and|yes),? )?(?:this|that|these|it|which|so|doing|once|then|hence|thus|therefore|as a result)\b/i;

/** The page has its own heading for the quotation. */
const LABEL = /^(?:work[- ]?around|(?:root )?cause) ?(?::\s*|$)/i;

/** A sentence that stops before what it announces. */
const LEADS_ON = /(?::|\b(?:with|by|to|is|run|do|like|following|this|and|or|because))\s*$/i;
/** Nothing, or a few words such as `Possible workaround`. */
const IS_HEADLINE = /^(?:\w+(?: \w+){0,2}:?)?$/;
const CONTINUES = /^(?:[a-z$#/~<[-]|\d[.)] |https?:)/;
const SIGN_OFF = /^\W*(?:thanks?|thx|regards|best|cheers|hth|hope)\b/i;

type Test = (opening: string) => boolean;

/** The code, steps and addresses that complete a paragraph. */
function completion(lead: string, following: Block[], belongs?: Test): Block[] {
  const blocks: Block[] = [];
  let isAwaited = IS_HEADLINE.test(lead) || LEADS_ON.test(lead);
  // Under a headline, the steps go on as far as their code does.
  const lastCode = IS_HEADLINE.test(lead)
    ? following.findLastIndex(({ type }) => type === 'code')
    : -1;
  for (const [index, block] of following.entries()) {
    const written = textOf(block);
    const isProse = block.type === 'paragraph';
    const isHeading = block.type === 'heading';
    if ((isHeading && !isAwaited) || (isProse && SIGN_OFF.test(written))) break;
    isAwaited ||= index < lastCode;
    if (isProse && !isAwaited && !CONTINUES.test(written) && !belongs?.(written.slice(0, 80)))
      break;
    blocks.push(isHeading ? paragraph(block.children) : block);
    isAwaited = isHeading || (isProse && LEADS_ON.test(written));
  }
  return blocks;
}

/** How far a quotation goes on in its paragraph, and how long it may be with its code. */
const MAX_PROSE = 500;
const MAX_QUOTE = 1300;

/** A sentence as Markdown, with the rest of its thought and the code or steps that follow, or the paragraphs that `belongs` accepts. */
export function quote(statement: Statement, belongs?: Test): string {
  const { block, following, starts, index, words } = statement;
  const written = textOf(block);
  const first = index > 0 && POINTS_BACK.test(words) ? index - 1 : index;
  const start = (starts[first] ?? 0) + (LABEL.exec(written.slice(starts[first]))?.[0].length ?? 0);
  const ends = [...starts.slice(index + 1), written.length];
  const end = ends.findLast((each) => each - start <= MAX_PROSE) ?? ends[0] ?? 0;
  const lead = written.slice(start, end).trimEnd();
  const blocks: Block[] = lead
    ? [paragraph(sliceInline(block.children, start, start + lead.length))]
    : [];
  if (end === written.length) blocks.push(...completion(lead, following, belongs));
  return quoteBlocks(blocks);
}

/** Half of a program would mislead, so `…` stands for one that is too long. Alone, it says nothing. */
export function quoteBlocks(blocks: Block[]): string {
  let length = 0;
  const end = blocks.findIndex((block) => (length += textOf(block).length) > MAX_QUOTE);
  if (end === 0) return '';
  return toMarkdown(end < 0 ? blocks : [...blocks.slice(0, end), paragraph([text('…')])]).trim();
}
