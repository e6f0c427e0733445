import { memoised } from '../text/memo.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';

/** `3.5.5.31.48-10`, `4.12.0-rc.0`, `2.1.Final`, `4.12.z`, `24`. */
const VERSION = /^(\d{1,9}(?:\.\d{1,14}){0,7})((?:[-._+~]?[a-z0-9]+(?:[-._+~][a-z0-9]+)*)?)$/i;

/** A number after a hyphen is a package's rebuild, and these words name a later patch too. */
const AFTER_RELEASE =
  /^[-._]?(?:(?:post|p|pl|patch|sp|sr|u|update|r|rev|hotfix|hf|fix|cu|cp|redhat)(?![a-z])|(?!0\.[a-z]|20\d{6}|(?=\d*[a-f])[\da-f]{7,12}$)\d)|^[a-z]$/i;

/** Suffixes that name the release itself. */
const FINAL = /^[-._]?(?:g\.?a|final|release|stable|lts|esr|incubating)$|^\+/i;

/** The order of pre-releases where it is not that of the alphabet, and their short forms. */
const STAGES = [
  /^(?:dev|snapshot|nightly|canary)$/,
  /^(?:alpha|a)$/,
  /^(?:beta|b)$/,
  /^(?:m|milestone|ec)$/,
  /^(?:pre|preview|fc)$/,
  /^(?:rc|cr|c)$/,
];

export interface Version {
  numbers: number[];
  /** In one spelling, which sorts. */
  suffix: string;
  /** Before the release that its numbers name, that release itself, or after it. */
  stage: -1 | 0 | 1;
  key: string;
  stream: string;
}

/** A site has few versions, and compares them very often. */
export const parseVersion = memoised(readVersion);

function readVersion(text: string): Version | undefined {
  const [, numbers, suffix = ''] = (text.length <= 64 && VERSION.exec(text)) || [];
  if (!numbers) return undefined;
  const parts = numbers.split('.').map(Number);
  const stage = stageOf(suffix);
  const normal = stage === 0 ? '' : normaliseSuffix(suffix);
  const key = parts.join('.').replace(/(?:\.0)+$/, '') + normal;
  return { numbers: parts, suffix: normal, stage, key, stream: parts.slice(0, 2).join('.') };
}

/** A release candidate, a nightly or a dated build, which comes before the release that it names. */
export function isPrerelease(version: string): boolean {
  return parseVersion(version)?.stage === -1;
}

/** `4.12.z` and `2.x` name a line of releases and none of them in particular. */
export function isWildcard(version: string): boolean {
  return /\.[xyz]$/i.test(version);
}

/** The release that a pre-release leads to, or the version itself. */
export function releaseNumber(version: string): string {
  const parsed = parseVersion(version);
  return parsed?.stage === -1 ? parsed.numbers.join('.') : version;
}

export const numberCount = (version: string): number => parseVersion(version)?.numbers.length ?? 0;

/** The stream that a version belongs to: its first two numbers. */
export function streamOf(version: string): string {
  return parseVersion(version)?.stream ?? version;
}

function stageOf(suffix: string): Version['stage'] {
  if (suffix === '' || FINAL.test(suffix) || isWildcard(suffix)) return 0;
  return AFTER_RELEASE.test(suffix) ? 1 : -1;
}

/** One spelling for `rc1`, `-rc.1` and `.RC1`, in which the stages of a pre-release sort in order. */
function normaliseSuffix(suffix: string): string {
  const parts =
    suffix
      .toLowerCase()
      .replace(/\+.*/, '')
      .match(/[a-z]+|\d+/g) ?? [];
  const spell = (part: string): string => {
    const stage = STAGES.findIndex((pattern) => pattern.test(part));
    return stage < 0
      ? part.replace(/^0+(?=\d)/, '')
      : `${'abcdef'[stage]}${stage === 0 ? part : ''}`;
  };
  return parts.map((part) => `-${spell(part)}`).join('');
}

/** Orders by the numbers alone. `3.5` equals `3.5.0`, and text that is no version comes first. */
export function compareVersions(left: string, right: string): number {
  const [a, b] = [parseVersion(left), parseVersion(right)];
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b)) || compareNames(left, right);
  for (let index = 0; index < Math.max(a.numbers.length, b.numbers.length); index++) {
    const difference = (a.numbers[index] ?? 0) - (b.numbers[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return a.stage - b.stage || (a.stage === 0 ? 0 : compareNames(a.suffix, b.suffix));
}

export function sortVersions(versions: Iterable<string>): string[] {
  return distinct(versions).toSorted((a, b) => compareVersions(a, b) || compareNames(a, b));
}

/** Whether `precise` is `loose` with more detail, as `3.5.5.26` is of `3.5`. */
export function refines(precise: string, loose: string): boolean {
  return precise.startsWith(loose) && /^[-.+]/.test(precise.slice(loose.length));
}

/** One spelling for all that name the same release: `3.5`, `3.5.0` and `3.5.0.GA`. */
export function versionKey(version: string): string {
  return parseVersion(version)?.key ?? version.toLowerCase();
}

export const streamKey = memoised((version) => versionKey(streamOf(version)));

/** Whether a version is the release that opens its stream. */
export function opensStream(version: string): boolean {
  return versionKey(version) === streamKey(version);
}

/** A version as someone typed it, in the form in which it is stored. */
export function typedVersion(typed: string): string {
  return typed
    .normalize('NFKC')
    .trim()
    .replace(/^v\.?\s*(?=\d)/i, '');
}

const TYPED =
  /^["'`]?(?:(@?\p{L}[\p{L}\d /@._-]{0,60}?)(?:\s*(?::|==?)\s*["']?|[\s/@_-]+))??v?\.?\s?(\d\S*?)(?: ((?:alpha|beta|rc|m) ?\d*|GA|LTS|Final))?["'`]?[.,;]?(?:,? (?:\(.*\)|(?:buil[dt]|commit)\b.*)|(?<=\/v?[\d.]+) .*)?$/iu;

/** Divides pasted text such as `Kettle version: v2.1 RC 1` into a version and the name before it. */
export const splitTyped = memoised((typed): { name?: string; version: string } | undefined => {
  const [, name, written, stage] =
    (typed.length < 200 && TYPED.exec(typed.trim().normalize('NFKC'))) || [];
  // Tags may have underscores for dots.
  const number = written?.replace(/^\d+(?:_\d+)+/, (numbers) => numbers.replaceAll('_', '.'));
  const version = stage ? `${number}-${stage.replace(' ', '')}` : number;
  return version && parseVersion(version) ? { name, version } : undefined;
});
