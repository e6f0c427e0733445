import type { List } from 'mdast';
import type { MarkupContext } from '../context.ts';
import { parseHtml } from '../html/read.ts';
import { type Block, caption, checkDepth, code, heading, inlineOf, table } from '../nodes.ts';
import { parsePlain } from '../plain/blocks.ts';
import { kindOfLine, type LineKind } from '../plain/line-kind.ts';
import { parseWikiInline } from './inline.ts';
import { liftMacros, type Macro, MACRO_MARK } from './macros.ts';

interface Scope {
  context: MarkupContext;
  macros: Macro[];
}

const HEADING = /^\s*h([1-6])\.\s*(.*)$/i;
const QUOTE = /^\s*bq\.\s+(.*)$/;
const RULE = /^\s*-{4,}\s*$/;
const ITEM = /^\s*([*#]{1,8}|-)\s+(\S.*)$/;
const ROW = /^\s*\|.*\|/;

/** Text with any of these is wiki markup, and not a pasted log. */
const WIKI_MARKUP = /\{\{|\{color|\[(?:[^[\]|]*\|)?(?:https?:|[~^])|^\s*\*[^*\s][^*]*\*|^\s*!\S.*!/;

const kindOfWikiLine = (line: string): LineKind =>
  WIKI_MARKUP.test(line.slice(0, 500)) ? 'prose' : kindOfLine(line);

const startsBlock = (line: string): boolean =>
  [HEADING, QUOTE, RULE, ITEM, ROW].some((pattern) => pattern.test(line));

export function parseWiki(source: string, context: MarkupContext): Block[] {
  const macros: Macro[] = [];
  return parseBlocks(liftMacros(source, ['code', 'noformat', 'html'], macros), { context, macros });
}

function parseBlocks(source: string, scope: Scope, depth = 0): Block[] {
  checkDepth(depth);
  const lines = liftMacros(source, ['quote', 'panel'], scope.macros).split('\n');
  const parse = (text: string): Block[] => parseText(text, scope, depth);
  const blocks: Block[][] = [];

  let index = 0;
  const takeWhile = (holds: (line: string) => boolean): string[] => {
    const start = index++;
    while (index < lines.length && holds(lines[index] ?? '')) index++;
    return lines.slice(start, index);
  };

  while (index < lines.length) {
    const line = lines[index] ?? '';
    if (ITEM.test(line)) {
      const items = takeWhile(
        (next) => ITEM.test(next) || (next.trim() !== '' && !startsBlock(next)),
      );
      blocks.push(parseList(items, parse));
    } else if (ROW.test(line)) {
      const continuesRow = (next: string): boolean =>
        next.trim() !== '' && !startsBlock(next) && !/\|\s*$/.test(lines[index - 1] ?? '');
      blocks.push([
        parseTable(
          takeWhile((next) => /^\s*\|/.test(next) || continuesRow(next)),
          parse,
        ),
      ]);
    } else if (startsBlock(line)) {
      blocks.push(parseLineBlock(line, scope, parse));
      index++;
    } else blocks.push(parse(takeWhile((next) => !startsBlock(next)).join('\n')));
  }
  return blocks.flat();
}

type Parse = (text: string) => Block[];

function parseLineBlock(line: string, scope: Scope, parse: Parse): Block[] {
  const [, quoted] = QUOTE.exec(line) ?? [];
  if (quoted !== undefined) return [{ type: 'blockquote', children: parse(quoted) }];
  const [, level, rest = ''] = HEADING.exec(line) ?? [];
  if (!level) return [{ type: 'thematicBreak' }];
  const [title = ''] = rest.split('\0');
  return [
    heading(Number(level), parseWikiInline(title, scope.context)),
    ...parse(rest.slice(title.length)),
  ];
}

/** Reads lines that have no block markup, and the macros that stand among them. */
function parseText(source: string, scope: Scope, depth: number): Block[] {
  const dialect = {
    inline: (line: string) => parseWikiInline(line, scope.context),
    kindOf: kindOfWikiLine,
  };
  return source.split(MACRO_MARK).flatMap((part, index) => {
    const macro = index % 2 === 1 && scope.macros[Number(part)];
    return macro ? parseMacro(macro, scope, depth) : parsePlain(part, dialect, depth);
  });
}

function parseMacro({ name, title, language, body }: Macro, scope: Scope, depth: number): Block[] {
  if (name === 'html') return parseHtml(body);
  if (name === 'code' || name === 'noformat') return [...caption(title), code(body, language)];
  const children = parseBlocks(body, scope, depth + 1);
  return name === 'quote'
    ? [{ type: 'blockquote', children }]
    : [...caption(title ?? language), ...children];
}

function parseList(lines: string[], parse: Parse): Block[] {
  const items: { markers: string; lines: string[] }[] = [];
  for (const line of lines) {
    const [, markers, content = ''] = ITEM.exec(line) ?? [];
    if (markers) items.push({ markers, lines: [content] });
    else items.at(-1)?.lines.push(line);
  }

  const blocks: Block[] = [];
  for (const item of items) {
    let siblings: Block[] = blocks;
    for (const [level, marker] of [...item.markers].entries()) {
      const isInnermost = level === item.markers.length - 1;
      const last = siblings.at(-1);
      // `**` with no `*` item above it starts at the top rather than inside an empty item.
      if (!isInnermost && last?.type !== 'list') continue;
      const ordered = marker === '#';
      const joinsLast = last?.type === 'list' && (!isInnermost || last.ordered === ordered);
      const list: List = joinsLast ? last : { type: 'list', ordered, children: [] };
      if (!joinsLast) siblings.push(list);
      if (isInnermost)
        list.children.push({ type: 'listItem', children: parse(item.lines.join('\n')) });
      siblings = list.children.at(-1)?.children as Block[];
    }
  }
  return blocks;
}

/** A cell runs to the next pipe that is not inside a link, an image or monospace. */
const CELL =
  /\|\|?((?:\[[^[\]\n]{0,2000}\]|\{\{[^{}\n]{0,1000}\}\}|![^\s!|]{1,200}\|[^!|\n]{0,200}!|\\\||[^|])*)/g;

function parseTable(lines: string[], parse: Parse): Block {
  const rows = lines
    .join('\n')
    .split(/\n(?=[ \t]*\|)/)
    .map((row) => row.trim().replace(/\|{1,2}$/, ''));
  const cells = rows.map((row) =>
    [...row.matchAll(CELL)].map(([, content = '']) => inlineOf(parse(content.trim()))),
  );
  return table(cells, rows[0]?.startsWith('||') ?? false);
}
