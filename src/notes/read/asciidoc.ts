import fs from 'node:fs';
import path from 'node:path';
import type { Document } from '@asciidoctor/core';
import { parseHtml } from '../../markup/html/read.ts';
import type { Block } from '../../markup/nodes.ts';
import { fillAttributes } from '../../markup/attributes.ts';
import { undefinedAttributes } from '../../problems/diagnostic.ts';
import type { ReadContext } from '../../readers/context.ts';
import { isInside } from '../../files/paths.ts';
import { commonest } from '../../text/commonest.ts';

/** One folder holds the notes of many streams, so each file has to show its own. */
function streamOfFile(source: string): string | undefined {
  const title = /^= .*?(?<![\d.])(\d+\.\d+)/m.exec(source)?.[1];
  const anchors = source.matchAll(
    /^\[(?:\[|id=["']|#)[a-z_-]*?[-_]v?(\d{1,2})[-_.](\d{1,3})(?!\d)/gm,
  );
  const headings = source.matchAll(/^=+ .*?(?<![\d.])(\d+)\.(\d+)\.\d/gm);
  const streams = [...anchors, ...headings].map(([, major, minor]) => `${major}.${minor}`);
  return title ?? commonest(streams);
}

/** Why an include may not be read. Asciidoctor's own jail does not look through symbolic links. */
function refusalOf(target: string, from: string, folder: string): string | undefined {
  if (/^\w+:\/\//.test(target)) return 'is on another host';
  const file = path.resolve(from, target);
  const real = fs.existsSync(file) ? fs.realpathSync(file) : undefined;
  if (!isInside(folder, file) || (real && !isInside(fs.realpathSync(folder), real)))
    return "is outside the source's folder";
  return real ? undefined : 'does not exist';
}

/** The file enters as an include, so that its own includes are relative to it and not to the jail. */
const ENTRY = 'bugbook-entry';

export async function parseAsciidoc(source: string, context: ReadContext): Promise<Block[]> {
  const { convert, Extensions } = await import('@asciidoctor/core');
  const registry = Extensions.create();
  registry.includeProcessor(function () {
    this.handles((document: Document, target: string) => {
      const refusal =
        target !== ENTRY &&
        refusalOf(target, document.getReader().getCursor().getDirectory(), context.folder);
      if (refusal)
        context.report({
          severity: 'warning',
          message: `the include ${target} ${refusal}, and is left out`,
        });
      return refusal !== undefined;
    });
    this.process((_document, reader, target) => {
      if (target === ENTRY && reader.getIncludeDepth() === 0)
        reader.pushInclude(source, path.join(path.dirname(context.path), `${ENTRY}.adoc`));
    });
  });

  const stream = streamOfFile(source);
  const html = await convert(`include::${ENTRY}[]`, {
    safe: 'safe',
    base_dir: context.folder,
    extension_registry: registry,
    logger: null,
    attributes: {
      ...context.source.attributes,
      // The final @ lets the document define it differently.
      ...(stream && { 'product-version': `${stream}@` }),
      showtitle: '',
      experimental: '',
      'sectnums!': '',
      'toc!': '',
    },
  });
  // A block's title is often an entry's, which the other syntaxes set in bold.
  const blocks = parseHtml(
    String(html).replaceAll(/<div class="title">(.*?)<\/div>/g, '<p><strong>$1</strong></p>'),
  );
  const { missing } = fillAttributes(blocks, {});
  if (missing.length > 0) context.report(undefinedAttributes(missing));
  return blocks;
}
