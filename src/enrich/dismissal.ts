// `completed` is GitHub's default reason for closing, so the words that go with it count for more.
import type { Facts } from '../bug/bug.ts';
import type { Passage, ProseFact } from './passage.ts';
import { anyOf, isAsked, NOT } from './wording.ts';

const DUPLICATE = anyOf(String.raw`(?<!(?:not|n't) (?:a )?)dup(?:e|licate)? of`);

const DISMISSAL = anyOf(
  'inactiv\\w+|(?:as|is|been) stal(?:e|led)|(?:no|lack of) (?:recent |further )?(?:activity|response|reply|feedback)',
  "not (?:a|our) bug|(?:is|it's) (?:the )?(?:expected|intended) behaviou?r|as (?:intended|designed)|by design|won'?t ?fix|out of scope|not planned",
  String.raw`(?:${NOT}|unable)(?: able)?(?: to)? repro(?:duc\w+)?`,
  'never ?mind|my (?:own )?(?:mistake|fault)|user error|on my (?:end|side)|wrong repo\\w*|in favou?r of',
);

/** The thread says that the bug has gone, or a program only locks it. */
const NO_DISMISSAL = anyOf(
  String.raw`fixe[ds]|(?:the|a) fix|merged|released|any ?more|no longer|now works?|(?:works?|working) (?:\w+ ){0,2}now|locked`,
);

/** An issue is often closed some days after the last word on it. */
const GRACE = 14 * 86_400_000;

export const isClosedByDefault = ({ resolution }: Facts): boolean =>
  /^completed$/i.test(resolution ?? '');

/** The state of a bug with no recorded fix whose last comments before its closing turn it away. */
export function findDismissal(passages: Passage[], facts: Facts): ProseFact[] {
  if (facts.state !== 'fixed' || !isClosedByDefault(facts) || facts.changes || facts.fixedIn)
    return [];
  const closedOn = facts.closed?.slice(0, 10) ?? '';
  const lastDay = passages.findLast(({ date }) => date && date <= closedOn)?.date ?? '';
  if (!(Date.parse(closedOn) - Date.parse(lastDay) <= GRACE)) return [];
  const closing = passages.filter(({ date }) => date === lastDay);
  if (closing.some(({ text }) => NO_DISMISSAL.test(text))) return [];
  for (const { comment, text } of closing.toReversed()) {
    const says = (words: RegExp): boolean => {
      const match = words.exec(text.replaceAll('’', "'"));
      return match !== null && !isAsked(text, match.index);
    };
    const value = says(DUPLICATE) ? 'duplicate' : says(DISMISSAL) && 'closed';
    if (value) return [{ fact: 'state', value, comment }];
  }
  return [];
}
