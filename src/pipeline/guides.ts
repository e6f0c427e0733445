import path from 'node:path';
import { z } from 'zod';
import { parseYaml } from '../config/parse.ts';
import { name } from '../config/values.ts';
import { splitFrontmatter } from '../mdx/read.ts';
import { InputError } from '../model/diagnostic.ts';
import { slugOf } from '../model/name.ts';
import { type Guide, guideHtml } from '../writers/guide.ts';
import { displayPath, filesIfAny, isMarkdown, readText } from './files.ts';
import type { SiteFolder } from './site-folder.ts';

const headerSchema = z.object({ title: name.optional(), description: name.optional() });

async function readGuide(source: string, site: SiteFolder): Promise<Guide> {
  const file = displayPath(source);
  const text = readText(source);
  const { yaml, content } = splitFrontmatter(text) ?? { yaml: '', content: text };
  const header = parseYaml(yaml, headerSchema, file, 2);
  const [heading = '', headingText] = /^\s*# (.+)/.exec(content) ?? [];
  const slug = slugOf(path.relative(site.guides, source).replace(/\.\w+$/, ''));
  try {
    const html = await guideHtml(content.slice(heading.length), source.endsWith('.mdx'), site.base);
    return { ...header, slug, title: header.title ?? headingText ?? slug, html };
  } catch (error) {
    throw new InputError({ file, message: `could not be rendered: ${(error as Error).message}` });
  }
}

/** Pages that are not about one bug. Each is at `/guides/NAME/`. */
export async function readGuides(site: SiteFolder): Promise<Guide[]> {
  const files = filesIfAny(site.guides).filter(isMarkdown);
  const guides = await Promise.all(files.map((file) => readGuide(file, site)));
  const clash = guides.findIndex(
    ({ slug }, index) => !slug || guides.findIndex((other) => other.slug === slug) < index,
  );
  if (clash < 0) return guides;
  throw new InputError({
    file: displayPath(files[clash] ?? ''),
    message: 'has no name of its own to make an address from',
    hint: 'Rename it.',
  });
}
