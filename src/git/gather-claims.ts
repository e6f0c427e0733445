import type { Header } from '../bug/page.ts';
import type { Change } from '../prose/change-links.ts';
import { type Claim, claimReader, issueRepository } from './claims.ts';
import { repositoryName } from './forge.ts';
import { append, type History } from './history.ts';
import type { Commit } from './log.ts';
import { isDistinctiveTitle } from './message.ts';
import type { ThreadLink } from './thread-links.ts';

export interface LinkedPage extends Header {
  links: ThreadLink[];
}

/** Other names of the repository: most pull requests linked under them name the linking bug here. */
function formerSlugs(
  history: History,
  pages: LinkedPage[],
  claims: Map<string, Claim[]>,
): string[] {
  const votes = new Map<string, boolean[]>();
  for (const { bug, links } of pages) {
    const pulls = claims.get(bug.id)?.map(({ commit }) => history.landingOf(commit).pull) ?? [];
    for (const { change } of links) {
      if ('pull' in change && change.slug && history.byPull(change.pull).length > 0)
        append(votes, change.slug, pulls.includes(change.pull));
    }
  }
  return [...votes].flatMap(([slug, all]) =>
    all.filter(Boolean).length * 2 > all.length ? slug : [],
  );
}

/** The commits that bear on each bug, by its id: those that name it or share its title, and those that it links. */
export function gatherClaims(
  history: History,
  pages: LinkedPage[],
  slug: string | undefined,
): Map<string, Claim[]> {
  const repository = issueRepository(pages, slug);
  const readClaims = claimReader(pages, repository);
  const claims = new Map<string, Claim[]>();
  for (const commit of history.commits)
    for (const [id, role] of readClaims(commit)) append(claims, id, { commit, role });

  const names = new Set(
    [repository ?? [], formerSlugs(history, pages, claims)].flat().map(repositoryName),
  );
  const commitsOf = (change: Change): Commit[] => {
    if ('hash' in change) return [history.byHash(change.hash) ?? []].flat();
    return !change.slug || names.has(repositoryName(change.slug))
      ? history.byPull(change.pull)
      : [];
  };
  for (const { bug, links } of pages) {
    // If the tracker knows what fixed the bug and that is not here, the thread's links are to other work.
    const recorded = links.filter(({ role }) => role === 'closes');
    if (recorded.length > 0 && recorded.every(({ change }) => commitsOf(change).length === 0))
      continue;
    const namesakes = isDistinctiveTitle(bug.title) ? history.byTitle(bug.title) : [];
    for (const commit of namesakes) append(claims, bug.id, { commit, role: 'links' });
    for (const { change, role } of links) {
      // A fork numbers its own pull requests, so under another owner the dates must fit too.
      const isForeign = 'pull' in change && change.slug && change.slug !== repository;
      for (const commit of commitsOf(change))
        append(claims, bug.id, { commit, role: isForeign && role === 'credits' ? 'links' : role });
    }
  }
  return claims;
}
