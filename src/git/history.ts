import type { Commit } from './log.ts';
import { BACKPORT_MARK, isDistinctiveTitle, plainTitle } from './message.ts';

const SHORT_HASH = 7;

/** A larger pull request brings over a whole branch, and is not the change that a commit is part of. */
const MOST_COMMITS_IN_PULL = 50;

export function append<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export const union = (masks: bigint[]): bigint => masks.reduce((all, mask) => all | mask, 0n);

/** How the commits of a repository relate: by merges, backports and reverts. */
export class History {
  /** Parents first. */
  readonly commits: Commit[];
  readonly #byShortHash = new Map<string, Commit[]>();
  readonly #byTitle = new Map<string, Commit[]>();
  readonly #byPull = new Map<number, Commit[]>();
  readonly #backports = new Map<number, Commit[]>();
  /** By the short hash of the original, which the history need not have. */
  readonly #picks = new Map<string, Commit[]>();
  readonly #mergedBy = new Map<Commit, Commit>();
  readonly #merged = new Map<Commit, Commit[]>();
  readonly #reverts = new Map<Commit, Commit[]>();
  readonly #reverting = new Set<Commit>();
  readonly #copies = new Map<Commit, Commit[]>();

  readonly #headBit: bigint;
  /** By a commit's order. */
  readonly #tagsSince: bigint[];

  constructor(commits: Commit[], headBit: bigint) {
    this.commits = commits;
    this.#headBit = headBit;
    let since = 0n;
    this.#tagsSince = commits
      .toReversed()
      .map(({ tags }) => (tags & ~since ? (since |= tags) : since))
      .toReversed();
    for (const commit of commits) {
      append(this.#byShortHash, commit.hash.slice(0, SHORT_HASH), commit);
      if (commit.title) append(this.#byTitle, plainTitle(commit.title), commit);
      if (commit.pull) append(this.#byPull, commit.pull, commit);
      for (const pull of commit.backports) append(this.#backports, pull, commit);
      for (const hash of commit.pickedFrom) append(this.#picks, hash.slice(0, SHORT_HASH), commit);
    }
    this.#assignToMerges();
    for (const commit of commits) this.#noteRevert(commit);
  }

  /** Gives each commit to the merge that first brought it to a main line. */
  #assignToMerges(): void {
    const seen = new Set<Commit>();
    for (const tip of this.commits.toReversed()) {
      const pending: [Commit, Commit | undefined][] = seen.has(tip) ? [] : [[tip, undefined]];
      for (let next; (next = pending.pop());) {
        const [start, merge] = next;
        for (let at: Commit | undefined = start; at && !seen.has(at); at = at.parents[0]) {
          seen.add(at);
          if (merge) {
            this.#mergedBy.set(at, merge);
            if (at.parents.length < 2) append(this.#merged, merge, at);
          }
          // The oldest merge ends on top of the stack, so it takes its commits first.
          for (const side of at.parents.slice(1)) pending.push([side, at]);
        }
      }
    }
  }

  #noteRevert(commit: Commit): void {
    // The merge of a revert repeats its title, and is not a second revert.
    if (this.#merged.has(commit)) return;
    const { hashes, pull, title } = commit.reverts;
    let targets = hashes.flatMap((hash) => this.byHash(hash) ?? []);
    if (targets.length === 0 && pull) targets = this.byPull(pull);
    if (targets.length === 0 && title) {
      targets = this.byTitle(title)
        .filter(({ order, tags }) => order < commit.order && tags & commit.tags)
        .slice(-1);
    }
    const undone = targets
      .flatMap((target) => [target, ...this.contentsOf(target)])
      .flatMap((target) => this.copiesOf(target));
    for (const target of new Set(undone.filter(({ order }) => order < commit.order))) {
      append(this.#reverts, target, commit);
      this.#reverting.add(commit);
    }
  }

  /** Nothing if a shortened hash fits several. */
  byHash(prefix: string): Commit | undefined {
    const found = this.#byShortHash
      .get(prefix.slice(0, SHORT_HASH))
      ?.filter(({ hash }) => hash.startsWith(prefix));
    return found?.length === 1 ? found[0] : undefined;
  }

  byPull(pull: number): Commit[] {
    return this.#byPull.get(pull) ?? [];
  }

  /** The commits that a merge brought in, or else the commit itself. */
  contentsOf(commit: Commit): Commit[] {
    return this.#merged.get(commit) ?? [commit];
  }

  /** The merge of the pull request that a commit came in, or else the commit itself. */
  landingOf(commit: Commit): Commit {
    const merge = this.#mergedBy.get(commit);
    if (commit.pull || !merge?.pull) return commit;
    return this.contentsOf(merge).length > MOST_COMMITS_IN_PULL ? commit : merge;
  }

  /** The commits that bring the whole of a commit's pull request to other branches. */
  backportsOf(commit: Commit): Commit[] {
    const landing = this.landingOf(commit);
    const picks = this.#picks.get(landing.hash.slice(0, SHORT_HASH)) ?? [];
    return [...picks, ...(this.#backports.get(landing.pull ?? 0) ?? [])];
  }

  /** The same change on every branch, the commit itself included. */
  copiesOf(commit: Commit): Commit[] {
    const known = this.#copies.get(commit);
    if (known) return known;
    const found = new Set([commit]);
    for (const each of found) for (const copy of this.#directCopies(each)) found.add(copy);
    const copies = [...found].toSorted((a, b) => a.order - b.order);
    for (const copy of copies) this.#copies.set(copy, copies);
    return copies;
  }

  #directCopies(commit: Commit): Commit[] {
    const namesakes = this.byTitle(commit.title).filter(
      ({ parents }) => parents.length < 2 && commit.parents.length < 2,
    );
    // A title that comes twice in one release stands for a chore, and not for one change.
    const isDistinctive =
      (isDistinctiveTitle(commit.title) ||
        namesakes.some(({ title }) => BACKPORT_MARK.test(title))) &&
      namesakes.every((a) => namesakes.every((b) => a === b || !(a.tags & b.tags)));
    return [
      ...namesakes.filter(({ authored }) => isDistinctive || authored === commit.authored),
      ...(this.#picks.get(commit.hash.slice(0, SHORT_HASH)) ?? []),
      // A squash of several picks is no copy of any one of them.
      ...(commit.pickedFrom.length === 1 ? commit.pickedFrom : []).flatMap(
        (hash) => this.byHash(hash) ?? this.#picks.get(hash.slice(0, SHORT_HASH)) ?? [],
      ),
    ];
  }

  /** Those whose title is this one, but for case and the marks of a backport. */
  byTitle(title: string): Commit[] {
    return this.#byTitle.get(plainTitle(title)) ?? [];
  }

  revertsOf(commit: Commit): Commit[] {
    return this.#reverts.get(commit) ?? [];
  }

  /** Whether it reverts a commit that was found. */
  isRevert(commit: Commit): boolean {
    return this.contentsOf(commit).some((each) => this.#reverting.has(each));
  }

  isOnMainLine(commit: Commit): boolean {
    return Boolean(commit.tags & this.#headBit);
  }

  /** The changes of the main line that are each the first that some tags lack, with those tags. */
  firstMissed(): { day: string; tags: bigint }[] {
    let whole = this.#headBit - 1n;
    return this.commits.flatMap((commit) => {
      const tags = whole & ~commit.tags;
      if (!tags || !this.isOnMainLine(commit) || this.landingOf(commit) !== commit) return [];
      whole &= commit.tags;
      return { day: commit.day, tags };
    });
  }

  /** The tags, on any branch, of this commit and those made after it. */
  tagsSince(commit: Commit): bigint {
    return this.#tagsSince[commit.order] ?? 0n;
  }

  /** The tags in which a commit is in force: it is not reverted there, or its revert is. */
  tagsWith(commit: Commit): bigint {
    return commit.tags & ~union(this.revertsOf(commit).map((revert) => this.tagsWith(revert)));
  }
}
