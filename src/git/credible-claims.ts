// Sifts the commits that bear on a bug, by what they are and when they landed.
import type { Bug } from '../bug/bug.ts';
import type { Claim, Role } from './claims.ts';
import type { History } from './history.ts';
import type { Commit } from './log.ts';
import { isSideWork } from './message.ts';

const DAY = 86_400_000;

/** How far from the bug's dates a commit may be, and still be taken for work on it. */
const NEAR = 30 * DAY;

/** In milliseconds. An open bug closes at infinity. */
export interface Lifetime {
  opened: number;
  closed: number;
  /** A bug is often closed a little before its last commit lands. */
  settled: number;
}

export function lifetimeOf({ state, created, closed, updated }: Bug): Lifetime {
  const end = state === 'open' ? undefined : (closed ?? updated);
  const time = end ? Date.parse(end) : Infinity;
  return { opened: created ? Date.parse(created) : 0, closed: time, settled: time + DAY };
}

export const isStatement = ({ role }: Claim): boolean => role === 'closes' || role === 'credits';

/** The commits of a change, without its tests and documents unless it has nothing else. */
export function partsOf(commit: Commit, history: History): Commit[] {
  const contents = history.contentsOf(commit);
  const code = contents.filter(({ title }) => !isSideWork(title));
  return code.length > 0 ? code : contents;
}

/** Leaves out the reverts of the others, which name the bug or are linked from it just as they are. */
function withoutReverts(claims: Claim[], history: History): Claim[] {
  const reverts = new Set(
    claims
      .flatMap(({ commit }) => history.contentsOf(commit))
      .flatMap((commit) => history.revertsOf(commit)),
  );
  return claims.filter(
    ({ commit, role }) =>
      role === 'closes' || !history.contentsOf(commit).every((each) => reverts.has(each)),
  );
}

export function credibleClaims(claims: Claim[], history: History, lifetime: Lifetime): Claim[] {
  const { opened, closed, settled } = lifetime;
  const landed = ({ commit }: Claim): number => history.landingOf(commit).time;
  const earliest: Record<Role, number> = {
    // An older commit means a bug of the same number in an earlier tracker.
    closes: opened - NEAR,
    addresses: opened - NEAR,
    credits: 0,
    // What was there before the report is more likely its cause, unless the bug only records work done.
    links: Math.min(opened, closed - DAY),
    mentions: Math.max(opened, closed - NEAR),
    undoes: Infinity,
  };
  const possible = withoutReverts(
    claims.filter((claim) => landed(claim) >= earliest[claim.role]),
    history,
  );

  // Mentions, tests and documents count only when there is nothing better.
  const firm = possible.filter(
    (claim) =>
      isStatement(claim) ||
      (claim.role !== 'mentions' &&
        !history.contentsOf(claim.commit).every(({ title }) => isSideWork(title))),
  );
  const isAnchored = firm.some((claim) => isStatement(claim) || landed(claim) < closed + NEAR);
  return isAnchored ? firm : possible.filter((claim) => landed(claim) < settled);
}
