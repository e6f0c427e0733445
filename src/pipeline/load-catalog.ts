import type { Article } from '../catalog/articles.ts';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { articleSchema } from '../config/article.ts';
import { parseYaml } from '../config/parse.ts';
import { parseDocument } from '../markup/parse.ts';
import { frontmatterOf, splitFrontmatter } from '../mdx/read.ts';
import { InputError, type Report } from '../model/diagnostic.ts';
import { maskFields } from '../privacy/masking/fields.ts';
import { Masker } from '../privacy/masking/masker.ts';
import { collectProblems, displayPath, filesIfAny, isMarkdown, readText } from './files.ts';
import type { SiteFolder } from './site-folder.ts';
import type { Workspace } from './workspace.ts';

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
  return {
    file,
    header: maskFields(parseYaml(parts.yaml, articleSchema, file, 2), masker),
    blocks: masker.blocks(parseDocument(parts.content)),
  };
}

function readArticles(site: SiteFolder, report: Report): Article[] {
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

/** Joins the stored pages, the articles and the releases. It needs no export. */
export async function loadCatalog({ site, store, threads, report }: Workspace): Promise<Catalog> {
  const fresh = store.ids().flatMap((id) => store.freshHeaders.get(id) ?? []);
  const ids = store.ids().filter((id) => !store.freshHeaders.get(id));
  const pages = await threads.map(
    'readHeader',
    ids.map((id) => ({ ...store.stored(id), text: frontmatterOf(store.get(id) ?? '') })),
    undefined,
  );
  const misnamed = ids.findIndex((id, index) => pages[index]?.bug.id !== id);
  if (misnamed >= 0)
    throw new InputError({
      file: store.fileOf(ids[misnamed] ?? ''),
      place: 'id',
      message: "is not the file's name",
    });

  const isRestricted = (id: string): boolean => store.restrictions.has(id);
  return buildCatalog(
    {
      pages: [...fresh, ...pages],
      articles: readArticles(site, report),
      shipments: store.shipments,
      settings: site.settings,
      isRestricted,
    },
    report,
  );
}
