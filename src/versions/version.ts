import { memoised } from '../text/memo.ts';
import { distinct } from '../text/distinct.ts';
import { compareNames } from '../text/order.ts';

/** `3.5.5.31.48-10`, `4.12.0-rc.0`, `2.1.Final`, `4.12.z`, `24`. */
const VERSION = /^(\d{1,9}(?:\.\d{1,14}){0,7})((?:[-._+~]?[a-z0-9]+(?:[-._+~][a-z0-9]+)*)?)$/i;

const PRERELEASE =
  /^[-._~]?(?:0\.)?(?:alpha|beta|rc|cr|ec|fc|m(?=\d)|a(?=\d)|b(?=\d)|pre|dev|snapshot|nightly|ci|okd|v?(?=20\d{6})|(?=[\da-f]{7,12}$))/i;

/** Suffixes that name the release itself. */
const FINAL = /^[-._]?(?:ga|final|release)$|^\+/i;

export interface Version {
  numbers: number[];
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
  const key = parts.join('.').replace(/(?:\.0)+$/, '') + (stage === 0 ? '' : suffix.toLowerCase());
  return { numbers: parts, suffix, stage, key, stream: parts.slice(0, 2).join('.') };
}

/** A release candidate, a nightly or a dated build, which comes before the release that it names. */
export function isPrerelease(version: string): boolean {
  return parseVersion(version)?.stage === -1;
}

/** `4.12.z` and `2.x` name a line of releases and none of them in particular. */
export function isWildcard(version: string): boolean {
  return /\.[xyz]$/i.test(version);
}

/** The line of releases that a version belongs to: its first two numbers. */
export function streamOf(version: string): string {
  return parseVersion(version)?.stream ?? version;
}

function stageOf(suffix: string): Version['stage'] {
  if (PRERELEASE.test(suffix)) return -1;
  return suffix === '' || FINAL.test(suffix) || isWildcard(suffix) ? 0 : 1;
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

export function streamKey(version: string): string {
  return versionKey(streamOf(version));
}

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
