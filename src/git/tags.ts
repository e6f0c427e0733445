import { z } from 'zod';
import { compareNames } from '../text/order.ts';
import type { ReleaseRange } from '../versions/tagged.ts';
import { parseTag } from '../versions/tag.ts';
import { compareVersions, parseVersion, versionKey } from '../versions/version.ts';
import type { Tag } from './clone.ts';
import type { Commit } from './log.ts';

export interface Release {
  version: string;
  date: string;
  tag: string;
  isPrerelease: boolean;
  /** Its bit in a commit's `tags`. */
  bit: bigint;
  commit: Commit;
}

const lettersOf = (name: string): string => name.toLowerCase().replaceAll(/[^\p{L}\d]/gu, '');

export const isDay = (text = ''): boolean => z.iso.date().safeParse(text).success;

/** The releases of each line in order, by its prefix. `ownNames` as a prefix mean the main line. */
export function releaseLines(
  tags: Tag[],
  commits: Map<string, Commit>,
  ownNames: string[],
): Map<string, Release[]> {
  const spellings = new Map(ownNames.map((name) => [lettersOf(name), '']));
  const releases = tags.flatMap(({ name, hash, date }, index) => {
    const [parsed, commit] = [parseTag(name), commits.get(hash)];
    const day = [date, commit?.day].find(isDay);
    if (!parsed || !commit || !day) return [];
    const { prefix, version } = parsed;
    if (!spellings.has(lettersOf(prefix))) spellings.set(lettersOf(prefix), prefix);
    const [line = '', bit] = [spellings.get(lettersOf(prefix)), 1n << BigInt(index)];
    return { line, version, date: day, tag: name, isPrerelease: false, bit, commit };
  });
  const all = [...Map.groupBy(releases, ({ line }) => line)];
  // A prefix that is used once, as in `before-2.0`, is a bookmark, unless it is written as a package.
  const lines = all.filter(
    ([prefix, own]) => !prefix || all.length === 1 || own.length > 1 || own[0]?.tag.includes('@'),
  );
  return new Map(
    lines
      .map(([prefix, own]) => [all.length === 1 ? '' : prefix, tidyLine(own)] as const)
      .toSorted(([a], [b]) => compareNames(a, b)),
  );
}

function tidyLine(tagged: Release[]): Release[] {
  // `v2` beside `v2.4.1` on one commit is a pointer that moves with each release.
  const onCommit = Map.groupBy(tagged, ({ commit }) => commit);
  const isPointer = ({ commit, version }: Release): boolean =>
    (onCommit.get(commit) ?? []).some((other) => other.version.startsWith(`${version}.`));
  // Of two tags for one version, the older claims less.
  const newestFirst = tagged
    .filter((release) => !isPointer(release))
    .toSorted((a, b) => b.commit.order - a.commit.order || b.date.localeCompare(a.date));
  const byKey = new Map(newestFirst.map((release) => [versionKey(release.version), release]));
  const releases = [...byKey.values()].toSorted((a, b) => compareVersions(a.version, b.version));

  return releases.map((release) => {
    const { version, date, commit } = release;
    const precedes = (other: Release): boolean =>
      other.commit !== commit && Boolean(commit.tags & other.bit);
    const { stage, numbers = [] } = parseVersion(version) ?? {};
    const final = byKey.get(versionKey(numbers.join('.')));
    // A tag that was added with a later release, or after it, does not tell when its own did.
    const isLate = releases.some((other) => other.date <= date && precedes(other));
    return {
      ...release,
      date: isLate && isDay(commit.day) ? commit.day : date,
      // Only the history shows whether `1.14.0-1` came before 1.14.0 or after it.
      isPrerelease: stage === -1 || commit.order < (final?.commit.order ?? 0),
    };
  });
}

/** The runs of releases whose bits are set. */
export function rangesIn(releases: Release[], tags: bigint): ReleaseRange[] {
  const ranges: ReleaseRange[] = [];
  let open: ReleaseRange | undefined;
  for (const { version, bit } of releases) {
    if (tags & bit) {
      if (!open) ranges.push((open = { from: version }));
    } else if (open) {
      open.until = version;
      open = undefined;
    }
  }
  return ranges;
}
