// Where a text names package builds and Fedora's releases, and what it says of them.
import { type Build, formatBuild, parseBuild } from '../versions/rpm.ts';
import { allMatches, anyOf, isAsked, NOT } from './wording.ts';

const SEEN = new RegExp(
  String.raw`\bstill (?:\w+ )?(?:happen|occur|fail|exist|see|present|crash|broken|reproduc|get|hit|ha(?:s|ve) th|affect|there|persist|issue|problem)|\b(?:persists?|reproduc(?:ed|ible)|can reproduce|also (?:happens|occurs|affects|see\w*)|same (?:here|problem|issue|bug|error|crash))\b|${NOT} (?:yet )?(?:fix|solve|resolve)`,
  'i',
);
const FIXED_BEFORE =
  /\b(?:fixed|(?:re)?solved|corrected|addressed|gone|(?:fix|patch|change)(?: for (?:this|it)(?: \w+)?)? (?:is|was) \w*) ?(?:\w+ ){0,3}?(?:in|with|by|as of)(?: (?:the|version|package|build|of))*:?\s*$/i;
const FIXED_AFTER =
  /^\s*(?:fixe[sd]|(?:re)?solve[sd]|addresses) (?:it|this|that|the (?:\w+ )?(?:issue|problem|bug|crash))\b/i;
const ON_ITS_WAY = /,? (?:that|which) (?:will|should) .*/i;
const GONE = /\b(?:can )?no longer (?:reproduc|happen|occur|see|present)\w*/i;
const IN_DOUBT = new RegExp(
  String.raw`${NOT}|\b(?:if|whether|unless|maybe|may|might|could|will|would|please|unable|no|partial\w*|partly|different|another|other|similar|(?:bug|bz) ?#?\d+)\b`,
  'i',
);
/** Words that set a build apart from the one that has the bug. */
const CONTRAST =
  /(?<![\w-])(?:work(?:s|ed|ing)|good|fine|ok|okay|fixe[sd]|unaffected|not affected|downgrad\w+|revert\w*|previous\w*|before|(?:upgrad|updat)\w+ from|expected)(?![\w-])/i;
const NOT_WORKING = new RegExp(String.raw`${NOT} work\w*`, 'gi');

/** Words that ask for a build, or announce one. */
const WISH =
  /\b(?:please|(?:updat|upgrad|rebas)\w+ to|available|backport\w*|built|pushed|submitted)\b/i;

const CLAUSE_END = /(?<=[.!?;])\s+|\n\n|,? (?:but|while|whereas|however)\b/;

const setsApart = (text: string): boolean => CONTRAST.test(text.replace(NOT_WORKING, ''));

/** The builds that a text spells with their names. Those inside addresses and paths are left out. */
function buildsIn(text: string): { build: Build; word: string }[] {
  return text.split(/[\s,;()'"`<>[\]]+/).flatMap((token) => {
    const word = token.replace(/\/.*|[.:!?]{1,3}$/, '');
    const build = word.includes('-') ? parseBuild(word) : undefined;
    return build?.name ? { build, word } : [];
  });
}

/** The builds on a line that answers "which version?", where the package's name may be left out. */
function buildsOnLine(line: string): Build[] {
  const named = buildsIn(line).map(({ build }) => build);
  if (named.length > 0) return named;
  const answer = line.replace(/^\s*version\s*:?/i, '').trim();
  const build = /^\d+(?:\.\d+)+$/.test(answer) ? { version: answer } : parseBuild(answer);
  return build ? [build] : [];
}

/** Joins the lines that `rpm -qi` and `dnf info` print for one package. What is only available is cut off. */
const joinPackageInfo = (text: string): string =>
  text
    .replace(/^Available Packages[^]*/im, '')
    .replaceAll(
      /^(?:Name *: (\S+)\s+(?:(?:Arch\w*|Epoch) *: \S+\s+)*)?Version *: (\S+)\s+Release *: (\S+)/gm,
      (_, name, version, release) => formatBuild({ name, version, release }),
    );

/** The builds in an answer to "which version?", but not those that it offers for contrast. */
export function listedBuilds(answer: string): Build[] {
  let isUnderContrast = false;
  return joinPackageInfo(answer)
    .split('\n')
    .flatMap((line) => {
      if (line.trim().endsWith(':')) isUnderContrast = setsApart(line);
      return isUnderContrast ? [] : line.split(CLAUSE_END);
    })
    .flatMap((clause) => (setsApart(clause) ? [] : buildsOnLine(clause)));
}

export interface BuildMention {
  build: Build;
  /** `named` has no word for or against it, and `other` is anything less plain than the rest. */
  claim: 'seen' | 'fixed' | 'named' | 'other';
}

function claimAbout(word: string, clause: string): BuildMention['claim'] {
  if (isAsked(clause, clause.indexOf(word))) return 'other';
  const words = clause.replaceAll(/\s+/g, ' ').replace(GONE, 'gone');
  if (SEEN.test(words)) {
    const rest = words.replace(SEEN, '');
    return IN_DOUBT.test(rest) || setsApart(rest) ? 'other' : 'seen';
  }
  const [before = '', after = ''] = words.split(word);
  if (FIXED_BEFORE.test(before) || FIXED_AFTER.test(after))
    return IN_DOUBT.test(words.replace(ON_ITS_WAY, '')) ? 'other' : 'fixed';
  return setsApart(words) || WISH.test(words) ? 'other' : 'named';
}

const RELEASE = String.raw`(?:fc?-?|fedora ?)\d\d\b(?![.-]\w)\+?`;
const RELEASES = new RegExp(
  String.raw`(?<![\w./-])(?:(?:fedora )?rawhide(?:,? and |, | & |/))?${RELEASE}(?:(?:,? and |, | & |/)${RELEASE})*`,
  'gi',
);
const DELIVERED_BEFORE =
  /\b(?:released(?: in \S+)?|implemented|done|(?:it|this) works(?: \w+)?) (?:in|into|for|on|with) $/i;
/** The fix is still to come, or is something that the reader must do. */
const NOT_YET = /\b(?:should|presume|to follow|by \w+ing)\b/i;
const PROMISE =
  /(?:\bwill|'ll)\b(?! not)|\b(?:next|soon|coming|to follow|updates-testing|bodhi)\b/i;

/** Whether a text puts the fix in Rawhide, and holds out no hope of it elsewhere. */
export const isOnlyInRawhide = (text: string): boolean =>
  /\b(?:in|into|to|for|and) (?:fedora )?rawhide\b/i.test(text) && !PROMISE.test(text);

/** The Fedora releases that a text says have the fix, as builds are tagged for them. */
export function fixedReleases(text: string): string[] {
  if (text.search(RELEASES) < 0) return [];
  return text.split(CLAUSE_END).flatMap((clause) =>
    allMatches(RELEASES, clause).flatMap(({ 0: list, index }) => {
      const before = clause.slice(0, index).replaceAll(/\s+/g, ' ').replace(GONE, 'gone');
      const isFixed = FIXED_BEFORE.test(before) || DELIVERED_BEFORE.test(before);
      const isSure = !IN_DOUBT.test(before) && !NOT_YET.test(clause) && !isAsked(clause, index);
      return isFixed && isSure ? (list.match(/\d\d/g) ?? []).map((number) => `fc${number}`) : [];
    }),
  );
}

const RETURNED = anyOf(
  String.raw`(?:is|'s) still|still (?:seems?|requires?|needs?)|(?:appear|happen|occurr?|broke)\w* again|is back|(?:${NOT} think|doubt) (?:\w+ ){1,4}fixed|(?:fix|update) do(?:es)? ?${NOT} (?:work|help)`,
);

const CONCEDED = /\boriginal (?:bug|issue|problem) (?:is|was) (?:fixed|gone|(?:re)?solved)/i;

/** Whether a text says that the bug is still there. */
export const deniesFix = (text: string): boolean =>
  !CONCEDED.test(text) &&
  text.split(CLAUSE_END).some((clause) => {
    const match = SEEN.exec(clause) ?? RETURNED.exec(clause);
    return match && !isAsked(clause, match.index) && !IN_DOUBT.test(clause.slice(0, match.index));
  });

export const namesRelease = (text: string): boolean => text.search(RELEASES) >= 0;

export const areOneBuild = (mentions: { build: Build }[]): boolean =>
  new Set(mentions.map(({ build }) => `${build.version}-${build.release}`)).size === 1;

/** What a text says of each build of one package. */
export function buildMentions(text: string, isOwn: (build: Build) => boolean): BuildMention[] {
  return text.split(CLAUSE_END).flatMap((clause) => {
    const own = /-\d/.test(clause) ? buildsIn(clause).filter(({ build }) => isOwn(build)) : [];
    return own.map(({ build, word }) => {
      const claim = claimAbout(word, clause);
      // Of two builds in one clause, one is usually there for contrast.
      return { build, claim: claim === 'fixed' || areOneBuild(own) ? claim : 'other' };
    });
  });
}
