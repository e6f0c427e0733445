// Where a text names package builds, and what it says of them.
import { type Build, formatBuild, parseBuild } from '../versions/rpm.ts';
import { isAsked, NOT } from './wording.ts';

const SEEN = new RegExp(
  String.raw`\bstill (?:\w+ )?(?:happen|occur|fail|exist|see|present|crash|broken|reproduc|get|hit|ha(?:s|ve) th|affect|there|persist|issue|problem)|\b(?:persists?|reproduc(?:ed|ible)|can reproduce|also (?:happens|occurs|affects|see\w*)|same (?:here|problem|issue|bug|error|crash))\b|${NOT} (?:yet )?(?:fix|solve|resolve)`,
  'i',
);
const FIXED_BEFORE =
  /\b(?:fixed|(?:re)?solved|corrected|addressed|gone|(?:fix|patch|change) (?:is|was) \w*) ?(?:\w+ ){0,3}?(?:in|with|by|as of)(?: (?:the|version|package|build|of))*:?\s*$/i;
const FIXED_AFTER =
  /^\s*(?:fixe[sd]|(?:re)?solve[sd]|addresses) (?:it|this|that|the (?:\w+ )?(?:issue|problem|bug|crash))\b/i;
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
    return IN_DOUBT.test(words) ? 'other' : 'fixed';
  return setsApart(words) || WISH.test(words) ? 'other' : 'named';
}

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
