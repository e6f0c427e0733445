// Decides which of the commits that bear on a bug make its fix, and which tags have all of it.
import type { Bug } from '../bug/bug.ts';
import { distinct } from '../text/distinct.ts';
import type { Claim } from './claims.ts';
import { credibleClaims, isStatement, lifetimeOf, partsOf } from './credible-claims.ts';
import { type History, union } from './history.ts';
import { type Commit, isAncestor } from './log.ts';

export interface Fix {
  /** Oldest first. */
  commits: Commit[];
  tags: bigint;
  /** The tags that lack it because it was reverted. */
  reverted: bigint;
  isOnlyMentioned: boolean;
}

export function findFix(bug: Bug, claims: Claim[], history: History): Fix | undefined {
  const lifetime = lifetimeOf(bug);
  const credible = credibleClaims(claims, history, lifetime);
  const commitsOf = (some: Claim[]): Commit[] =>
    distinct(some.flatMap(({ commit }) => partsOf(commit, history)));

  // A backout that names the bug, but no commit that is found, undoes all that came before it.
  const backouts = commitsOf(
    claims.filter(({ commit, role }) => role === 'undoes' && !history.isRevert(commit)),
  );
  const revertsOf = (commit: Commit): Commit[] => [
    ...history.revertsOf(commit),
    ...backouts.filter(({ order }) => order > commit.order),
  ];
  const undoneIn = (reverts: Commit[]): bigint =>
    union(reverts.map((revert) => history.tagsWith(revert)));
  const tagsWith = (commit: Commit): bigint => commit.tags & ~undoneIn(revertsOf(commit));

  // The fix is what stood when the bug was closed. Later commits can only bring it to more releases.
  const isTimely = ({ time }: Commit): boolean => time < lifetime.settled;
  const isStated = credible.some(isStatement);
  const needed = commitsOf(credible.filter(({ role }) => !isStated || role !== 'links')).filter(
    (commit) => isTimely(commit) && commit.tags & ~undoneIn(revertsOf(commit).filter(isTimely)),
  );
  const lacking = new Map(needed.map((part) => [part, tagsLacking(part)]));

  /** A part that only a release branch has is not missed by what other branches release later. */
  function tagsLacking(part: Commit): bigint {
    const copies = history.copiesOf(part);
    const isForAll = copies.some((copy) => history.isOnMainLine(copy));
    const excused = isForAll ? 0n : history.tagsSince(part) & ~part.tags;
    return ~(union(copies.map(tagsWith)) | excused);
  }

  /** Where a commit is in force with all that was needed after it, and nothing needed is reverted. */
  function tagsFixedBy(commit: Commit): bigint {
    let tags = tagsWith(commit);
    for (const [part, tagsWithout] of lacking) {
      if (!(tags & tagsWithout)) continue;
      // A backport may leave out some commits of a pull request, but not a later one.
      const isFollowUp = history
        .copiesOf(commit)
        .filter((copy) => copy === commit || history.landingOf(copy) !== history.landingOf(part))
        .some((copy) => isAncestor(copy, part));
      const laterReverts = revertsOf(part).filter(({ order }) => order > commit.order);
      tags &= ~(isFollowUp ? tagsWithout : tagsWithout & undoneIn(laterReverts));
    }
    return tags;
  }

  const own = commitsOf(credible);
  const backports = own
    .flatMap((commit) => history.backportsOf(commit))
    .flatMap((commit) => partsOf(commit, history));
  const candidates = distinct([...own, ...backports].flatMap((commit) => history.copiesOf(commit)));
  const commits: Commit[] = [];
  let tags = 0n;
  for (const commit of candidates.toSorted((a, b) => a.order - b.order)) {
    const added = tagsFixedBy(commit) & ~tags;
    if (added || lacking.has(commit)) commits.push(commit);
    tags |= added;
  }
  if (commits.length === 0) return undefined;
  const reverted = union(commits.map((commit) => commit.tags & ~tagsWith(commit))) & ~tags;
  return {
    commits,
    tags,
    reverted,
    isOnlyMentioned: !credible.some(({ role }) => role === 'closes'),
  };
}
