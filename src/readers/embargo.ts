import { type FieldBag, isSet } from './field-bag.ts';

/** The word, with any date for its end, set apart by brackets or punctuation or put before a CVE. */
const SET_APART =
  /(?:^|[[(【*\]:|])\s*(?:under )?embargo(?:ed)?(?: (?:until|till) [\w ,./-]{1,30})?\s*(?:[\])】*:|]|[-–—] |CVE-\d)/i;

const IN_CAPITALS = /(?<!\b(?:NOT|NON|not|non|longer)[ -])\bEMBARGOED\b/;

/** A title may be about embargoes, as in "Show the EMBARGOED banner in red". */
const IN_SENTENCE =
  /\b(?:[Tt]he|[Aa]n?|[Aa]ll|as|is|are|of|for|from|on|to|with|and|or|[Ss]how|[Hh]ide|[Ll]ist|[Aa]dd|[Rr]emove) EMBARGOED [a-z]|["'`]EMBARGOED["'`] [a-z]/;

/** `embargoed` or `security/embargo`, but not `embargo-lifted` or `not-embargoed`. */
const LABEL = /(?<!\b(?:not?|non|un|was|post)[ _-])(?<![a-z])(?:embargoed|embargo$)/i;

function hasEmbargoMark(title: string): boolean {
  if (SET_APART.test(title)) return true;
  return IN_CAPITALS.test(title) && (/\bCVE-\d/.test(title) || !IN_SENTENCE.test(title));
}

/** What the first of these fields says, or `undefined` if the export has none of them. */
export function readEmbargoFlag(bag: FieldBag, names: string[]): boolean | undefined {
  const values = bag.list(...names);
  return values === undefined ? undefined : Boolean(values?.some(isSet));
}

/** Whether a field, a label or the title says that the bug is under embargo. */
export function isEmbargoed(
  bag: FieldBag,
  names: Record<'flags' | 'titles' | 'labels', string[]>,
): boolean {
  return Boolean(
    readEmbargoFlag(bag, names.flags) ||
    bag.split(/\s*,\s*/, ...names.labels)?.some((label) => LABEL.test(label)) ||
    hasEmbargoMark(bag.title(...names.titles)?.normalize('NFKC') ?? ''),
  );
}
