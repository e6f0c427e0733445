import { parseVersion, streamOf, versionKey } from '../versions/version.ts';
import type { ClaimedMention } from './version-claims.ts';
import type { Mention } from './version-mentions.ts';

/** What a record's fields show of its product's versions. */
interface Known {
  stated: string[];
  isNamed: boolean;
  /** The tracker's field for versions holds something else, such as `rawhide`. */
  isUnnumbered: boolean;
}

/** A number further than this from the tracker's major versions is a quantity, whatever precedes it. */
const MAX_MAJORS = 10;

const numbersOf = (version: string): number[] => parseVersion(version)?.numbers ?? [];

const isNear = (version: string, others: string[], majors: number): boolean =>
  others.some(
    (other) => Math.abs((numbersOf(other)[0] ?? 0) - (numbersOf(version)[0] ?? 0)) <= majors,
  );

/** Versions that are surely the product's or, where there are none, the likeliest. */
function anchorsOf(thread: ClaimedMention[], { stated, isNamed, isUnnumbered }: Known): string[] {
  const versionsOf = (isMeant: (mention: ClaimedMention) => boolean): string[] =>
    thread.filter(isMeant).map(({ version }) => version);
  const named = versionsOf(({ owner }) => owner === 'product');
  if (stated.length > 0)
    return [...stated, ...named.filter((version) => isNear(version, stated, MAX_MAJORS))];
  if (named.length > 0 || isUnnumbered) return named;
  const answers = versionsOf(({ owner, isAnswer }) => isAnswer && owner === 'nobody');
  if (answers.length > 0 || isNamed) return answers;
  // With no name to go by, a thread lists its own product first.
  return versionsOf(
    ({ owner, setUp, claim }) =>
      owner !== 'neighbour' && (setUp === 'versions' || claim === 'merged' || claim === 'verified'),
  ).slice(0, 1);
}

/**
 * Makes the test of whether a version in a thread is the product's. The less its words say so, the
 * closer it must be to a version that is.
 */
export function ownVersionTest(
  thread: ClaimedMention[],
  known: Known,
): (mention: ClaimedMention) => boolean {
  const anchors = anchorsOf(thread, known);
  const dotted = anchors.filter((anchor) => anchor.includes('.'));
  const keys = new Set(anchors.map(versionKey));
  const isNameless = !known.isNamed && known.stated.length === 0;
  // After `Android 4.4.2`, a bare `4.4.2` anywhere in the thread is Android's.
  const foreign = new Set(
    thread
      .filter(({ owner }) => owner === 'neighbour' || (owner === 'stranger' && !isNameless))
      .map(({ version }) => version)
      .filter((version) => !keys.has(versionKey(version)) || numbersOf(version).length < 3),
  );

  return ({ version, owner, claim, isAnswer, setUp, isBuild }) => {
    const [major = 0, , patch, fourth] = numbersOf(version);
    const isDetailed = patch !== undefined;
    const sharesStream = dotted.some((anchor) => streamOf(anchor) === streamOf(version));
    const isStray = claim === 'listed' && !isAnswer && !setUp;
    if (owner === 'product')
      return anchors.includes(version) && (!isStray || version.includes('.'));
    if (owner === 'neighbour' || foreign.has(version)) return false;
    if (owner === 'part') return sharesStream || isDetailed;
    if (isStray) return false;
    if (owner === 'stranger') return isNameless && sharesStream;
    if (owner === 'kin') return isBuild ? isNear(version, dotted, 0) : sharesStream;

    // With no word about it, `1.0` is more often a quantity.
    if (sharesStream) return isDetailed || isAnswer || claim !== 'listed';
    if (claim === 'listed' && !isAnswer) return false;
    if (anchors.length > 0) {
      const isExpected = claim === 'shipped' || isAnswer;
      return isExpected ? isNear(version, dotted, 1) : isDetailed && isNear(version, dotted, 0);
    }
    // Dates and telephone numbers have three parts too.
    const isOrdinary = isDetailed && fourth === undefined && major < 100 && patch < 1000;
    return !known.isUnnumbered && (claim === 'shipped' || isOrdinary);
  };
}

/** Prefers the fullest name. Beside `SDK 3.2.0`, a lone `titanium 3.2.1` is some tool of it. */
export function surest(mentions: Mention[]): Mention[] {
  const named = mentions.filter(({ owner }) => owner === 'product' || owner === 'part');
  const full = named.filter(({ isFullName }) => isFullName);
  const bare = mentions.filter(({ owner }) => owner === 'nobody');
  return named.length > 0 ? [...(full.length > 0 ? full : named), ...bare] : mentions;
}
