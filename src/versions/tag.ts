import { isWildcard, parseVersion } from './version.ts';

/** A lone number is a version only after `v`, as `build-12` and `bug-1234` are none. */
const SPELLINGS = [
  /^(.*?)(\d+(?:\.\d+)+)(.*)$/,
  /^(.*?)(\d+(?:_\d+)+)(.*)$/,
  /^((?:.*[/@_-])?v)(\d+)()$/i,
];

/** Words before a version that name no line of versions. */
const FILLER =
  /(?:^|[/@_.-]+)(?:v|r|ver|version|rel|releases?|tags?)?[/@_.-]*$|^(?:rel|releases?|tags?)[/_-]/gi;

/** The line of versions that the words before a tag's number name. Empty for the main line. */
export const lineInPrefix = (prefix: string): string =>
  prefix.replace(FILLER, '').replace(FILLER, '');

/** `v1.2.0`, `7_0_0_GA`, `pkg@1.2.0` or `name/v1.2`. */
export function parseTag(name: string): { prefix: string; version: string } | undefined {
  const unquoted = name.replaceAll(/["'\p{Pi}\p{Pf}]/gu, '');
  const [, before = '', numbers, after = ''] =
    SPELLINGS.map((spelling) => spelling.exec(unquoted)).find(Boolean) ?? [];
  if (!numbers) return undefined;
  const suffix = after.replace(/^[._-]?(?:ga|final|release|rtm)$/i, '').replaceAll('_', '-');
  const version = numbers.replaceAll('_', '.') + suffix;
  if (!parseVersion(version) || isWildcard(version.replaceAll('-', '.'))) return undefined;
  return { prefix: lineInPrefix(before), version };
}
