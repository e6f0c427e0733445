import { advisoriesIn, advisoryKey } from '../versions/advisory.ts';
import { versionKey } from '../versions/version.ts';

// Names that must match whole. As words they lose their order, and 4.1.2 would be 2.1.4.

/** `id` is a bug's id, or the number in its key. */
export const idTerm = (id: string): string => `#${id}`;
export const versionTerm = (version: string): string => `=${versionKey(version)}`;
export const isVersionTerm = (term: string): boolean => term.startsWith('=');
export const advisoryTerm = (name: string): string => `!${advisoryKey(name)}`;

const SUFFIX_PART = /[-._+~][a-z\d]+/gi;
const TYPED_VERSION = new RegExp(String.raw`^v?\d+(?:\.\d+)+(?:${SUFFIX_PART.source})*$`, 'i');

/**
 * Two numbers with a long fraction are a log's clock, unless the fraction is a date. The suffix is
 * only looked at, since it may be the next version, as in `4.1-4.3`.
 */
const VERSION = new RegExp(
  String.raw`(?<![\w.])v?(\d{1,5}(?:(?:\.\d{1,14}){2,7}|\.\d{1,5}|\.20\d{6}))(?!\d|\.\d)(?=((?:${SUFFIX_PART.source}){0,8}))`,
  'gi',
);
const CVE = /\bCVE-\d{4}-\d{4,7}\b/gi;

/** The terms of the versions, advisories and CVEs that a text names. */
export function exactTermsIn(text: string): string[] {
  const names = /[A-Z]-\d{4}|GHSA/.test(text)
    ? [...advisoriesIn(text), ...(text.match(CVE) ?? [])]
    : [];
  const terms = new Set(names.map(advisoryTerm));
  for (const [, numbers = '', suffix] of text.matchAll(VERSION)) {
    // Where a version ends is not known, so `3.10.0-514.el7` also stands under each of its starts.
    let version = numbers;
    terms.add(versionTerm(version));
    for (const part of (suffix && suffix.match(SUFFIX_PART)) || [])
      terms.add(versionTerm((version += part)));
  }
  return [...terms];
}

/** The term of one typed word, if the word is such a name. */
export function exactTermOf(word: string): string | undefined {
  const name = word.replaceAll(/^[(["']+|[)\]"'.,;:]+$/g, '');
  if (TYPED_VERSION.test(name)) return versionTerm(name.replace(/^v/i, ''));
  const [advisory] = /^ghsa-/i.test(name)
    ? [name]
    : advisoriesIn(name.replace(/^[a-z-]+/i, (prefix) => prefix.toUpperCase()));
  return advisory || name.match(CVE)?.[0] === name ? advisoryTerm(advisory ?? name) : undefined;
}
