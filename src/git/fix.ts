// Decides which of the commits that bear on a bug make its fix, and which tags have all of it.
import type { Bug } from '../bug/bug.ts';
import { distinct } from '../text/distinct.ts';
import type { Claim, Role } from './claims.ts';
import { type History, union } from './history.ts';
import { type Commit, isAncestor } from './log.ts';

export interface Fix {
  /** Oldest first. */
  commits: Commit[];
  tags: bigint;
  isOnlyMentioned: boolean;
}

const DAY = 86_400_000;

/** A bug is often closed a little before its last commit lands. */
const GRACE = DAY;
/** How far from the closing of a bug a commit may be, if it does not say that it is the fix. */
const NEAR = 30 * DAY;

interface Lifetime {
  opened: number;
  closed: number;
}

function lifetimeOf({ state, created, closed, updated }: Bug): Lifetime {
  const end = state === 'open' ? undefined : (closed ?? updated);
  return { opened: created ? Date.parse(created) : 0, closed: end ? Date.parse(end) : Infinity };
}

/** The claims that the dates allow. A mention counts only when there is nothing better. */
function credibleClaims(claims: Claim[], history: History, { opened, closed }: Lifetime): Claim[] {
  const landed = ({ commit }: Claim): number => history.landingOf(commit).time;
  const earliest: Record<Role, number> = {
    // An older commit means a bug of the same number in an earlier tracker.
    closes: opened - NEAR,
    addresses: opened - NEAR,
    credits: 0,
    // What was there before the report is more likely its cause.
    links: opened,
    mentions: Math.max(opened, closed - NEAR),
    undoes: Infinity,
  };
  const possible = claims.filter((claim) => landed(claim) >= earliest[claim.role]);
  const firm = possible.filter(({ role }) => role !== 'mentions');
  const isAnchored = firm.some(
    (claim) => claim.role === 'closes' || claim.role === 'credits' || landed(claim) < closed + NEAR,
  );
  return isAnchored ? firm : possible.filter((claim) => landed(claim) < closed + GRACE);
}

export function findFix(bug: Bug, claims: Claim[], history: History): Fix | undefined {
  const lifetime = lifetimeOf(bug);
  const isTimely = ({ time }: Commit): boolean => time < lifetime.closed + GRACE;
  const credible = credibleClaims(claims, history, lifetime);
  if (credible.length === 0) return undefined;
  const isStated = credible.some(({ role }) => role === 'closes' || role === 'credits');
  const partsOf = (some: Claim[]): Commit[] =>
    distinct(some.flatMap(({ commit }) => history.contentsOf(commit)));

  // A backout that names the bug, but no commit that is found, undoes all that came before it.
  const backouts = partsOf(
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
  const needed = partsOf(credible.filter(({ role }) => !isStated || role !== 'links')).filter(
    (commit) => isTimely(commit) && commit.tags & ~undoneIn(revertsOf(commit).filter(isTimely)),
  );
  const own = partsOf(credible);
  const backports = own
    .flatMap((commit) => history.backportsOf(commit))
    .flatMap((commit) => history.contentsOf(commit));
  const commits = distinct(
    [...own, ...backports].flatMap((commit) => history.copiesOf(commit)),
  ).toSorted((a, b) => a.order - b.order);

  /** Where a commit is in force with all that was needed after it, and nothing needed is reverted. */
  function tagsFixedBy(commit: Commit): bigint {
    const copies = history.copiesOf(commit);
    let tags = tagsWith(commit);
    for (const part of needed.filter((each) => !copies.includes(each))) {
      const missing = tags & ~union(history.copiesOf(part).map(tagsWith));
      if (!missing) continue;
      const isFollowUp = copies.some((copy) => isAncestor(copy, part));
      const laterReverts = revertsOf(part).filter(({ order }) => order > commit.order);
      tags &= ~(isFollowUp ? missing : missing & undoneIn(laterReverts));
    }
    return tags;
  }

  // A later commit is listed only if it brings the fix to a release that lacked it.
  let tags = 0n;
  const making = commits.filter((commit) => {
    const before = tags;
    tags |= tagsFixedBy(commit);
    return tags !== before || needed.includes(commit);
  });
  if (making.length === 0) return undefined;
  return {
    commits: making,
    tags,
    isOnlyMentioned: !credible.some(({ role }) => role === 'closes'),
  };
}
