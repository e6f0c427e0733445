import { articleSchema } from './article-schema.ts';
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
import type { Article } from './articles.ts';

/** Takes the section headed `Workaround` out of an article. */
function splitWorkaround(blocks: Block[]): [workaround: Block[], rest: Block[]] {
  const start = blocks.findIndex(
    (block) => block.type === 'heading' && sectionKindOf(textOf(block)) === 'workaround',
  );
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
  const { id, corrects, ...facts } = maskFields(
    parseYaml(parts.yaml, articleSchema, file, 2),
    masker,
  );
  const blocks = masker.blocks(parseDocument(parts.content));
  const article = { file, header: { id, corrects }, facts, blocks, rest: blocks };
  if (facts.workaround) return article;
  const isAllWorkaround = corrects && !blocks.some(({ type }) => type === 'heading');
  const [workaround, rest] = isAllWorkaround ? [blocks, []] : splitWorkaround(blocks);
  if (workaround.length > 0) facts.workaround = toMarkdown(workaround).trim();
  return { ...article, rest };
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
