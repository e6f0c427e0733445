import { ascending } from '../text/order.ts';
import { compareVersions, opensStream, parseVersion, streamKey, versionKey } from './version.ts';

export interface Dated {
  version: string;
  /** A day, as `2017-06-20`. */
  date?: string;
}

/**
 * Numbers give the order, except between numbering schemes: 3.6.1 shipped after 3.6.173.0.5.
 * So dates decide only between versions of different lengths, and a mistyped one moves nothing else.
 */
function inShippingOrder(byNumber: Dated[]): Dated[] {
  const latestByLength = new Map<number, string>();
  let previous = '';
  return byNumber
    .map((release) => {
      const length = parseVersion(release.version)?.numbers.length ?? 0;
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

/** A product's known releases, which give order and dates to any of its versions. */
export class Timeline {
  readonly #streams = new Map<string, StreamOrder>();
  readonly #releases = new Map<string, Dated>();
  readonly #ranks = new Map<string, number>();

  constructor(releases: Dated[]) {
    const sorted = releases.toSorted((a, b) => compareVersions(a.version, b.version));
    for (const release of sorted) this.#releases.set(versionKey(release.version), release);
    for (const [key, byNumber] of Map.groupBy(sorted, ({ version }) => streamKey(version))) {
      this.#streams.set(key, { byNumber, shipped: inShippingOrder(byNumber) });
    }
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
      this.#ranks.set(version, (rank = floor ? shipped.indexOf(floor) : -1));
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
      this.streamNotBefore(version)
    );
  }

  /** The same for the version's whole stream. Streams open in the order of their numbers. */
  streamNotBefore(version: string): string | undefined {
    const key = streamKey(version);
    const opened = [...this.#streams.keys()].filter((other) => compareVersions(other, key) <= 0);
    return opened.map((other) => this.#releases.get(other)?.date).findLast(Boolean);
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
