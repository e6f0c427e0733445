// Reads what a heading says of a release: its version, package, date, advisories and standing.
import { wordsOf } from '../../bug/product.ts';
import { advisoriesIn } from '../../versions/advisory.ts';
import { lineInPrefix } from '../../versions/tag.ts';
import { parseVersion } from '../../versions/version.ts';

const UNRELEASED =
  /\b(?:unreleased|upcoming|next (?:release|version)|(?:not|never) (?:\w+ ){0,2}released|not yet|coming soon|(?:in|under) (?:development|progress)|to be (?:released|announced|confirmed)|tb[acd]|wip|pending|planned|draft)\b|-(?:snapshot|dev[n\d]?)\b(?!\.)|\b(?:\d{4}|[xy?]{4})-(?:\d\d|[xm?]{2})-[xd?]{2}/i;

/** `Unreleased`, or a version with words to that effect in place of its date. */
export function isUnreleased(heading: string): boolean {
  if (!VERSION.test(heading) && !WHOLE_NUMBER.test(heading))
    return /^\W*(?:unreleased|upcoming|next(?: version)?|in development)(?: changes| release)?\W*$|^\W*unreleased/i.test(
      heading,
    );
  return UNRELEASED.test(heading) && (!dayIn(heading) || /unreleased|planned/i.test(heading));
}

export const isYanked = (heading: string): boolean =>
  /\b(?:yanked|withdrawn|retracted|recalled|unpublished|pulled|(?:do not|don['’]t) (?:use|install))\b/i.test(
    heading,
  );

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const DAY = new RegExp(
  [
    String.raw`(?:19|20)\d\d([-/])(?:\d\d?|${MONTH})\1\d\d?`,
    // With dots it is a date only beside a version, since it may be one itself.
    String.raw`(?<=\d\S*[\s(–-]{1,4})(?:19|20)\d\d\.\d\d\.\d\d`,
    String.raw`(?:19|20)\d\d\.\d\d\.\d\d(?=[\s,:–-]+(?:version |v)\d+\.\d)`,
    String.raw`\d\d?(?:st|nd|rd|th)?\.?[ /-](?:of )?${MONTH}[.,]?[ /-]\d{4}`,
    String.raw`${MONTH}\.? {1,2}\d\d?(?:st|nd|rd|th)?,? \d{4}`,
    String.raw`\d\d?([-/.])\d\d?\2(?:19|20)\d\d`,
    String.raw`\d\d?/\d\d?/\d\d`,
  ]
    .map((pattern) => String.raw`(?<![\w.])${pattern}(?!\d)`)
    .join('|'),
  'i',
);

/** A date as it is written. */
export const dayIn = (text: string): string | undefined =>
  DAY.exec(text.slice(0, 300))?.[0].replace(' of ', ' ');

/** A version, alone or as a tag such as `kettle-v2.4.1` or `@kettle/cli@2.4.3`. */
const VERSION =
  /(?<![\w.@/-])(?:(@?[a-z][\w./-]{0,60}?)(?:[@/_-]|: ))?v?\.?(\d+(?:\.\d+)+[a-z\d]*(?:[-.+][a-z\d]+)*)(?: ((?:alpha|beta|rc) ?\d+)\b)?/i;

/** `Release 41`, `Changes in version 41` or `v41`, with nothing after it but a date or a remark. */
const WHOLE_NUMBER =
  /(?<=^\W*(?:(?:[a-z]+ ){0,3}(?:release|version) v?|v))\d{1,4}(?=\]?\s*$|\]?\s*[(,:]|\]? [-–—/[])/i;

/** Words that may stand before the version in the heading of a release. */
const HEADING_WORDS = new Set(
  'release released releases rel revision rev tag notes for version v what s new in with of changes changelog noteworthy major overview ga lts patch hotfix update build stable alpha beta yanked'.split(
    ' ',
  ),
);

export interface Announcement {
  version?: string;
  /** The heading's words before the version, which name the product if anything does. */
  lead: string;
  /** The package that its tag names. */
  tagged?: string;
  /** Nothing but a date or a remark in brackets follows the version. */
  isBare: boolean;
  advisories: string[];
  day?: string;
}

/** The version that a release is compared with, as in `Changes since 2.4.0` or `from 2.4.0 to 2.4.1`. */
const BASELINE =
  /\b(?:(?:from|between) (?:\S+ )?v?\d\S* (?:to|and) |(?:since|relative to|compared (?:to|with)|(?<=changes )from) (?:\S+ )?v?\d+\.[\w.-]+)/i;

export function readHeading(heading: string, allowsWholeNumber = false): Announcement {
  const day = dayIn(heading);
  const undated = heading.slice(0, 300).replace(DAY, '').replace(BASELINE, '');
  const match = VERSION.exec(undated) ?? (allowsWholeNumber ? WHOLE_NUMBER.exec(undated) : null);
  const [written = '', tag, number = written, stage] = match ?? [];
  const index = match?.index;
  const version = number && stage ? `${number}-${stage.replace(' ', '')}` : number;
  const advisories = advisoriesIn(heading);
  const isPackage =
    tag && advisories.length === 0 && wordsOf(tag).some((word) => !HEADING_WORDS.has(word));
  return {
    version: version && parseVersion(version) ? version : undefined,
    lead: undated.slice(0, index),
    tagged: isPackage ? lineInPrefix(tag) : undefined,
    isBare: !/^[\]\s]*\p{L}/u.test(undated.slice((index ?? 0) + written.length)),
    advisories,
    day,
  };
}

/** The words before a version that are no part of any release's heading. */
export const namesIn = (lead: string): string[] =>
  (lead.replaceAll(/\{[\w-]+\}/g, '').match(/\p{L}[\p{L}\d]*(?:[-./][\p{L}\d]+)*/gu) ?? []).filter(
    (word) => !HEADING_WORDS.has(word.toLowerCase()),
  );

/** `Kubernetes 1.25 support` has a version too, but is about something else. */
export function announcesRelease(
  { version, lead, advisories, day, tagged, isBare }: Announcement,
  productWords: Set<string>,
): boolean {
  if (advisories.length > 0) return true;
  const isOwn = wordsOf(namesIn(lead).join(' ')).every((word) => productWords.has(word));
  return version !== undefined && ((isOwn && (!tagged || isBare)) || day !== undefined);
}

const TITLE_WORDS =
  /\b(?:release ?notes|change ?logs?|known issues|releases?|versions?|(?:revision )?history|changes|news|what['’]s (?:new|changed)|historical|archived?|old(?:er)?|previous|full|all|notable|noteworthy|recent|overview|major|revision|project|the)(?: (?:for|of|in|to))?\b/gi;

/** The product that a document's title names, if it names one. */
export function productInTitle(title: string): string | undefined {
  const name = readHeading(title)
    .lead.replaceAll(/\(.*\)| \d+(?:\.x)?(?= (?:change|release))/gi, '')
    .replaceAll(TITLE_WORDS, (word, index, whole) =>
      /[\w][-/]$/.test(whole.slice(0, index)) ? word : '',
    )
    .replaceAll(/^[^\p{L}\d@.{]+|[^\p{L}\d+#}]+$/gu, '');
  return name && !/[{}]|[A-Z]{4}-\d{4}/.test(name) && !isUnreleased(name) ? name : undefined;
}
