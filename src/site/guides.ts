import path from 'node:path';
import { unescape } from 'node:querystring';
import { z } from 'zod';
import { parseYaml } from '../schema/parse.ts';
import { name } from '../schema/values.ts';
import { splitFrontmatter } from '../store/read.ts';
import { InputError } from '../problems/diagnostic.ts';
import { slugOf } from '../text/slug.ts';
import { paths } from '../addresses/paths.ts';
import type { Guide } from './guide-html.ts';
import { filesIfAny } from '../files/list.ts';
import { displayPath, isMarkdown } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import type { SiteFolder } from '../settings/site-folder.ts';

const headerSchema = z.object({ title: name.optional(), description: name.optional() });

const slugOfFile = (file: string, site: SiteFolder): string =>
  slugOf(path.relative(site.guides, file).replace(/\.\w+$/, ''));

async function readGuide(source: string, site: SiteFolder, beside: Set<string>): Promise<Guide> {
  const file = displayPath(source);
  const text = readText(source);
  const { yaml, content } = splitFrontmatter(text) ?? { yaml: '', content: text };
  const header = parseYaml(yaml, headerSchema, file, 2);
  const [heading = '', headingText] = /^\s*# (.+)/.exec(content) ?? [];
  const slug = slugOfFile(source, site);
  const files: Guide['files'] = new Map();
  const addressOf = (url: string): string => {
    if (/^\/(?!\/)/.test(url)) return site.base + url.slice(1);
    const [, relative = '', rest] = /^([^?#]*)(.*)$/s.exec(url) ?? [];
    const target = path.resolve(path.dirname(source), unescape(relative));
    if (!beside.has(target)) return url;
    if (isMarkdown(target)) return site.base + paths.guide(slugOfFile(target, site)) + rest;
    const parts = ['guides', 'files', ...path.relative(site.guides, target).split(path.sep)];
    files.set(parts.join('/'), target);
    return site.base + parts.map(encodeURIComponent).join('/') + rest;
  };
  try {
    // Most sites have no guide, and need not load what renders one.
    const { guideHtml } = await import('./guide-html.ts');
    const html = await guideHtml(content.slice(heading.length), source.endsWith('.mdx'), addressOf);
    return { ...header, slug, title: header.title ?? headingText ?? slug, html, files };
  } catch (error) {
    throw new InputError({ file, message: `could not be rendered: ${(error as Error).message}` });
  }
}

/** Pages that are not about one bug. Each is at `/guides/NAME/`. */
export async function readGuides(site: SiteFolder): Promise<Guide[]> {
  const all = new Set(filesIfAny(site.guides));
  const files = [...all].filter(isMarkdown);
  const guides = await Promise.all(files.map((file) => readGuide(file, site, all)));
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
