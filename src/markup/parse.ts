import type { Markup } from '../bug/record.ts';
import { parseAdf } from './adf.ts';
import { cleanText } from './clean.ts';
import type { MarkupContext } from './context.ts';
import { parseHtml } from './html/read.ts';
import { parseMarkdown } from './markdown.ts';
import { parseMozillaMarkdown } from './mozilla-markdown.ts';
import type { Block } from './nodes.ts';
import { parsePlain } from './plain/blocks.ts';
import { restoreLineBreaks } from './plain/restore-breaks.ts';
import { tidy } from './tidy.ts';
import { parseWiki } from './wiki/blocks.ts';

type TextSyntax = Exclude<Markup['syntax'], 'adf'>;

const PARSERS: Record<TextSyntax, (source: string, context: MarkupContext) => Block[]> = {
  plain: (source) => parsePlain(source),
  flattened: (source) => parsePlain(restoreLineBreaks(source)),
  wiki: parseWiki,
  html: parseHtml,
  markdown: (source) => parseMarkdown(source, { keepsLineEnds: true }),
  mozilla: parseMozillaMarkdown,
};

/** Turns tracker text of any syntax into a tree that holds only text, structure and safe links. */
export function parseMarkup(markup: Markup, context: MarkupContext = {}): Block[] {
  const blocks =
    markup.syntax === 'adf'
      ? parseAdf(markup.source, context)
      : PARSERS[markup.syntax](cleanText(markup.source), context);
  return tidy(blocks, context);
}

/** Reads Markdown that a maintainer or bugbook itself wrote, which may link within the site. */
export function parseDocument(source: string): Block[] {
  if (!source) return [];
  return tidy(parseMarkdown(cleanText(source), { keepsLineEnds: false }), {
    keepsLocalLinks: true,
  });
}
