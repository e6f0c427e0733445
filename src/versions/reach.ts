// Which of a bug's facts hold for one version.
import {
  type Fix,
  type History,
  isTestBuild,
  positionOf,
  type Sighting,
  STRENGTH,
} from './history.ts';
import type { Timeline } from './timeline.ts';
import { compareVersions, isPrerelease, opensStream, releaseNumber, streamKey } from './version.ts';

/** A stream is branched some weeks before its first release, and a fix made after that may miss it. */
const BRANCH_DAYS = 60;

/** One version, and the facts about a bug as seen from it. */
export class Viewpoint {
  readonly version: string;
  readonly history: History;
  readonly timeline: Timeline;
  /** The latest sighting at or before the version. */
  readonly seen: Sighting | undefined;
  readonly seenLater: Sighting | undefined;
  /** The fixes at or before the version, whatever speaks against them. Oldest first. */
  readonly passedFixes: Fix[];
  readonly #otherFixes: Fix[];

  constructor(history: History, version: string, timeline: Timeline) {
    [this.history, this.version, this.timeline] = [history, version, timeline];
    const sightings = history.sightings.toSorted(
      (a, b) => timeline.compare(a.version, b.version) || b.strength - a.strength,
    );
    this.seen = sightings.findLast((each) => this.isAtOrAfter(each.version));
    this.seenLater = sightings.find((each) => !this.isAtOrAfter(each.version));
    const fixes = history.fixes.toSorted(
      (a, b) => timeline.compare(positionOf(a), positionOf(b)) || b.strength - a.strength,
    );
    [this.passedFixes, this.#otherFixes] = [[], []];
    for (const fix of fixes) (this.#follows(fix) ? this.passedFixes : this.#otherFixes).push(fix);
  }

  /** Negative if the other version is in an earlier stream, and positive if in a later one. */
  streamOrder(other: string): number {
    return compareVersions(streamKey(other), streamKey(this.version));
  }

  isAtOrAfter(other: string): boolean {
    return (
      this.timeline.compare(other, this.version) <= 0 || this.timeline.leadsTo(other, this.version)
    );
  }

  /** Whether the version is known to have shipped on or after a day. */
  cameAfter(day: string | undefined): boolean {
    return day !== undefined && (this.timeline.notBefore(this.version) ?? '') >= day;
  }

  /** Whether the version is a release that is known to have shipped before a day. */
  cameBefore(day: string | undefined, version = this.version): boolean {
    const date = this.timeline.release(version)?.date;
    return date !== undefined && day !== undefined && date < day;
  }

  /** Whether the version is a release that is known to have shipped after a day. */
  isReleasedAfter(day: string | undefined): boolean {
    return day !== undefined && (this.timeline.release(this.version)?.date ?? '') > day;
  }

  /** Whether the run of tags that have a fix ends at or before the version. */
  hasEnded({ until }: Fix): boolean {
    return until !== undefined && this.isAtOrAfter(until);
  }

  /** Git shows that its tag lacks the fix, unless a fix reaches it. */
  get isTraced(): boolean {
    if (!this.timeline.release(this.version)?.isTagged) return false;
    // A later branch may have got the fix by a commit that does not name the bug.
    const isPastFix = this.#otherFixes.some((fix) => this.hasEnded(fix));
    return this.seen?.kind === 'reverted' || (this.history.isTraced === true && !isPastFix);
  }

  /** The record names builds from before the stream's first release, and this version may be one. */
  get #mayBeEarlyBuild(): boolean {
    const { history, timeline } = this;
    const builds = [...history.sightings, ...history.fixes.filter(isTestBuild)];
    return (
      timeline.mayPrecedeOpening(this.version) &&
      builds.some(
        ({ version = '' }) =>
          this.streamOrder(version) === 0 && timeline.mayPrecedeOpening(version),
      )
    );
  }

  /** Whether the version comes after a fix in a way that would carry it. */
  #follows(fix: Fix): boolean {
    const { version, timeline, history } = this;
    const order = this.streamOrder(fix.stream);
    if (order > 0 && fix.kind !== 'tagged') return false;
    if (!fix.version)
      return order < 0
        ? this.#openedAfter(fix.date)
        : fix.date !== undefined && (timeline.notBefore(version) ?? '') > fix.date;
    if (fix.kind === 'tagged') {
      // A build that leads to `until` may be from its branch already.
      const position = timeline.release(version)?.isTagged ? version : releaseNumber(version);
      const isBeforeEnd = !fix.until || compareVersions(position, fix.until) < 0;
      return compareVersions(fix.from ?? fix.version, version) <= 0 && isBeforeEnd;
    }
    // Streams open in order, so a later one has all that went into this one's first release.
    if (order < 0)
      return (
        fix.kind === 'gone' ||
        opensStream(releaseNumber(fix.version)) ||
        (!isPrerelease(version) && this.#openedAfter(fix.date))
      );
    const isLater = timeline.compare(fix.version, version) <= 0;
    if (!isTestBuild(fix)) return isLater && !this.#mayBeEarlyBuild;
    // A package's builds may be numbered unlike the product's releases, and then the dates count.
    const isNumberedApart = !isPrerelease(fix.version) && !timeline.release(fix.version);
    return isLater || (isNumberedApart && this.isReleasedAfter(history.closedOn));
  }

  #openedAfter(day: string | undefined): boolean {
    return day !== undefined && this.timeline.daysUntilStream(day, this.version) > 0;
  }

  /** Whether another fix, which the version lacks, shows that it did not get this one. */
  #isContradicted(fix: Fix): boolean {
    if (fix.kind === 'tagged') return false;
    const isInherited = this.streamOrder(fix.stream) < 0;
    const isRelease = this.timeline.release(this.version) !== undefined;
    if (this.isTraced && (isInherited || fix.strength > STRENGTH.shipped)) return true;
    // Borrowed facts share one strength, but a test build is still weaker than a release.
    const isBorrowedBuild = fix.via !== undefined && isTestBuild(fix);
    // A patch release that is said to have the fix is a backport, which a later stream's fix allows.
    const isBackport = !isTestBuild(fix) && !isInherited && !opensStream(positionOf(fix));
    const isWeak =
      (fix.strength === STRENGTH.prose || isBorrowedBuild) && (isRelease || isInherited);
    const { planned } = this.history;
    if (
      isWeak &&
      planned &&
      !this.isAtOrAfter(planned) &&
      !(isBackport && this.streamOrder(planned))
    )
      return true;
    return this.#otherFixes.some((other) => {
      const order = this.streamOrder(other.stream);
      if (order < 0 || isTestBuild(other)) return false;
      // A stream that needed a fix of its own, or comes before one that did, inherited none.
      if (isInherited) return order === 0 || other.strength <= fix.strength;
      if (isWeak && !isBackport) return other.strength < fix.strength || isBorrowedBuild;
      return other.strength < fix.strength && order === 0 && !isTestBuild(fix);
    });
  }

  /** Whether a sighting between a fix and the version shows that the bug came back. */
  #isUndone(fix: Fix): boolean {
    const { timeline, history } = this;
    return history.sightings.some((sighting) => {
      if (sighting.strength > fix.strength || !this.isAtOrAfter(sighting.version)) return false;
      const isSameStream = streamKey(sighting.version) === streamKey(fix.stream);
      if (!fix.version) return !isSameStream && compareVersions(sighting.version, fix.stream) > 0;
      if (isSameStream && !isTestBuild(fix) && timeline.mayPrecedeOpening(sighting.version))
        return false;
      // People name a development build by the release that it leads to, which then has the fix.
      const date = timeline.release(sighting.version)?.date ?? '';
      if (compareVersions(sighting.version, releaseNumber(fix.version)) === 0)
        return (
          sighting.strength < fix.strength &&
          (sighting.kind === 'listed' || (date !== '' && date < (history.reportedOn ?? '')))
        );
      const isDevelopmentBuild =
        !sighting.kind && sighting.strength > STRENGTH.shipped && date > (history.closedOn ?? date);
      return !isDevelopmentBuild && timeline.compare(sighting.version, fix.version) > 0;
    });
  }

  /** The strongest fix that the version has, and of those the latest. */
  get fix(): Fix | undefined {
    const isCounted = (fix: Fix): boolean =>
      !isTestBuild(fix) ||
      this.history.standing === 'fixed' ||
      fix.kind === 'gone' ||
      fix.strength === STRENGTH.article;
    return this.passedFixes
      .toSorted((a, b) => b.strength - a.strength)
      .findLast((fix) => isCounted(fix) && !this.#isContradicted(fix) && !this.#isUndone(fix));
  }

  /** The first shipped fix that is still to come: in the version's own stream, or else a later one. */
  get nextFix(): Fix | undefined {
    // The first tag with a fix says nothing of an untagged release that came after the fix was made.
    const mayHaveTagged =
      !this.timeline.release(this.version)?.isTagged && this.isReleasedAfter(this.history.closedOn);
    return this.#otherFixes.find(
      (fix) =>
        !isTestBuild(fix) &&
        this.streamOrder(fix.stream) >= 0 &&
        !this.hasEnded(fix) &&
        !(fix.kind === 'tagged' && mayHaveTagged),
    );
  }

  /** Whether the version's stream opened so long after a day that it has that day's work. */
  openedWellAfter(day: string | undefined, version = this.version): boolean {
    return day !== undefined && this.timeline.daysUntilStream(day, version) > BRANCH_DAYS;
  }

  /** Whether the version has all the work of a day. Where there is a tag, git has the last word. */
  branchedAfter(day: string | undefined, version = this.version): boolean {
    const { branchedOn, isTagged } = this.timeline.release(version) ?? {};
    if (day && branchedOn && day < branchedOn) return true;
    return !(branchedOn && isTagged) && this.openedWellAfter(day, version);
  }

  /** Whether the bug was closed as fixed before the version was branched, and not seen since. */
  get isFixedByDate(): boolean {
    const { standing, closedOn, planned, sightings } = this.history;
    if (standing !== 'fixed' || this.isTraced || this.nextFix) return false;
    return (
      this.branchedAfter(closedOn) &&
      !isPrerelease(this.version) &&
      (!planned || this.isAtOrAfter(planned)) &&
      !sightings.some(
        ({ version }) =>
          this.branchedAfter(closedOn, version) ||
          (this.streamOrder(version) >= 0 && !this.cameBefore(closedOn, version)),
      )
    );
  }
}
