// People commit content/bugs, so text that the site leaves out is not stored there either.
import type { Bug } from '../bug/bug.ts';
import { isCopyLink } from '../bug/link.ts';
import type { Page } from '../bug/page.ts';
import { buildCatalog, type Catalog } from '../catalog/catalog.ts';
import { readCatalogSources } from '../catalog/load.ts';
import type { Workspace } from '../run/workspace.ts';
import { withoutThread } from '../site/without-thread.ts';
import { readPage } from '../store/read.ts';
import { writePage } from '../store/write.ts';
import { labelOf } from '../trackers/reference.ts';
import { mayLeaveOutBugs } from './trim-inputs.ts';

const TEXTS = ['error', 'workaround', 'cause', 'releaseNote', 'reporter', 'assignee'] as const;

/** Keeps what it takes to recognise links to a bug, and to lend its versions. */
function withoutText({ bug, record }: Page, keepsTitle: boolean): Page {
  const rest: Bug = { ...bug, title: keepsTitle ? bug.title : labelOf(record) };
  for (const fact of TEXTS) delete rest[fact];
  return {
    bug: rest,
    record: { ...record, comments: 'none', isTrimmed: true },
    body: { report: [], attachments: [], discussion: { posts: [], isWhole: false } },
  };
}

/** Keeps the comments' numbers, which facts cite. */
function withoutComments({ bug, record, body }: Page): Page {
  const posts = body.discussion.posts.map(({ number }) => ({ number, blocks: [] }));
  return {
    bug,
    record: posts.length > 0 ? { ...record, comments: 'some' } : record,
    body: { ...withoutThread(body), discussion: { posts, isWhole: false } },
  };
}

/** Says which bugs an article hides or `publish` filters, and which of all are copies or copied. */
async function findLeftOut(
  workspace: Workspace,
): Promise<{ isLeftOut: Catalog['isUnpublished']; copied: Set<string> }> {
  // Rendering gives the warnings. An error stops the import, which could not tell what to leave out.
  const quiet = { ...workspace, report: (): void => {} };
  const { settings } = workspace.site;
  const sources = await readCatalogSources(quiet);
  const anyType = { ...sources, settings: { ...settings, types: undefined } };
  const copied = sources.pages.flatMap(({ bug: { id, links = [] } }) =>
    links.flatMap((link) => (isCopyLink(link.type) ? [id, link.id] : [])),
  );
  return {
    isLeftOut: buildCatalog(anyType, quiet.report).isUnpublished,
    copied: new Set(copied),
  };
}

/** Trims only the pages of these bugs, which were just imported, so that the same import can restore them. */
export async function trimPages(workspace: Workspace, ids: Iterable<string>): Promise<void> {
  const { site, store } = workspace;
  const leftOut = mayLeaveOutBugs(site) ? await findLeftOut(workspace) : undefined;
  for (const id of ids) {
    const isLeftOut = leftOut?.isLeftOut({ id });
    if ((!isLeftOut && site.settings.publish.discussion) || !store.header(id)) continue;
    const page = readPage(store.stored(id));
    // A clone is known for the same bug by its title.
    const keepsTitle = Boolean(leftOut?.copied.has(id));
    store.put(id, writePage(isLeftOut ? withoutText(page, keepsTitle) : withoutComments(page)));
  }
}
