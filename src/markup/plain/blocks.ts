import type { List } from 'mdast';
import { NOTICES } from '../../trackers/notices.ts';
import { splitLabel } from '../../prose/template.ts';
import { type Block, checkDepth, code, type Inline, paragraph, text } from '../nodes.ts';
import { isSentence, kindOfLine, type LineKind } from './line-kind.ts';
import { splitRuns } from './runs.ts';

/** Lets another syntax use these rules for the lines that have no markup of their own. */
export interface TextDialect {
  inline: (line: string) => Inline[];
  kindOf: (line: string) => LineKind;
}

const PLAIN: TextDialect = { inline: (line) => [text(line)], kindOf: kindOfLine };

const FENCE = /^\s*(```|~~~)([\w+-]*)\s*$/;
const QUOTE = /^>(?!>> |=|>{7}) ?/;
const NUMBERED = /^ {0,3}(\d{1,2})[.)](?:\s+|$|(?=\p{L}{2}))/u;
const BULLET = /^ {0,3}[-*•] +(?=\S)/;

/** Lines that Bugzilla puts before quoted or copied text. Each is a paragraph of its own. */
const MARKER = new RegExp(
  String.raw`^(?:${NOTICES.reply.source}|${NOTICES.copiedComment.source})\s*$`,
);

const isBlank = (line: string): boolean => line.trim() === '';

/** Sets plain text as paragraphs, lists, quotes and code. No character is read as styling. */
export function parsePlain(source: string, dialect: TextDialect = PLAIN, depth = 0): Block[] {
  checkDepth(depth);
  const lines = source.split('\n');
  const blocks: Block[] = [];
  const lastFence = lines.findLastIndex((line) => FENCE.test(line));

  let index = 0;
  const takeWhile = (holds: (line: string) => boolean): string[] => {
    const start = index;
    while (index < lines.length && holds(lines[index] ?? '')) index++;
    return lines.slice(start, index);
  };
  const opensFence = (line: string): boolean => index < lastFence && FENCE.test(line);

  while (index < lines.length) {
    const line = lines[index] ?? '';
    const labelled = splitLabel(line);
    if (isBlank(line)) index++;
    else if (opensFence(line)) {
      index++;
      blocks.push(code(takeWhile((next) => !FENCE.test(next)).join('\n'), FENCE.exec(line)?.[2]));
      index++;
    } else if (QUOTE.test(line)) {
      const quoted = takeWhile((next) => QUOTE.test(next)).map((next) => next.replace(QUOTE, ''));
      blocks.push({
        type: 'blockquote',
        children: parsePlain(quoted.join('\n'), dialect, depth + 1),
      });
    } else if (MARKER.test(line)) {
      blocks.push(paragraph([text(line)]));
      index++;
    } else if (labelled) {
      blocks.push(paragraph([text(`${labelled.label}:`)]));
      lines[index] = labelled.answer;
    } else {
      const chunk = takeWhile(
        (next) =>
          !isBlank(next) &&
          !opensFence(next) &&
          !QUOTE.test(next) &&
          !MARKER.test(next) &&
          !splitLabel(next),
      );
      addChunk(blocks, chunk, dialect);
    }
  }
  return blocks;
}

/** Code that was recognised from its look, and so may go on after a blank line. */
const openCode = new WeakSet<Block>();

/** The lines from which each paragraph was made. */
const paragraphLines = new WeakMap<Block, string[]>();

/** A label, a link, a sentence or a few plain words, such as `and then`, are the writer's own. */
const WRITTEN = /:\s*$|https?:|^[A-Z].*[.?!]\s*$|^[^/_=<>{}[\]]*$/;

const isWritten = (line: string, { kindOf }: TextDialect): boolean =>
  !/^\s\s/.test(line) && (kindOf(line) === 'prose' || WRITTEN.test(line));

/** Gives back to a log the paragraphs that interrupt it, now that more of it follows. */
function closeGap(blocks: Block[], dialect: TextDialect): void {
  const start = blocks.findLastIndex((block) => !paragraphLines.has(block)) + 1;
  const log = blocks[start - 1];
  if (log?.type !== 'code' || !openCode.has(log)) return;
  const gap = blocks.slice(start).map((block) => paragraphLines.get(block) ?? []);
  if (gap.flat().some((line) => isWritten(line, dialect))) return;
  log.value = [log.value, ...gap.map((lines) => lines.join('\n'))].join('\n\n');
  blocks.length = start;
}

function addChunk(blocks: Block[], lines: string[], dialect: TextDialect): void {
  let target = blocks;
  let pending: string[] = [];
  // Classifying a line is slow, and here it is needed only for bullets.
  const hasBullet = lines.some((line) => BULLET.test(line));
  let isAfterCode = false;
  const flush = (): void => {
    addRuns(target, pending, dialect);
    pending = [];
  };

  for (const line of lines) {
    const number = NUMBERED.exec(line);
    // In YAML or a diff, a dash is not a bullet.
    const marker: RegExpExecArray | null = number ?? (isAfterCode ? null : BULLET.exec(line));
    const content: string = marker ? line.slice(marker[0].length) : line;
    if (marker) {
      flush();
      target = addItem(blocks, number ? Number(number[1]) : undefined);
    }
    isAfterCode ||=
      hasBullet &&
      !marker &&
      (/^\s*[a-z]\w*:$/.test(line) || ['command', 'code'].includes(dialect.kindOf(line)));
    if (number) isAfterCode = false;
    pending.push(content);
  }
  flush();
}

function addItem(blocks: Block[], number: number | undefined): Block[] {
  const last = blocks.at(-1);
  const ordered = number !== undefined;
  const continues = (list: List): boolean =>
    list.ordered === ordered && (!ordered || (list.start ?? 1) + list.children.length === number);
  const children: Block[] = [];
  const item = { type: 'listItem', children } as const;
  if (last?.type === 'list' && continues(last)) last.children.push(item);
  else blocks.push({ type: 'list', ordered, start: number, children: [item] });
  return children;
}

function addRuns(blocks: Block[], lines: string[], dialect: TextDialect): void {
  for (const run of splitRuns(lines, dialect.kindOf)) {
    if (run.isCode) closeGap(blocks, dialect);
    const last = blocks.at(-1);
    const isIndented = run.lines.every((line) => /^\s/.test(line)) && !run.lines.some(isSentence);
    const isRule = run.lines.every((line) => /^["'.=~-]{3,}\s*$/.test(line));
    if (last?.type === 'code' && openCode.has(last) && (run.isCode || isIndented || isRule)) {
      last.value += `\n\n${run.lines.join('\n')}`;
    } else if (run.isCode) {
      const block = code(run.lines.join('\n'));
      openCode.add(block);
      blocks.push(block);
    } else {
      const block = paragraph(joinProse(run.lines, dialect));
      paragraphLines.set(block, run.lines);
      blocks.push(block);
    }
  }
}

/** A line end is kept unless a mail program or Bugzilla made it by wrapping a sentence. */
function joinProse(lines: string[], dialect: TextDialect): Inline[] {
  return lines.flatMap((line, index): Inline[] => {
    const previous = lines[index - 1];
    if (previous === undefined) return dialect.inline(line);
    const width = previous.length + 1 + (/^\S*/.exec(line)?.[0].length ?? 0);
    const wasWrapped =
      previous.length <= 82 &&
      width > 68 &&
      (isSentence(previous) || /^[a-z]/.test(line)) &&
      /^(?:\S+ +){6}.*[^:\s]\s*$/.test(previous);
    return [wasWrapped ? text('\n') : { type: 'break' }, ...dialect.inline(line)];
  });
}
