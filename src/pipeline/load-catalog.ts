import type { Article } from '../catalog/articles.ts';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { articleSchema } from '../config/article.ts';
import { parseYaml } from '../config/parse.ts';
import { parseDocument } from '../markup/parse.ts';
import { frontmatterOf, splitFrontmatter } from '../mdx/read.ts';
import { InputError, type Report } from '../model/diagnostic.ts';
import type { Header } from '../model/page.ts';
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

/** Every page's header, by the digest of the page. */
async function readHeaders({ store, cache, threads }: Workspace): Promise<Map<string, Header>> {
  const cached = cache.read<Header>('headers');
  const pages = store.ids().map((id) => {
    const digest = store.digestOf(id);
    return { id, digest, header: store.freshHeaders.get(id) ?? cached.get(digest) };
  });
  const unread = pages.filter(({ header }) => !header);
  const headers = await threads.map(
    'readHeader',
    unread.map(({ id }) => ({ ...store.stored(id), text: frontmatterOf(store.get(id) ?? '') })),
    undefined,
  );
  for (const [index, page] of unread.entries()) page.header = headers[index];

  const misnamed = pages.find(({ id, header }) => header?.bug.id !== id);
  if (misnamed)
    throw new InputError({
      file: store.fileOf(misnamed.id),
      place: 'id',
      message: "is not the file's name",
    });
  return new Map(pages.map(({ digest, header }) => [digest, header as Header]));
}

/** Joins the stored pages, the articles and the releases. It needs no export. */
export async function loadCatalog(
  workspace: Workspace,
  { savesHeaders = false } = {},
): Promise<Catalog> {
  const { site, store, cache, report } = workspace;
  const headers = await readHeaders(workspace);
  if (savesHeaders) cache.write('headers', headers);
  return buildCatalog(
    {
      pages: [...headers.values()],
      articles: readArticles(site, report),
      shipments: store.shipments,
      settings: site.settings,
      isRestricted: (id) => store.restrictions.has(id),
    },
    report,
  );
}
