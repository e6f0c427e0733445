import { memoised } from '../text/memo.ts';
import { ascending } from '../text/order.ts';
import { parseBuild } from './rpm.ts';
import {
  compareVersions,
  isPrerelease,
  isWildcard,
  numberCount,
  opensStream,
  splitTyped,
  streamKey,
  streamOf,
  versionKey,
} from './version.ts';

export interface Dated {
  version: string;
  /** A day, as `2017-06-20`. */
  date?: string;
  /** For a release without a date: a day on which work on it was still going on. */
  workedOn?: string;
  /** It has all that was done before this day, as git shows or the tracker's fixes suggest. */
  branchedOn?: string;
  /** Git has a tag for it. */
  isTagged?: boolean;
  /** It is marked as not for general use, so it is never recommended. */
  isUnfit?: boolean;
  /** It is unfit because it was withdrawn after it shipped. */
  isYanked?: boolean;
}

/** What a line of versions is called, by which its versions are told from other software's. */
export interface LineNames {
  name: string;
  /** The lower-case words of its names. */
  words: string[];
}

/** Words that people and programs put before a version, and that name no software. */
const GENERIC =
  /^(?:version|ver|v|release|build|tag|server|client|cluster|is|my|current|installed)$/;

/** A stream's first update follows its opening within about this many days. */
const FIRST_UPDATE_DAYS = 60;

const DAY = 86_400_000;

/**
 * Numbers give the order, except between numbering schemes: 3.6.1 shipped after 3.6.173.0.5.
 * So dates decide only between versions of different lengths, and a mistyped one moves nothing else.
 */
function inShippingOrder(byNumber: Dated[]): Dated[] {
  const latestByLength = new Map<number, string>();
  let previous = '';
  return byNumber
    .map((release) => {
      const length = numberCount(release.version);
      const earliest = latestByLength.get(length) ?? '';
      const date = opensStream(release.version) ? '' : (release.date ?? previous);
      previous = date > earliest ? date : earliest;
      latestByLength.set(length, previous);
      return { release, date: previous };
    })
    .toSorted((a, b) => ascending(a.date, b.date))
    .map(({ release }) => release);
}

interface StreamOrder {
  byNumber: Dated[];
  shipped: Dated[];
}

/** A line's known releases, which give order and dates to any of its versions. */
export class Timeline {
  readonly name: string;
  readonly releases: Dated[];
  readonly #words: string[];
  readonly #streams = new Map<string, StreamOrder>();
  readonly #releases = new Map<string, Dated>();
  readonly #ranks = new Map<string, number>();

  constructor(releases: Dated[], { name, words }: LineNames = { name: 'this product', words: [] }) {
    [this.name, this.#words, this.releases] = [name, words, releases];
    const sorted = releases.toSorted((a, b) => compareVersions(a.version, b.version));
    for (const release of sorted) this.#releases.set(versionKey(release.version), release);
    for (const [key, byNumber] of Map.groupBy(sorted, ({ version }) => streamKey(version))) {
      this.#streams.set(key, { byNumber, shipped: inShippingOrder(byNumber) });
    }
  }

  /** The version of this line that pasted text means, if it means one. */
  read(typed: string): string | undefined {
    const build = parseBuild(typed);
    const { name = '', version } = (build?.name ? build : splitTyped(typed)) ?? {};
    const words = (name.toLowerCase().match(/\p{L}[\p{L}\d]*/gu) ?? []).filter(
      (word) => !GENERIC.test(word),
    );
    // A package such as `kettle-docs` may be numbered apart, but `atomic-kettle` is the product.
    const isOwn = words.length === 0 || this.#words.includes(words.at(-1) ?? '');
    return isOwn && version && splitTyped(version) && !isWildcard(version) ? version : undefined;
  }

  /** A release to suggest: the latest, or the latest in the stream of `near`. */
  example(near = ''): string {
    const stable = this.releases.filter(({ version }) => !isPrerelease(version));
    const inStream = stable.findLast(({ version }) =>
      `${streamOf(version)}.`.startsWith(near.slice(0, -1)),
    );
    return (inStream ?? stable.at(-1))?.version ?? '1.2.3';
  }

  release(version: string): Dated | undefined {
    return this.#releases.get(versionKey(version));
  }

  /** The position of the known release at or just below a version, in its stream. */
  #rank(version: string): number {
    let rank = this.#ranks.get(version);
    if (rank === undefined) {
      const { byNumber = [], shipped = [] } = this.#streams.get(streamKey(version)) ?? {};
      const floor = byNumber.findLast((release) => compareVersions(release.version, version) <= 0);
      rank = this.mayPrecedeOpening(version) ? 0 : floor ? shipped.indexOf(floor) : -1;
      this.#ranks.set(version, rank);
    }
    return rank;
  }

  readonly compare = (a: string, b: string): number =>
    (streamKey(a) === streamKey(b) && this.#rank(a) - this.#rank(b)) || compareVersions(a, b);

  /** The earliest day on which the version can have shipped. */
  notBefore(version: string): string | undefined {
    const shipped = this.#streams.get(streamKey(version))?.shipped ?? [];
    return (
      shipped.slice(0, this.#rank(version) + 1).findLast(({ date }) => date)?.date ??
      this.#lastOpening(version, 'date')
    );
  }

  /** A day before which the version's stream cannot have opened, as streams open in order. */
  #lastOpening(version: string, day: 'date' | 'workedOn'): string | undefined {
    return this.#streamsUpTo(version)
      .map((key) => this.#releases.get(key)?.[day])
      .findLast(Boolean);
  }

  readonly #streamsUpTo = memoised((version) =>
    [...this.#streams.keys()].filter((other) => compareVersions(other, streamKey(version)) <= 0),
  );

  /** The days that passed at least between a day and the opening of the version's stream. */
  daysUntilStream(day: string, version: string): number {
    const daysUntil = (date: string | undefined): number =>
      date ? (Date.parse(date) - Date.parse(day)) / DAY : -Infinity;
    const estimate = (key: string): number => {
      // Release notes often date a stream's updates, and not the release that opened it.
      const [opening, update] = this.#streams.get(key)?.shipped ?? [];
      const isUndated = opening?.version === streamOf(opening?.version ?? '') && !opening.date;
      return isUndated ? daysUntil(update?.date) - FIRST_UPDATE_DAYS : -Infinity;
    };
    return Math.max(
      daysUntil(this.#lastOpening(version, 'date')),
      daysUntil(this.#lastOpening(version, 'workedOn')),
      ...this.#streamsUpTo(version).slice(-2).map(estimate),
    );
  }

  /** Whether a build came before the release that it is numbered after, as 1.14.0-1 may before 1.14.0. */
  leadsTo(build: string, release: string): boolean {
    if (streamKey(build) !== streamKey(release)) return false;
    if (opensStream(release) && this.mayPrecedeOpening(build)) return true;
    const [built, released] = [this.release(build)?.date, this.release(release)?.date];
    return build.startsWith(`${release}-`) && Boolean(built && released && built < released);
  }

  /**
   * Whether a version may be a build from before its stream's first release. Notes can call that
   * release `3.6` when it was 3.6.173.0.5, which makes the earlier 3.6.133 look later.
   */
  mayPrecedeOpening(version: string): boolean {
    const [first, second] = this.#streams.get(streamKey(version))?.shipped ?? [];
    if (!first || !second || first.version.split('.').length > 2 || this.release(version))
      return false;
    return (
      compareVersions(version, first.version) > 0 && compareVersions(version, second.version) < 0
    );
  }
}
