import { memoised } from '../text/memo.ts';
import { parseVersion } from '../versions/version.ts';
import type { Line } from './version-lines.ts';
import { isNeighbour, type Naming, type Owner } from './version-owners.ts';
import { allMatches } from './wording.ts';

/** A number that has the shape of a version, and what the words around it say of its owner. */
export interface Mention {
  version: string;
  owner: Owner;
  /** The index of its line, and its place in that line. */
  line: number;
  start: number;
  end: number;
  /** It answers a form that asks for the product's version, or just for a version. */
  isAnswer: boolean;
  /** What the heading above it asks for. */
  setUp?: 'versions' | 'environment';
  /** It is written as a package's build: `kettle-broker-2.1.5-1.el9`. */
  isBuild: boolean;
  /** It has the word of the product's name that says what kind of thing it is: `Ti SDK 3.2.0`. */
  isFullName: boolean;
}

const NUMBER =
  /(?:(?<![\w./\\#$%-])|(?<=[a-z]-|\d\/|(?:^|\s)[a-z][\w-]{0,30}\/))(?:v\.? ?)?(\d{1,4}(?:\.\d{1,14}){0,7})((?:[-._+]?[a-z\d]){0,60})/gi;

const STAGE = 'alpha|beta|rc|cr|ec|pre(?:view)?|dev|post|snapshot|nightly|next|canary|master';

/** The part of a suffix that makes it another version than its numbers alone. */
const QUALIFIER = new RegExp(
  String.raw`^(?:(?:-0\.|[-._])?(?:${STAGE}|(?:ci|okd|[abm])(?=[-.]?\d)|v(?=20\d{6}))(?:[-.]?\d+)*|[-.](?=\d*[a-f])[\da-f]{7,12}|-\d+(?:\.\d+)*$)+(?![a-z])`,
  'i',
);
const SPACED_STAGE = /^ (?:alpha|beta|rc)(?: ?\d{1,2}(?![.\d]))?\b/i;
const FINAL = /^(?:ga\d?|final)\b/i;
const BUILD = /^-\d.*\.(?:el|fc)\d|^-\d+\.git/;

/** A unit makes a number a quantity, and `2.1 branch` is no one version. */
const NO_VERSION_BEFORE =
  /^ ?(?:%|["″] |(?:[kmg]i?b|[mg]hz|ms|sec(?:ond)?s?|min(?:ute)?s?|hours?|inch(?:es)?|px|dp|[ap]m|times|branch|series)\b)/i;

/** A bound or a branch is no one version, and neither is a piece of an address or a time of day. */
const NO_VERSION_AFTER = /(?:(?:^|\s)[<>]|[<>]=|[≤≥]) ?$|\bbranch[ -]$|:\/\/\S*$|\d-\d\d (?:at )?$/;

/** More than these are a listing of something else. */
const MAX_MENTIONS = 1000;

const LIST_JOINT = /^(?: ?\([^()]*\)(?! *$))?(?:[\s,/&–-]|\b(?:and|or|to|through|ga)\b)+$/i;
const ASKS_VERSION = /\b(?:versions?|ver|release)\b|\s-v\b/i;
const ASKS_SET_UP = /\b(?:environment|system|set-?up|platform|info(?:rmation)?)\b/i;
const FIELD = /[:=]\s*\S/;

/** The version that a number and the characters joined to it spell, if they spell one. */
function spell(numbers: string, suffix: string, after: string): string | undefined {
  const qualifier = QUALIFIER.exec(suffix)?.[0];
  const isQuantity = !qualifier && /^[a-z\d]/i.test(suffix) && !FINAL.test(suffix);
  const isWildcard = /^[._][xyz](?![a-z])|^\.\*/i.test(suffix || after);
  const isCoordinate = /^\d+\.\d{5,}$/.test(numbers) && !/\.20\d{6}/.test(numbers);
  const isAddress = /^(?:10|127|172|192)(?:\.\d{1,3}){3}$/.test(numbers);
  const isDate = /^\d\d?\.\d\d?\.(?:19|20)\d\d$/.test(numbers);
  if (
    isQuantity ||
    isDate ||
    isWildcard ||
    isCoordinate ||
    isAddress ||
    NO_VERSION_BEFORE.test(after)
  )
    return undefined;
  if (!numbers.includes('.')) return suffix ? undefined : numbers;
  const spaced = suffix ? undefined : SPACED_STAGE.exec(after)?.[0].replaceAll(' ', '');
  const version = numbers + (spaced ? `-${spaced}` : (qualifier ?? ''));
  return parseVersion(version) && version;
}

const setUpOf = memoised((heading): Mention['setUp'] => {
  if (ASKS_VERSION.test(heading)) return 'versions';
  return ASKS_SET_UP.test(heading) && !/^additional/i.test(heading) ? 'environment' : undefined;
});

/** The owner that the lines above give to `2.1.0` or `Version: 2.1.0`, and whether they ask for it. */
function ownerAbove(lines: Line[], index: number, naming: Naming): [Owner, boolean] {
  const above = lines.slice(Math.max(0, index - 8), index).map(({ text }) => text);
  // `Browser: Firefox` leaves its version to the next line.
  const previous = above.at(-1) ?? '';
  const [key = ''] = previous.split(/[:=]/);
  if (FIELD.test(previous) && !/\d/.test(previous) && naming.ownerAtEnd(key) === 'neighbour')
    return ['neighbour', false];

  // A long line is a template's instruction, and no label.
  const heading = lines[index]?.heading ?? '';
  const label =
    above.findLast(
      (text) => text === heading || (text.length < 80 && !/[:=]\s*\S|\d\.\d/.test(text)),
    ) ?? heading;
  if (ASKS_VERSION.test(label)) return [naming.ownerAskedFor(label), true];
  const name = label.replace(/\(.*/, '');
  const owner = name.split(' ').length > 4 ? 'nobody' : naming.ownerAtEnd(name);
  return [owner === 'stranger' && label === heading ? 'nobody' : owner, false];
}

/** The owner that the words before a number give it, and whether they ask for it. */
function ownerOf(lead: string, lines: Line[], index: number, naming: Naming): [Owner, boolean] {
  const phrase = lead.split(/[,;](?! *(?:builds?|version)\b)|(?<!\bv|\bver)[.!] /i).at(-1) ?? '';
  const label = /^(.*)[:=?][\s"'`^~(]*$/.exec(phrase)?.[1] ?? '';
  const isAsked = ASKS_VERSION.test(label);
  const owner = isAsked
    ? naming.ownerAskedFor(label.replace(/\(.*\)/, ''))
    : naming.ownerAtEnd(phrase.slice(-80));
  if (owner !== 'nobody') return [owner, isAsked];
  const line = lines[index];
  const opensLine = phrase === lead && line?.text.startsWith(lead);
  if (!opensLine || !(label || /^\W*(?:version\W*)?$/i.test(lead))) return [owner, false];
  const [inherited, isAskedAbove] = ownerAbove(lines, index, naming);
  // In a pasted file or a log, `version: 3.8` is the file's own.
  const isPasted = (line?.isCode || lead.includes('=')) && !setUpOf(line?.heading ?? '');
  return [inherited, isAskedAbove || (isAsked && !isPasted)];
}

/** The owner that the words after a number give it: `4.4.2 emulator`, `2.5.0 of libfin`. */
function ownerAfter(after: string, naming: Naming): Owner {
  const [, of, word = ''] = /^ ((?:versions? )?of (?:the )?)?([a-z][\w-]*)/i.exec(after) ?? [];
  if (of) return naming.ownerAtEnd(word);
  return isNeighbour(word.toLowerCase()) ? 'neighbour' : 'nobody';
}

type Attribution = Pick<Mention, 'owner' | 'isAnswer' | 'isFullName'>;

/** Whose a number is, given the words between it and the mention before it. */
function attribute(
  {
    version,
    line,
    lead,
    after,
  }: Pick<Mention, 'version' | 'line'> & { lead: string; after: string },
  previous: Mention | undefined,
  lines: Line[],
  naming: Naming,
): Attribution {
  // A slash joins two of one thing's versions, as in `2.4.1/2.5.0`, or those of two things.
  const isOtherThing =
    lead.includes('/') && parseInt(version) !== parseInt(previous?.version ?? '');
  if (previous?.line === line && LIST_JOINT.test(lead) && !isOtherThing) return previous;
  const isFullName = naming.hasKind(lead);
  // In `Android 9.0 (4.4.2)` the second number is a detail of the first.
  if (previous?.line === line && /^\W*$/.test(lead))
    return { owner: 'stranger', isAnswer: false, isFullName };

  const [owner, isAsked] = ownerOf(lead, lines, line, naming);
  const heading = lines[line]?.heading ?? '';
  const isFirstAnswer =
    setUpOf(heading) === 'versions' && lines[previous?.line ?? -1]?.heading !== heading;
  if (isFirstAnswer && (owner === 'nobody' || owner === 'stranger')) {
    const askedFor = naming.ownerAskedFor(heading.replace(/\(.*\)/, ''));
    // A product's command may have another name, as in `Neovim version`, `NVIM v0.9.1`.
    if (askedFor === 'product' || owner === 'nobody')
      return { owner: askedFor === 'product' ? 'nobody' : askedFor, isAnswer: true, isFullName };
  }
  const isOpen = owner === 'nobody' && !isAsked;
  return { owner: isOpen ? ownerAfter(after, naming) : owner, isAnswer: isAsked, isFullName };
}

/** Every version in the lines. A whole number counts only straight after the product's name. */
export function mentionsIn(lines: Line[], naming: Naming, hasWholeVersions: boolean): Mention[] {
  const mentions: Mention[] = [];
  for (const [line, { text, heading }] of lines.entries()) {
    if (mentions.length > MAX_MENTIONS) break;
    if (!(hasWholeVersions ? /\d/ : /\d\.\d/).test(text)) continue;
    for (const match of allMatches(NUMBER, text)) {
      const { 0: written, 1: numbers = '', 2: suffix = '', index: start } = match;
      const isWhole = !numbers.includes('.');
      if (isWhole && !(hasWholeVersions && /[a-z] $/i.test(text.slice(start - 2, start)))) continue;
      const end = start + written.length;
      const after = text.slice(end, end + 40);
      const isBuild = BUILD.test(suffix);
      const version = spell(numbers, isBuild ? '' : suffix, after);
      const previous = mentions.at(-1);
      const lead = text.slice(
        Math.max(previous?.line === line ? previous.end : 0, start - 160),
        start,
      );
      if (!version || NO_VERSION_AFTER.test(lead)) continue;

      const { owner, isAnswer, isFullName } = attribute(
        { version, line, lead, after },
        previous,
        lines,
        naming,
      );
      if (isWhole && owner !== 'product') continue;
      const setUp = setUpOf(heading);
      mentions.push({ version, owner, line, start, end, isAnswer, setUp, isBuild, isFullName });
    }
  }
  return mentions;
}
