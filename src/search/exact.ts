import { advisoriesIn, advisoryKey } from '../model/advisory.ts';
import { distinct } from '../model/name.ts';
import { versionKey } from '../model/version.ts';

// Names that must match whole. Full-text search drops their punctuation, and so confuses 4.1.20 with 4.12.0.
export const idTerm = (id: string): string => `#${id}`;
export const versionTerm = (version: string): string => `=${versionKey(version)}`;
export const advisoryTerm = (name: string): string => `!${advisoryKey(name)}`;

const VERSION = /(?<![\w.])v?(\d{1,4}(?:\.\d{1,4}){1,6})(?!\d|\.\d)/gi;
const CVE = /\bCVE-\d{4}-\d{4,7}\b/gi;

/** The terms of the versions, advisories and CVEs that a text names. */
export function exactTermsIn(text: string): string[] {
  const names = /[A-Z]-\d{4}|GHSA/.test(text)
    ? [...advisoriesIn(text), ...(text.match(CVE) ?? [])]
    : [];
  return distinct([
    ...names.map(advisoryTerm),
    ...[...text.matchAll(VERSION)].map(([, version = '']) => versionTerm(version)),
  ]);
}

/** The term of one typed word, if the word is such a name. */
export function exactTermOf(word: string): string | undefined {
  const name = word.replaceAll(/^[("']+|[)"'.,;:]+$/g, '');
  if (/^v?\d+(?:\.\d+)+(?:[-.][a-z\d]+)*$/i.test(name)) return versionTerm(name.replace(/^v/i, ''));
  const [advisory] = /^ghsa-/i.test(name)
    ? [name]
    : advisoriesIn(name.replace(/^[a-z-]+/i, (prefix) => prefix.toUpperCase()));
  return advisory || name.match(CVE)?.[0] === name ? advisoryTerm(advisory ?? name) : undefined;
}
