// What the last comments before a bug's closing add to its resolution.
import type { Facts } from '../bug/bug.ts';
import type { Passage, ProseFact } from './passage.ts';
import { anyOf, isAsked, NOT } from './wording.ts';

const DUPLICATE = anyOf(String.raw`(?<!(?:not|n't) (?:a )?)dup(?:e|licate)? of`);

const INACTIVE = String.raw`inactiv\w+|(?:as|is|been) stal(?:e|led)|(?:no|lack of) (?:recent |further )?(?:activity|response|reply|feedback)`;
const NO_BUG = String.raw`not (?:a|our) bug|(?:is|it's) (?:the )?(?:expected|intended) behaviou?r|as (?:intended|designed)|by design|never ?mind|my (?:own )?(?:mistake|fault)|user error|on my (?:end|side)`;

const DISMISSAL = anyOf(
  INACTIVE,
  NO_BUG,
  String.raw`(?:${NOT}|unable)(?: able)?(?: to)? repro(?:duc\w+)?`,
  String.raw`won'?t ?fix|out of scope|not planned|wrong repo\w*|in favou?r of`,
);

const OWN_FAULT = anyOf(NO_BUG);

/** The product does as it should, or the fault is in how it was used or in something else. */
const INTENDED = anyOf(
  NO_BUG,
  String.raw`${NOT} (?:really )?(?:an?|our) (?:\w+ )?(?:bug|issue|problem|defect)|invalid (?:bug|ticket|report)|as invalid`,
  String.raw`(?:is|'s|be|are) (?:the |an? )?(?:expected|intended|intentional|desired|correct|normal)|(?:native|default) behaviou?r|how (?:\w+ ){1,2}works`,
  String.raw`(?:is|are|'s) (?:${NOT}|never) (?:\w+ )?(?:supported|recommended|valid|allowed)|(?:bad|not a good) practice`,
  String.raw`(?:you|they|(?:the )?(?:user|developer)s?) (?:just |only |also )?(?:need to|must|ha(?:ve|s) to|should|forgot|cannot|can't|are (?:\w+ing|not))`,
  String.raw`(?:your|the) (?:\w+ )?(?:code|app|config\w*|example|test ?case) (?:\w+ ){0,6}(?:wrong|invalid|incorrect\w*|improper\w*|written|${NOT} (?:\w+ )?(?:match|valid|correct))`,
  String.raw`(?:3rd|third).party|outside (?:of )?(?:the|our) scope`,
);

/** The bug, or the part of the product that has it, is past caring about. */
const OUTDATED = anyOf(
  INACTIVE,
  String.raw`no longer (?:be )?(?:support|maintain|relevant|use)\w*|(?:is|are|was|been|now) deprecat\w+|obsolete|out.?(?:of.)?dated?|end.of.life|time (?:has )?passed|(?:be|been|was) (?:removed|replaced)|superseded`,
);

/** The thread says that the bug has gone, or a program only locks it. */
const NO_DISMISSAL = anyOf(
  String.raw`fixe[ds]|(?:the|a) fix|merged|released|any ?more|no longer|now works?|(?:works?|working) (?:\w+ ){0,2}now|locked`,
);

/** An issue is often closed some days after the last word on it. */
const GRACE = 14 * 86_400_000;

/** `completed` is GitHub's default reason for closing, so the words that go with it count for more. */
export const isClosedByDefault = ({ resolution }: Facts): boolean =>
  /^completed$/i.test(resolution ?? '');

function says({ text }: Passage, words: RegExp): boolean {
  const match = words.exec(text.replaceAll('’', "'"));
  return match !== null && !isAsked(text, match.index);
}

function beforeClosing(passages: Passage[], { closed = '' }: Facts): Passage[] {
  const closedOn = Date.parse(closed.slice(0, 10));
  return passages.filter(({ date = '' }) => {
    const lead = closedOn - Date.parse(date);
    return lead >= 0 && lead <= GRACE;
  });
}

/** "Won't Fix" is also used for a user's mistake, and "Invalid" for a real bug that has grown old. */
export function findClosingReason(passages: Passage[], facts: Facts): ProseFact[] {
  if (facts.state !== 'closed') return [];
  for (const passage of beforeClosing(passages, facts).toReversed()) {
    const isIntended =
      !passage.isNotice && says(passage, passage.isReporter ? OWN_FAULT : INTENDED);
    const value = says(passage, OUTDATED) ? 'outdated' : isIntended && 'intended';
    if (value) return [{ fact: 'closedAs', value, comment: passage.comment }];
  }
  return [];
}

/** The state of a bug with no recorded fix whose last comments before its closing turn it away. */
export function findDismissal(passages: Passage[], facts: Facts): ProseFact[] {
  if (facts.state !== 'fixed' || !isClosedByDefault(facts) || facts.changes || facts.fixedIn)
    return [];
  const recent = beforeClosing(passages, facts);
  const closing = recent.filter(({ date }) => date === recent.at(-1)?.date);
  if (closing.some(({ text }) => NO_DISMISSAL.test(text))) return [];
  for (const passage of closing.toReversed()) {
    const value = says(passage, DUPLICATE) ? 'duplicate' : says(passage, DISMISSAL) && 'closed';
    if (value) return [{ fact: 'state', value, comment: passage.comment }];
  }
  return [];
}
