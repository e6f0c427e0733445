import { allMatches, isAsked, NOT } from './wording.ts';

/**
 * What words say of a version. `failed` is a failure that may be another bug's, and what is
 * `confirmed` may be the bug or its fix. `tested`, `used` and `listed` give no outcome, `absent`
 * says that the bug is not there, and `aside` is any other talk.
 */
export type Claim =
  | 'seen'
  | 'failed'
  | 'confirmed'
  | 'verified'
  | 'merged'
  | 'shipped'
  | 'tested'
  | 'used'
  | 'listed'
  | 'absent'
  | 'aside';

/** Looks ahead for a version with at most its name before it, which `progress for 2.1` is not. */
const AT_VERSION = String.raw`(?=:?\s+(?:(?!(?:for|on|to|in|with|by|and)\b)[a-z][\w-]*(?::|,(?= v?\d))?\s+){0,5}[(@\w-]*\d+\.\d)`;
const BUG = '(?:issue|problem|bug|error|crash|behaviou?r)s?';

/** Where two begin at one word, the earlier wins. */
const WORDINGS: [Claim, string][] = [
  [
    'seen',
    String.raw`fail(?:ed|s)[ _-]?(?:QA|QE|verification)|(?:verification|verify|test|QA) fail(?:ed|s)|not (?:yet |been )?(?:fixed|resolved)|still (?:does ?|is ?)?n[o']t work\w*|still (?:(?!${NOT}|unable|no )\w+ ){0,2}?(?:happen|occur|fail|exist|see|present|crash|broken|repro|get|hit|there|valid|${BUG})\w*|(?<!steps to )(?:repro(?:duc\w+|s)?|replicated?)(?! steps| case)|(?:occur|happen|persist)\w*|${BUG} remains?|same (?:${BUG}|here|result)|(?:is|'s|came) back(?= in\b)|(?:exist\w*|present|seen|appears?|found)(?= (?:on|in|with)\b)|${BUG} (?:also |is |was )?(?:exists?|present|appears?|found|seen|observed)|(?:see|saw|seen|get|got|hit|hav|experienc|observ|encounter|fac|r[au]n\w* into)\w* (?:this|it|the(?: same)? ${BUG})(?= (?:(?!fixed)\w+ )?(?:on|in|with|using)\b)|regression in|affect(?:s|ed)`,
  ],
  [
    'verified',
    String.raw`verif(?:y|ied)|(?:test(?:s|ed|ing)?|upgrade|install|check|QA|QE|FR|verification) pass(?:ed|es)?|confirm(?:ed)? (?:as |the )?fix(?:ed)?|fix (?:is )?confirmed`,
  ],
  ['confirmed', String.raw`confirm(?:ed)?(?: this)?(?= (?:on|in|with)\b)`],
  ['merged', String.raw`(?:merged|landed)(?: and is)? (?:in|into|to)|fix is in${AT_VERSION}`],
  [
    'shipped',
    String.raw`(?:(?:fixed|resolved|solved|addressed|released|shipped|published|included|available)(?: (?:now|this|it|(?:in|by|via|with) (?:#\d+|[\da-f]{7,40}),?(?: and)?))? (?:in|with|as(?: of| part of)?|since)|fix(?: is| went)? (?:now )?(?:available|out|live) in|backported to(?= v?\d+\.\d+\.\d)|(?<=\b(?:fix|this|and) )is part of|(?:fixed|resolved) (?:in|by) #\d+(?= \(v?\d))${AT_VERSION}`,
  ],
  ['tested', String.raw`(?:re)?tested|test version|checked (?:on|with)`],
  [
    'used',
    String.raw`using|running|(?:I|we) (?:use|run)|(?:I'm|I am|we're|we are) on|(?:upgrad|updat)(?:ed|ing) to`,
  ],
  ['failed', String.raw`fail(?:s|ed|ing)?|crash(?:es|ed|ing)?|broken?|breaks|hangs|freezes|throws`],
  [
    'absent',
    String.raw`work(?:s|ed|ing)?(?![- ]?around)|fine|ok(?:ay)?(?! to)|good|gone|(?:goes|went) away|unaffected|disappear\w*|avoids?|helps|as expected|correctly|properly|successfully|no (?:such )?${BUG}|fixe[ds]|resolve[ds]|solve[ds]|pass(?:es|ed)?`,
  ],
  [
    'aside',
    String.raw`regress\w+|(?:upgrad|updat|migrat|mov|switch)\w+(?: \w+){0,4} from|from(?= v?\d+\.\d)|downgrad\w+|revert\w*|roll\w* ?back|compared?|previous(?:ly)?|before|prior|until|earlier than|older than|unlike|(?:as|like) in|except|work[- ]?around|steps|requires?|supported (?:in|on|since|from)|deprecated|planned|target\w*|backport\w*|e\.g|for example|(?:not|never|nor)(?: yet)?(?=(?:(?: (?:on|in|into|to|with|for|using|against)(?: (?!on |in |with )[a-z]+){0,3})| [a-z]+)? [\w-]*\d+\.\d)`,
  ],
];
const CUE = new RegExp(WORDINGS.map(([, words]) => String.raw`\b(${words})\b`).join('|'), 'gi');

const NEGATED = new RegExp(
  String.raw`(?:${NOT}|\b(?:no|nobody|unable|without|fail\w* to|stop(?:s|ped))\b)(?:(?!\b(?:and|as|because|since)\b)[^,:(]){0,40}$|\bnon[- ]$`,
  'i',
);
export const UNSURE =
  /(?:\b(?:will|shall|going|please|pls|need\w*|to|once|until|if|when|whether|should|would|could|can|may|might|must|being|be|gets?|waiting|let|try|probably|possibly|likely|maybe|perhaps|hope\w*|think|thought|says?|said|plan\w*|believe|guess|suspect|assum\w+|seems?|looks like|supposed\w*|partial\w*|partly)|'ll)\b[^,:]{0,25}$/i;
/** These have a word of doubt in them, and state a fact all the same. */
const SURE =
  /\b(?:able to|can|could|used to|(?:mov|sett?|chang|mark)\w* (?:\w+ ){0,3}to)(?: still| also| now)?(?: be)?(?: confirm(?: that)?(?: this| it)?(?: is)?)? $/i;
/** The fix that is spoken of is another bug's or another project's. */
const ELSEWHERE =
  /\b(?:upstream|similar|related|another|other|different|separate)\b|(?<!\b(?:in|by|via|with) )(?:#|\b[A-Z]+-|\b[Bb]ug )\d+ (?:\w+ ){0,3}$|\d\.\d\S* (?:is|was) $/;
/** What is released must be the fix, which `the new parser was released in 1.2.0` does not say. */
const DELIVERY = /^(?:released|shipped|published|included|available|\w+ (?:this|it))\b/i;
const FIX_AS_SUBJECT =
  /(?:(?:^\W*|[,:] ?|\b(?:and|now|thanks) )(?:this|it|that|which|I|we)?|\b(?:fix|patch|issue|PR|request|this change|for this)|#\d+)(?:'s|'ve)?(?: ?(?:is|was|has|have|been|now|just|already|also))* ?$/i;
/** What is seen is the fix, or is only supposed: `the changes are present in`, `if it still happens`. */
const NO_SIGHTING = /\b(?:fix|changes?|features?|patch|commit) (?:\w+ ){0,2}$|\bif\b/i;

const MANNER = /ly$|^(?:as expected|fine|ok|good)/i;

export const PAUSE = /[,(]|\s(?:and|[-–—])\s/;

export interface Cue {
  claim: Claim;
  start: number;
  end: number;
}

const DENIED: Partial<Record<Claim, Claim>> = {
  seen: 'absent',
  failed: 'absent',
  absent: 'failed',
};

const isOtherFix = (words: string, before: string): boolean =>
  ELSEWHERE.test(before) || (DELIVERY.test(words) && !FIX_AS_SUBJECT.test(before));

/** The words in one clause of a line that make a claim, each as its denials and doubts leave it. */
export function cuesIn(line: string, start: number, end: number): Cue[] {
  const cues: Cue[] = [];
  for (const match of allMatches(CUE, line.slice(start, end))) {
    const [worded = 'aside'] = WORDINGS[match.slice(1).findIndex(Boolean)] ?? [];
    const at = start + match.index;
    const last = cues.at(-1);
    const before = line.slice(Math.max(last?.end ?? start, at - 60), at);
    const cue: Cue = { claim: worded, start: at, end: at + match[0].length };
    const isUse = worded === 'used' || worded === 'tested';
    if (isAsked(line, at) && !/\bversion/i.test(line.slice(start, at))) cue.claim = 'aside';
    else if (NEGATED.test(before) || /^\W{1,3}(?:no|never)\W*$/i.test(line.slice(cue.end, end)))
      cue.claim = DENIED[worded] ?? 'aside';
    else if (worded !== 'absent' && UNSURE.test(before) && !SURE.test(before)) cue.claim = 'aside';
    else if (worded === 'seen' && NO_SIGHTING.test(line.slice(Math.max(start, at - 120), at)))
      cue.claim = 'aside';
    else if (worded === 'shipped' && isOtherFix(match[0], before)) cue.claim = 'aside';
    // `does not occur using` and `does not work correctly` are one claim each.
    if (last && (isUse || (MANNER.test(match[0]) && !before.trim())) && !PAUSE.test(before))
      last.end = cue.end;
    else cues.push(cue);
  }
  return cues;
}
