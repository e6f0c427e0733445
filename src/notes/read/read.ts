import path from 'node:path';
import { cleanPage } from '../../markup/clean.ts';
import { parseMarkdown } from '../../markup/markdown.ts';
import { type Block, textOf } from '../../markup/nodes.ts';
import { tidy } from '../../markup/tidy.ts';
import { transform } from '../../markup/transform.ts';
import { safeUrl } from '../../markup/urls.ts';
import { productWords } from '../../bug/product.ts';
import type { NotesRecord } from '../../bug/record.ts';
import type { Reference } from '../../bug/reference.ts';
import type { ReadContext } from '../../readers/context.ts';
import { parseAsciidoc } from './asciidoc.ts';
import { usualKeyLength } from './entries.ts';
import { productInTitle } from './headings.ts';
import { readOutline } from './outline.ts';
import { TRACKERS } from '../../trackers/table.ts';

export function notesSyntaxOf(text: string, file: string): 'asciidoc' | 'markdown' | undefined {
  if (/\.(?:adoc|asciidoc|asc)$/i.test(file)) return 'asciidoc';
  if (/\.(?:mdx?|markdown)$/i.test(file)) return 'markdown';
  const opening = text.slice(0, 2000);
  if (/^\s*= \S/.test(opening)) return 'asciidoc';
  return /^\s*# .*(?:change ?log|release notes)/i.test(opening) ? 'markdown' : undefined;
}

/** The tracker of bugs that the notes cite without a link. A changelog names its repository in its links. */
export function homeOf(text: string, { url }: ReadContext['source']): Reference {
  for (const tracker of TRACKERS) {
    const repository = tracker.findRepository?.(text, url);
    if (repository) return { tracker: tracker.name, ...repository };
  }
  return { tracker: 'article', key: '', origin: url };
}

/** A link to another page of the product's documentation means nothing here, but its words do. */
const withoutLocalLinks = (blocks: Block[]): Block[] =>
  transform(blocks, (node) =>
    node.type === 'link' && !safeUrl(node.url) ? node.children : undefined,
  );

export async function readReleaseNotes(
  raw: string,
  context: ReadContext,
): Promise<NotesRecord[] | undefined> {
  const syntax = notesSyntaxOf(raw, context.file);
  if (!syntax) return undefined;
  const text = cleanPage(raw);
  const parsed =
    syntax === 'asciidoc'
      ? await parseAsciidoc(text, context)
      : parseMarkdown(text.replace(/^---\n[^]*?\n---\n/, ''), { keepsLineEnds: false });
  const blocks = tidy(withoutLocalLinks(parsed), {});

  const home = homeOf(text, context.source);
  const [first] = blocks.filter(({ type }) => type === 'heading');
  const titled =
    first?.type === 'heading' && first.depth === 1 ? productInTitle(textOf(first)) : undefined;
  const product =
    context.source.product ??
    titled ??
    /^(.+)#/.exec(home.key)?.[1] ??
    path.basename(path.dirname(context.path));
  const shipments = readOutline(blocks, productWords([product, titled ?? '']), {
    home,
    usualLength: usualKeyLength(blocks),
    onUnclear: (label, url) =>
      context.report({
        severity: 'warning',
        message: `the link labelled ${label} goes to ${url}, so its entry is left out`,
        hint: '`bugbook check` gives the line.',
      }),
  });
  // An AsciiDoc file without releases is a module or a list of attributes, there to be included.
  if (shipments.length === 0) return syntax === 'asciidoc' ? [] : undefined;
  return [{ kind: 'notes', product, isProductGuessed: !context.source.product, shipments }];
}
