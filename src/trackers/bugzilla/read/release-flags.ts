import type { FieldBag } from '../../../readers/field-bag.ts';

/** Mozilla keeps a field for each release, such as `cf_status_firefox57` or `cf_status_firefox_esr52`. */
const FLAG = /^(?:cf)?status(firefox|thunderbird)(esr)?(\d{1,3})$/;

/** Before release 5, Mozilla's platform had numbers of its own, such as `mozilla1.9`. */
const MILESTONE = /^(?:mozilla|firefox |thunderbird )?([5-9]|\d{2,3})(?:\.0| branch)?$/i;

/** `wontfix` says that the release has the bug and will keep it. */
const AFFECTED = /^(?:affected|wontfix|fix-optional)$/;
const FIXED = /^(?:fixed|verified)$/;

/** Up to this release, a third one was always under way beside Nightly and Beta. */
const LAST_WITH_AURORA = 54;

export interface FlaggedReleases {
  introducedIn: string[];
  foundIn: string[];
  fixedIn: string[];
  /** Streams that got the fix in a later update, which the flag does not name. */
  patchedStreams: string[];
  /** Every release that has a flag set. */
  flagged: string[];
}

/** The release that a milestone such as `mozilla57` or `Firefox 57` names. */
export const releaseInMilestone = (milestone: string): string | undefined =>
  /^\D/.test(milestone) ? MILESTONE.exec(milestone)?.[1] : undefined;

/** What Mozilla's status flags say, or `undefined` if the record has no such fields. */
export function readReleaseFlags(
  bag: FieldBag,
  product: string,
  milestone: string,
): FlaggedReleases | undefined {
  const application = /thunderbird|mailnews/i.test(product) ? 'thunderbird' : 'firefox';
  const flags = bag.keys().flatMap((key) => {
    const [, name, esr, release] = FLAG.exec(key) ?? [];
    return name === application
      ? { release: Number(release), isEsr: Boolean(esr), status: bag.text(key) ?? '' }
      : [];
  });
  if (flags.length === 0) return undefined;
  const releasesThatAre = (status: RegExp, isEsr = false): number[] =>
    flags.flatMap((flag) => (flag.isEsr === isEsr && status.test(flag.status) ? flag.release : []));

  const [affected, fixed] = [releasesThatAre(AFFECTED), releasesThatAre(FIXED)];
  const nightly = Number(MILESTONE.exec(milestone)?.[1] ?? Math.max(...fixed));
  const lastShipped = nightly - (nightly <= LAST_WITH_AURORA ? 3 : 2);
  const patched = fixed.filter((release) => release <= lastShipped);
  const patchedEsr = releasesThatAre(FIXED, true);
  const first = Math.min(...affected, ...fixed, ...patchedEsr, ...releasesThatAre(AFFECTED, true));
  return {
    introducedIn: releasesThatAre(/^unaffected$/).includes(first - 1) ? [String(first)] : [],
    foundIn: affected.map(String),
    fixedIn: fixed.filter((release) => release > lastShipped).map(String),
    patchedStreams: [...patched, ...patchedEsr.filter((release) => !fixed.includes(release))].map(
      (release) => `${release}.x`,
    ),
    flagged: releasesThatAre(/\w/).map(String),
  };
}
