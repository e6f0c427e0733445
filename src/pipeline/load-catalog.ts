import fs from 'node:fs';
import type { Article } from '../catalog/articles.ts';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { articleSchema } from '../config/article.ts';
import { parseYaml } from '../config/parse.ts';
import { parseDocument } from '../markup/parse.ts';
import { readHeader, splitFrontmatter } from '../mdx/read.ts';
import { InputError, type Report } from '../model/diagnostic.ts';
import { collectProblems, displayPath, filesAt, readText } from './files.ts';
import type { PageStore } from './page-store.ts';
import type { SiteFolder } from './site-folder.ts';

function readArticle(path: string): Article {
  const file = displayPath(path);
  const parts = splitFrontmatter(readText(path));
  if (!parts) {
    throw new InputError({
      file,
      message: 'has no frontmatter',
      hint: 'Start it with three lines: ---, then `corrects: ID` or `id: ID`, then ---.',
    });
  }
  return {
    file,
    header: parseYaml(parts.yaml, articleSchema, file, 2),
    blocks: parseDocument(parts.content),
  };
}

function readArticles(site: SiteFolder, report: Report): Article[] {
  const files = fs.existsSync(site.articles) ? filesAt(site.articles) : [];
  const isMarkdown = (file: string): boolean => /\.(mdx?|markdown)$/i.test(file);
  for (const file of files.filter((each) => !isMarkdown(each))) {
    report({
      severity: 'warning',
      file: displayPath(file),
      message: 'is not a Markdown file, so it is not published',
    });
  }
  return collectProblems(files.filter(isMarkdown), readArticle);
}

/** Joins the stored pages, the articles and the releases. It needs no export. */
export async function loadCatalog(
  site: SiteFolder,
  store: PageStore,
  report: Report,
): Promise<Catalog> {
  const pages = collectProblems(store.ids(), (id) => {
    const header = readHeader(store.get(id) ?? '', store.fileOf(id));
    if (header.bug.id === id) return header;
    throw new InputError({
      file: store.fileOf(id),
      place: 'id',
      message: `is ${header.bug.id}, which is not the file's name`,
    });
  });
  const articles = readArticles(site, report);
  const isRestricted = (id: string): boolean => store.restrictions.has(id);
  return buildCatalog(
    { pages, articles, shipments: store.shipments, settings: site.settings, isRestricted },
    report,
  );
}
