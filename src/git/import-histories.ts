import { readHeaders } from '../catalog/load.ts';
import type { Workspace } from '../run/workspace.ts';
import { keepFixes, type StoredHistory } from '../store/git-file.ts';
import type { PageStore } from '../store/page-store.ts';
import type { LinkedPage } from './gather-claims.ts';
import { readLines } from './lines.ts';
import type { OpenRepository } from './repositories.ts';
import { threadLinks } from './thread-links.ts';

async function linkedPages(workspace: Workspace): Promise<LinkedPage[]> {
  const { store } = workspace;
  return (await readHeaders(workspace))
    .filter(({ bug }) => !store.restrictions.has(bug.id))
    .map((page) => ({ ...page, links: threadLinks(page, store.stored(page.bug.id).text) }));
}

/** The pages that no longer point to a change which they did before this run. */
function findUnlinked(store: PageStore): Set<string> {
  const hasLostLink = (id: string): boolean => {
    const page = store.header(id);
    if (!page) return true;
    const changesIn = (text: string): Set<string> =>
      new Set(threadLinks(page, text).map(({ change }) => JSON.stringify(change)));
    return !changesIn(store.saved(id).text).isSubsetOf(changesIn(store.stored(id).text));
  };
  return new Set(store.replacedIds().filter(hasLostLink));
}

/** Updates what the store holds of git histories, for the pages that it now has. */
export async function importHistories(
  workspace: Workspace,
  repositories: OpenRepository[],
  isPruning: boolean,
): Promise<void> {
  const { site, store, report } = workspace;
  const pages = repositories.some(({ clone }) => clone) ? await linkedPages(workspace) : [];
  // A stored fix may rest on a comment that is withheld now, and only its clone could tell.
  const unlinked = findUnlinked(store);
  const stored = keepFixes(store.histories, (id) => !unlinked.has(id));
  const histories: StoredHistory[] = [];
  for (const { repository, setting, clone } of repositories) {
    if (!clone) {
      histories.push(...stored.filter((history) => history.setting === setting));
      continue;
    }
    const context = { pages, settings: site.settings, report };
    const { root, name, lines } = await readLines(clone, repository, context);
    // Two repositories of one product number their releases apart, and the first is the main line.
    const taken = histories.flatMap((history) => history.lines);
    for (const line of lines) {
      if (taken.some(({ product, prefix }) => product === line.product && prefix === line.prefix))
        line.prefix = [name, line.prefix].filter(Boolean).join('/');
    }
    histories.push({ root, setting, lines });
  }
  // Like a page, what `--repo` once added stays until it is read again or pruned.
  const kept = stored.filter(
    ({ root, setting }) => !isPruning && !setting && histories.every((each) => each.root !== root),
  );
  store.histories = [...histories, ...kept];
}
