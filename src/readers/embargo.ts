import { type FieldBag, isSet } from './field-bag.ts';

/** The word set apart by brackets or a colon, in any case. */
const SET_APART = /[[(【*]\s*embargo(?:ed)?\s*[\])】*]|(?:^|[\]:]\s*)embargo(?:ed)?\s*:/i;

const IN_CAPITALS = /(?<!\b(?:NOT|NON|not|non|longer)[ -])\bEMBARGOED\b/;

/** A title may be about embargoes, as in "Show the EMBARGOED banner in red". */
const IN_SENTENCE = /\b[A-Za-z][a-z]* ["'`]?EMBARGOED["'`]? [a-z]/;

/** `embargoed` or `security/embargo`, but not `embargo-lifted` or `not-embargoed`. */
const LABEL = /(?<!\b(?:not?|non|un|was|post)[ _-])(?<![a-z])(?:embargoed|embargo$)/i;

function hasEmbargoMark(title: string): boolean {
  if (SET_APART.test(title)) return true;
  return IN_CAPITALS.test(title) && (/\bCVE-\d/.test(title) || !IN_SENTENCE.test(title));
}

/** Whether a field, a label or the title says that the bug is under embargo. */
export function isEmbargoed(
  bag: FieldBag,
  names: Record<'flags' | 'titles' | 'labels', string[]>,
): boolean {
  return Boolean(
    bag.list(...names.flags)?.some(isSet) ||
    bag.split(/\s*,\s*/, ...names.labels)?.some((label) => LABEL.test(label)) ||
    hasEmbargoMark(bag.title(...names.titles)?.normalize('NFKC') ?? ''),
  );
}
