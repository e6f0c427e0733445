// What going from one version to a later one does. The pages, the notes and the library all ask here.
import type { Answer } from './answer.ts';
import { type History, positionOf, shippedFixes, STRENGTH } from './history.ts';
import { type Comparable, type Judged, judgeAll } from './judge-all.ts';
import { answerInLine } from './line-verdict.ts';
import type { Timeline } from './timeline.ts';
import { compareVersions, streamKey } from './version.ts';

export interface Upgrade {
  from: string;
  to: string;
}

/** The parts of a plan, in the order in which an administrator needs them. */
export const PARTS = [
  'knownIssues',
  'fixes',
  'features',
  'remaining',
  'unknown',
  'alreadyFixed',
] as const;

export type Part = (typeof PARTS)[number];

export interface PlannedBug<Bug> extends Judged<Bug> {
  /** The verdict for the version that is left. */
  before: Answer;
}

export type UpgradePlan<Bug> = Record<Part, PlannedBug<Bug>[]> & { warnings: string[] };

/** Whether release notes or an article name the bug for a version, or for an earlier one of its stream. */
export function isAnnounced({ sightings }: History, version: string, timeline: Timeline): boolean {
  return sightings.some(
    (each) =>
      (each.kind === 'listed' || each.strength === STRENGTH.article) &&
      streamKey(each.version) === streamKey(version) &&
      timeline.compare(each.version, version) <= 0,
  );
}

const historiesOf = ({ bug, copies }: Judged<Comparable>): History[] => [
  bug.history,
  ...copies.map((copy) => copy.bug.history),
];

function choosePart(
  row: PlannedBug<Comparable>,
  { from, to }: Upgrade,
  timeline: Timeline,
): Part | undefined {
  const { bug, before, answer } = row;
  const histories = historiesOf(row);
  const isOnTheWay = (version: string): boolean =>
    timeline.compare(from, version) < 0 && timeline.compare(version, to) <= 0;
  const fixes = histories.flatMap(shippedFixes);
  const isFixedOnTheWay = fixes.some((fix) => isOnTheWay(positionOf(fix)));
  if (answer === 'unaffected') return undefined;
  if (answer === 'fixed') {
    if (before === 'fixed') return isFixedOnTheWay ? 'alreadyFixed' : undefined;
    // A fix from an older stream may well be in `from` already, even where no date proves it.
    const isRecent = fixes.some(({ stream }) => compareVersions(stream, streamKey(from)) >= 0);
    if (before !== 'affected' && !isRecent) return undefined;
    return bug.isFeature ? 'features' : 'fixes';
  }

  if (histories.some((history) => isAnnounced(history, to, timeline))) return 'knownIssues';
  const isSeenOnTheWay = histories.some(({ sightings }) =>
    sightings.some(({ version }) => isOnTheWay(version)),
  );
  if (answer === 'affected') {
    const isNew = before === 'unknown' ? isSeenOnTheWay : before !== 'affected';
    return isNew || bug.history.standing === 'open' ? 'knownIssues' : 'remaining';
  }
  if (before === 'affected' || isFixedOnTheWay) return 'unknown';
  // A late fix to the old stream can be newer than the target, and so be lost by upgrading.
  const mayBeLost =
    before === 'fixed' && fixes.some(({ stream }) => streamKey(stream) === streamKey(from));
  const isAccepted = !bug.isFeature && !bug.history.rejectedAs;
  return mayBeLost || (isSeenOnTheWay && isAccepted) ? 'unknown' : undefined;
}

function warningsAbout({ from, to }: Upgrade, timeline: Timeline): string[] {
  const warnings = [from, to]
    .filter((version) => !timeline.release(version))
    .map((version) => `${version} is not a release that this site knows of.`);
  const [left, reached] = [timeline.release(from), timeline.release(to)];
  if (reached?.isYanked) warnings.push(`${to} was withdrawn. Choose another release.`);
  else if (reached?.isUnfit) warnings.push(`${to} is marked as not for general use.`);
  if (left?.date && reached?.date && reached.date < left.date)
    warnings.push(`${to} was released before ${from}, so it may lack fixes that ${from} has.`);
  return warnings;
}

/** Why an upgrade between two versions cannot be planned, if it cannot. */
export function objectionToUpgrade({ from, to }: Upgrade, timeline: Timeline): string | undefined {
  return timeline.compare(from, to) >= 0
    ? `${to} does not come after ${from}. Choose a later version to upgrade to.`
    : undefined;
}

/** Sorts the bugs that an upgrade bears on into the parts of a plan. Each is in one part, once. */
export function planUpgrade<Bug extends Comparable>(
  bugs: Bug[],
  upgrade: Upgrade,
  timeline: Timeline,
): UpgradePlan<Bug> {
  const rows = judgeAll(bugs, upgrade.to, timeline).map((row): PlannedBug<Bug> => {
    const answers = historiesOf(row).map((each) => answerInLine(each, upgrade.from, timeline));
    return { ...row, before: answers.find((answer) => answer !== 'unknown') ?? 'unknown' };
  });
  const byPart = Map.groupBy(rows, (row) => choosePart(row, upgrade, timeline));

  // What the makers warn of comes first, then what has a workaround, then what the upgrade brings.
  const urgency = ({ bug: { history }, before }: PlannedBug<Bug>): number =>
    4 * Number(history.sightings.some(({ strength }) => strength <= STRENGTH.shipped)) +
    2 * Number(history.hasWorkaround ?? false) +
    Number(before !== 'affected');
  for (const part of ['knownIssues', 'unknown'] as const)
    byPart.get(part)?.sort((a, b) => urgency(b) - urgency(a));

  const parts = Object.fromEntries(PARTS.map((part) => [part, byPart.get(part) ?? []]));
  return {
    ...(parts as Record<Part, PlannedBug<Bug>[]>),
    warnings: warningsAbout(upgrade, timeline),
  };
}
