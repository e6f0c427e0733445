// The verdicts of many bugs for one version, in which a bug that has several ids counts once.
import type { Answer } from './answer.ts';
import { type History, shippedFixes } from './history.ts';
import type { Timeline } from './timeline.ts';
import { answerOf } from './verdict.ts';
import { compareVersions, streamKey } from './version.ts';

/** Why two ids are one bug. */
export const COPY_REASONS = {
  duplicate: 'the tracker marks one as a duplicate',
  backport: 'the tracker links them as clones or backports',
  twin: 'their release notes are nearly the same',
};

export type CopyReason = keyof typeof COPY_REASONS;

/** What it takes to judge a bug among others. */
export interface Comparable {
  id: string;
  history: History;
  isFeature?: boolean;
  isDuplicate?: boolean;
  /** The other ids of the same bug. */
  sameAs?: { id: string; reason: CopyReason }[];
}

export interface Judged<Bug> {
  bug: Bug;
  answer: Answer;
  /** The same bug under other ids, with the same answer. */
  copies: { bug: Bug; reason: CopyReason }[];
}

const ownFixStreams = (history: History): string[] =>
  shippedFixes(history).flatMap(({ stream, via }) => (via ? [] : streamKey(stream)));

/** The latest stream up to the version's for which a bug was itself fixed or listed. */
function nearestStream({ history }: Comparable, version: string): string {
  const listed = history.sightings.flatMap((each) =>
    each.kind === 'listed' && !each.via ? streamKey(each.version) : [],
  );
  const streams = [...ownFixStreams(history), ...listed].toSorted(compareVersions);
  return streams.findLast((each) => compareVersions(each, streamKey(version)) <= 0) ?? '';
}

/** One row for each bug, in the order given, under the id that is nearest to the version. */
export function judgeAll<Bug extends Comparable>(
  bugs: Bug[],
  version: string,
  timeline: Timeline,
): Judged<Bug>[] {
  const rows = new Map<string, Judged<Bug>>(
    bugs.map((bug) => [
      bug.id,
      { bug, answer: answerOf(bug.history, version, timeline), copies: [] },
    ]),
  );
  const nearestFirst = [...rows.values()]
    .filter(({ bug }) => bug.sameAs)
    .toSorted(
      ({ bug: a }, { bug: b }) =>
        compareVersions(nearestStream(b, version), nearestStream(a, version)) ||
        Number(a.isDuplicate ?? false) - Number(b.isDuplicate ?? false),
    );
  const rowsById = new Map<string, Judged<Bug>>();
  for (const row of nearestFirst) {
    const { bug, answer } = row;
    // Two ids that were each fixed in one stream are two fixes, as its releases list them.
    const isApart = ({ history }: Bug): boolean =>
      ownFixStreams(history).some((stream) => ownFixStreams(bug.history).includes(stream));
    const link = bug.sameAs?.find(({ id }) => {
      const other = rowsById.get(id);
      return other?.answer === answer && !isApart(other.bug);
    });
    const joined = link && rowsById.get(link.id);
    rowsById.set(bug.id, joined ?? row);
    if (!joined) continue;
    joined.copies.push({ bug, reason: link.reason });
    rows.delete(bug.id);
  }
  return [...rows.values()];
}
