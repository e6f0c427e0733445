import { articleSchema, REMOVABLE } from './article-schema.ts';
import { parseYaml } from '../schema/parse.ts';
import { type Block, textOf } from '../markup/nodes.ts';
import { parseDocument } from '../markup/parse.ts';
import { toMarkdown } from '../markup/serialise.ts';
import { splitFrontmatter } from '../store/read.ts';
import { InputError, type Report } from '../problems/diagnostic.ts';
import { sectionKindOf } from '../prose/template.ts';
import { collectProblems } from '../files/errors.ts';
import { filesIfAny } from '../files/list.ts';
import { displayPath, isMarkdown } from '../files/paths.ts';
import { readText } from '../files/read.ts';
import type { SiteFolder } from '../settings/site-folder.ts';
import { maskFields } from '../privacy/masking/fields.ts';
import { Masker } from '../privacy/masking/masker.ts';
import type { Facts } from '../bug/bug.ts';
import type { Article } from './articles.ts';

/** The sections of an article that give a fact, by what their headings say. */
const SECTIONS = {
  workaround: (title: string): boolean => sectionKindOf(title) === 'workaround',
  cause: (title: string): boolean => /^(?:root )?cause:?$/i.test(title.trim()),
};

function takeSection(
  blocks: Block[],
  isWanted: (title: string) => boolean,
): [section: Block[], rest: Block[]] {
  const start = blocks.findIndex((block) => block.type === 'heading' && isWanted(textOf(block)));
  const opening = blocks[start];
  if (opening?.type !== 'heading') return [[], blocks];
  const next = blocks.findIndex(
    (block, index) => index > start && block.type === 'heading' && block.depth <= opening.depth,
  );
  const end = next < 0 ? blocks.length : next;
  return [blocks.slice(start + 1, end), blocks.toSpliced(start, end - start)];
}

function readArticle(path: string, masker: Masker): Article {
  const file = displayPath(path);
  const parts = splitFrontmatter(readText(path));
  if (!parts) {
    throw new InputError({
      file,
      message: 'has no frontmatter',
      hint: 'Start it with three lines: ---, then `corrects: ID` or `id: ID`, then ---.',
    });
  }
  const { id, corrects, hidden, featured, ...written } = parseYaml(
    parts.yaml,
    articleSchema,
    file,
    2,
  );
  const removed = REMOVABLE.filter((fact) => written[fact] === false);
  for (const fact of removed) written[fact] = undefined;
  const facts = { ...written, ...maskFields(written as Facts, masker) } as Facts;
  const blocks = masker.blocks(parseDocument(parts.content));

  const isAllWorkaround = corrects && !blocks.some(({ type }) => type === 'heading');
  let rest = blocks;
  for (const fact of ['workaround', 'cause'] as const) {
    const [section, others] =
      isAllWorkaround && fact === 'workaround' ? [rest, []] : takeSection(rest, SECTIONS[fact]);
    // A section stays in the text if the frontmatter settles its fact. An empty one never does.
    if (section.length > 0 && fact in facts) continue;
    if (section.length > 0) facts[fact] = toMarkdown(section).trim();
    rest = others;
  }
  return { file, header: { id, corrects, hidden, featured }, facts, blocks, rest };
}

export function readArticles(site: SiteFolder, report: Report): Article[] {
  const files = filesIfAny(site.articles);
  for (const file of files.filter((each) => !isMarkdown(each))) {
    report({
      severity: 'warning',
      file: displayPath(file),
      message: 'is not a Markdown file, so it is not published',
    });
  }
  return collectProblems(files.filter(isMarkdown), (file) =>
    readArticle(file, new Masker(site.settings.masking)),
  );
}
