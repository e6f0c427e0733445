import { advisoriesIn } from '../../versions/advisory.ts';
import { wordsOf } from '../../bug/product.ts';
import type { ListingKind } from '../../bug/shipment.ts';
import { parseVersion } from '../../versions/version.ts';
import { parseDate } from '../../readers/dates.ts';

const KINDS: [ListingKind, RegExp][] = [
  [
    'fixed',
    /^(?:(?:notable |other )?bug ?fix(?:es)?|fix(?:es|ed)|(?:known )?(?:issues?|bugs?) (?:fixed|resolved)|resolved|corrected|security(?: fixes| updates?)?$)\b/i,
  ],
  ['known', /^(?:known|open|outstanding) (?:issues?|problems?|limitations?|bugs?)\b/i],
  [
    'feature',
    /^(?:new features?|features?$|enhancements?|notable|added|changed|changes$|removed|deprecated|improvements?|breaking changes|technology preview|performance)/i,
  ],
];

export function kindOfHeading(heading: string): ListingKind | undefined {
  const words = heading.replace(/^[^\p{L}]+/u, '');
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0];
}

const UNRELEASED =
  /^\[?(?:unreleased|upcoming|next release)|\d\W+(?:unreleased|upcoming|not (?:yet )?released(?: yet)?|in development|tb[ad])\W*$/i;

/** `Unreleased`, or a version with that in place of its date. */
export const isUnreleased = (heading: string): boolean => UNRELEASED.test(heading);

const DAY =
  /\d{4}-\d\d-\d\d|\d\d?(?:st|nd|rd|th)? [A-Z][a-z]{2,8},? \d{4}|[A-Z][a-z]{2,8}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?\.\d\d?\.\d{4}/;

export function dayIn(text: string): string | undefined {
  return parseDate(DAY.exec(text)?.[0] ?? '')?.slice(0, 10);
}

const VERSION = /(?<![\w.-])v?(\d+(?:\.\d+)+(?:[-.+][a-z\d]+)*)/i;

/** Words that may stand around the version in the heading of a release. */
const HEADING_WORDS = new Set([
  'release',
  'released',
  'releases',
  'notes',
  'for',
  'version',
  'v',
  'what',
  's',
  'new',
  'in',
  'changes',
  'changelog',
  'ga',
  'lts',
  'yanked',
]);

export interface Announcement {
  version?: string;
  /** The heading's words before the version, which name the product if anything does. */
  lead: string;
  advisories: string[];
  date?: string;
}

export function readHeading(heading: string): Announcement {
  const undated = heading.replace(DAY, '');
  const match = VERSION.exec(undated);
  const version = match?.[1] && parseVersion(match[1]) ? match[1] : undefined;
  return {
    version,
    lead: undated.slice(0, match?.index),
    advisories: advisoriesIn(heading),
    date: dayIn(heading),
  };
}

/** `Kubernetes 1.25 support` has a version too, but is about something else. */
export function announcesRelease(heading: string, productWords: Set<string>): boolean {
  const { version, lead, advisories, date } = readHeading(heading);
  if (advisories.length > 0) return true;
  const others = wordsOf(lead.replaceAll(/\{[\w-]+\}/g, '')).filter(
    (word) => !HEADING_WORDS.has(word) && !productWords.has(word),
  );
  return version !== undefined && (others.length === 0 || date !== undefined);
}

/** The product that a document's title names, if it names one. */
export function productInTitle(title: string): string | undefined {
  const name = readHeading(title)
    .lead.replaceAll(
      /\b(?:release notes|change ?log|releases?|version|history|changes|what's new)(?: (?:for|of|in))?\b/gi,
      '',
    )
    .replaceAll(/^[\s:[–-]+|[\s:[–-]+$/g, '');
  return name && !/[{}]|[A-Z]{4}-\d{4}/.test(name) ? name : undefined;
}
