import type { Line } from './version-lines.ts';
import type { Mention } from './version-mentions.ts';
import { allMatches, isAsked, NOT } from './wording.ts';

/**
 * What words say of a version. `failed` is a failure that may be another bug's, `tested`, `used`
 * and `listed` give no outcome, `absent` says that the bug is not there, and `aside` is any other talk.
 */
export type Claim =
  | 'seen'
  | 'failed'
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
    String.raw`fail(?:ed|s)[ _-]?(?:QA|QE|verification)|(?:verification|verify|test|QA) fail(?:ed|s)|not (?:yet |been )?(?:fixed|resolved)|still (?:(?!${NOT}|unable|no )\w+ ){0,2}?(?:happen|occur|fail|exist|see|present|crash|broken|repro|get|hit|there|valid|${BUG})\w*|(?<!steps to )(?:repro(?:duc\w+|s)?|replicated?)(?! steps| case)|(?:occur|happen|persist)\w*|same ${BUG}|(?:exist\w*|present|seen|appears?|found)(?= (?:on|in|with)\b)|${BUG} (?:also |is |was )?(?:exists?|present|appears?|found|seen|observed)|(?:see|saw|seen|get|got|hit|hav|experienc|observ|encounter|fac)\w* (?:this|it|the(?: same)? ${BUG})(?= (?:\w+ )?(?:on|in|with|using)\b)|regression in|affect(?:s|ed)`,
  ],
  [
    'verified',
    String.raw`verif(?:y|ied)|(?:test(?:s|ed|ing)?|upgrade|install|check|QA|QE|FR|verification) pass(?:ed|es)?|confirm(?:ed)? (?:as |the )?fix(?:ed)?|fix (?:is )?confirmed`,
  ],
  ['merged', String.raw`(?:merged|landed)(?: and is)? (?:in|into|to)|fix is in${AT_VERSION}`],
  [
    'shipped',
    String.raw`(?:(?:fixed|resolved|solved|addressed|released|shipped|published|included)(?: (?:now|this|it|(?:in|by|via|with) (?:#\d+|[\da-f]{7,40}),?(?: and)?))? (?:in|with|as(?: of| part of)?|since)|(?:fix(?: is)?|now) (?:available|out) in)${AT_VERSION}|(?:released|published|shipped)(?= \S*\d\.\d\S* with (?:the|a|this) fix)`,
  ],
  ['tested', String.raw`(?:re)?tested|test version|checked (?:on|with)`],
  [
    'used',
    String.raw`using|running|(?:I|we) (?:use|run)|(?:I'm|I am|we're|we are) on|(?:upgrad|updat)(?:ed|ing) to`,
  ],
  ['failed', String.raw`fail(?:s|ed|ing)?|crash(?:es|ed|ing)?|broken?|breaks|hangs|freezes|throws`],
  [
    'absent',
    String.raw`work(?:s|ed|ing)?(?![- ]?around)|fine|ok(?:ay)?(?! to)|good|gone|(?:goes|went) away|unaffected|as expected|correctly|properly|successfully|no (?:such )?${BUG}|fixe[ds]|resolve[ds]|solve[ds]|pass(?:es|ed)?`,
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
const UNSURE =
  /(?:\b(?:will|shall|going|please|pls|need\w*|to|once|until|if|when|whether|should|would|could|can|may|might|must|being|be|waiting|let|try|probably|possibly|likely|maybe|perhaps|hope\w*|think|believe|guess|suspect|assum\w+|seems?|looks like|supposed\w*|partial\w*|partly)|'ll)\b[^,:]{0,25}$/i;
/** These have a word of doubt in them, and state a fact all the same. */
const SURE =
  /\b(?:able to|can|could|used to|(?:mov|sett?|chang|mark)\w* (?:\w+ ){0,3}to)(?: still| also| now)?(?: be)?(?: confirm(?: that)?(?: this| it)?(?: is)?)? $/i;
/** The fix that is spoken of is another bug's or another project's. */
const ELSEWHERE =
  /\b(?:upstream|similar|related|another|other|different|separate)\b|(?<!\b(?:in|by|via|with) )(?:#|\b[A-Z]+-|\b[Bb]ug )\d+ (?:\w+ ){0,3}$|\d\.\d\S* (?:is|was) $/;
/** What is released must be the fix, which `the new parser was released in 1.2.0` does not say. */
const DELIVERY = /^(?:released|shipped|published|included)/i;
const FIX_AS_SUBJECT =
  /(?:(?:^\W*|[,:] ?|\b(?:and|now|thanks) )(?:this|it|that|which|I|we)?|\b(?:fix|patch|issue|PR|request|this change|for this)|#\d+)(?:'s|'ve)?(?: ?(?:is|was|has|have|been|now|just|already|also))* ?$/i;
/** What is seen is the fix, or is only supposed: `the changes are present in`, `if it still happens`. */
const NO_SIGHTING = /\b(?:fix|changes?|features?|patch|commit) (?:\w+ ){0,2}$|\bif\b/i;

const CLAUSE_END = /[.!?;](?=\s|$)(?<!\be\.g\.)|\s(?=(?:but|whereas|however|although|though)\b)/gi;
const PAUSE = /[,(]|\s(?:and|[-–—])\s/;
/** A sentence, as opposed to an item in a list of what someone has installed. */
const SENTENCE = /\b(?:is|are|was|were|be|has|have|we|I|you|it|this|that|to)\b|(?: [a-z]{2,}){4}/;
/** It may lead to a list: `Last working version`, `Works with:`. */
const LABEL = /^(?=.{0,80}$)(?![^:]*: *\S).*(?:\bversions?\b|(?:\b(?:on|in|with)|:)$)/i;
const DENIAL = new RegExp(NOT, 'i');

/** How many lines after a claim may list the set-up that it was made on. */
const REACH = 14;

export interface ClaimedMention extends Mention {
  claim: Claim;
}

interface Cue {
  claim: Claim;
  start: number;
  end: number;
}

interface Clause {
  line: number;
  start: number;
  text: string;
  cues: Cue[];
  mentions: Mention[];
}

const DENIED: Partial<Record<Claim, Claim>> = {
  seen: 'absent',
  failed: 'absent',
  absent: 'failed',
};

const isOtherFix = (words: string, before: string): boolean =>
  ELSEWHERE.test(before) || (DELIVERY.test(words) && !FIX_AS_SUBJECT.test(before));

function cuesIn(line: string, start: number, end: number): Cue[] {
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
    if (last && (isUse || (worded === 'absent' && !before.trim())) && !PAUSE.test(before))
      last.end = cue.end;
    else cues.push(cue);
  }
  return cues;
}

/** The clauses that can bear on a version that may be the product's. */
function clausesIn(lines: Line[], mentions: Mention[], isReport: boolean): Clause[] {
  const wanted = new Set(
    mentions.flatMap(({ owner, line }) => (owner === 'neighbour' ? [] : line)),
  );
  if (wanted.size === 0) return [];
  const numbers = [...wanted];
  const [first, last] = [(numbers[0] ?? 0) - REACH, (numbers.at(-1) ?? 0) + (isReport ? 0 : REACH)];
  const byLine = Map.groupBy(mentions, ({ line }) => line);
  return lines.flatMap(({ text }, line) => {
    if (line < first || line > last || (isReport && !wanted.has(line) && !LABEL.test(text)))
      return [];
    const ends = allMatches(CLAUSE_END, text).map(({ index }) => index + 1);
    return [0, ...ends].flatMap((start, position): Clause | [] => {
      const end = ends[position] ?? text.length;
      if (start >= end) return [];
      return {
        line,
        start,
        text: text.slice(start, end),
        cues: cuesIn(text, start, end),
        mentions: byLine.get(line)?.filter((each) => each.start >= start && each.start < end) ?? [],
      };
    });
  });
}

const isOutcome = (claim: Claim | undefined): boolean =>
  claim !== undefined && !['tested', 'used', 'listed'].includes(claim);

/** A later cue replaces an earlier one, unless it only adds detail: `verified that it works`. */
function follow(earlier: Claim | undefined, later: Claim): Claim {
  if (earlier === 'verified' && (later === 'absent' || later === 'shipped')) return earlier;
  if (earlier === 'seen' && later === 'failed') return earlier;
  return earlier && earlier !== 'aside' && !isOutcome(later) ? earlier : later;
}

const claimOfAll = (cues: Cue[], first?: Claim): Claim | undefined =>
  cues.reduce((claim, cue) => follow(claim, cue.claim), first);

/** What a version's own clause says of it. */
function claimWithin({ cues, text, start, mentions }: Clause, mention: Mention): Claim | undefined {
  const between = (from: number, to: number): string => text.slice(from - start, to - start);
  const before = cues.filter((cue) => cue.start < mention.start);
  const after = cues.filter((cue) => cue.start >= mention.end);
  const [last, next, claim] = [before.at(-1), after[0], claimOfAll(before)];
  if (!next) return claim;
  const hasOwnVersion = (cue: Cue): boolean => mentions.some((each) => each.start > cue.start);
  const isJoined = !PAUSE.test(between(mention.end, next.start));
  // `With 2.1.5 it works`, and `reproduced on 2.1.4, 2.1.5 works`.
  if (!last || !isOutcome(claim) || (isJoined && PAUSE.test(between(last.end, mention.start)))) {
    const outcome = after.find((cue) => isOutcome(cue.claim));
    if (!outcome || outcome.claim === 'shipped' || outcome.claim === 'merged') return claim;
    const gap = between(mention.end, outcome.start);
    // From afar, a cue can cast doubt on a version but cannot vouch for it.
    if (!last && gap.length > 60 && outcome.claim !== 'absent') return claim;
    const isApart =
      outcome.claim === 'aside' || hasOwnVersion(outcome) || /\([^)]*\d\.\d/.test(gap);
    return PAUSE.test(gap) && isApart ? claim : outcome.claim;
  }
  const isOverturned = after.some((cue) => cue.claim === 'seen' && !hasOwnVersion(cue));
  return isOverturned && claim !== 'seen' && claim !== 'failed' ? 'aside' : claim;
}

/** The last claim that can carry over to the lines after it. */
interface Lead {
  claim?: Claim;
  line: number;
}

/** In a report only a label leads to a list, whereas in a comment any claim does. */
function leadAfter(clause: Clause, lead: Lead | undefined, isReport: boolean): Lead | undefined {
  const { line, text, cues, mentions } = clause;
  if (cues.length === 0) return lead;
  const isLabel = mentions.length === 0 && LABEL.test(text);
  if (isReport) return isLabel ? { claim: claimOfAll(cues), line } : lead;
  // A tester goes on to describe the test, and lists the set-up last.
  const claim = claimOfAll(cues, lead?.claim);
  const isDetail = lead?.claim === 'verified' && claim !== 'seen' && !isLabel;
  return { claim: isDetail ? 'verified' : claim, line };
}

/** Whether a version whose clause gives no outcome is simply part of someone's set-up. */
function isSetUp(clause: Clause, mention: Mention, hasCue: boolean, isReport: boolean): boolean {
  const { text, start } = clause;
  const before = text.slice(0, mention.start - start);
  if (DENIAL.test(isReport ? before : text) || text.endsWith('?')) return false;
  return hasCue || (!UNSURE.test(before) && (mention.isAnswer || !SENTENCE.test(text)));
}

/** The outcome that follows a set-up. A report goes on to other things, unless it says at once that all is well. */
function outcomeAfter(clause: Clause, later: Clause[], isReport: boolean): Claim | undefined {
  const next = later.find(({ cues }) => cues.some(({ claim }) => isOutcome(claim)));
  const outcome = next?.mentions.length === 0 ? claimOfAll(next.cues) : undefined;
  return !isReport || (outcome === 'absent' && next?.line === clause.line) ? outcome : undefined;
}

/**
 * What one comment says of each version in it. A version in a list of someone's set-up takes the
 * claim that leads to the list, or else the one that follows it. With neither it is `listed`.
 */
export function claimsIn(lines: Line[], mentions: Mention[], isReport: boolean): ClaimedMention[] {
  const claims = new Map<Mention, Claim>();
  const clauses = clausesIn(lines, mentions, isReport);
  let lead: Lead | undefined;
  for (const [position, clause] of clauses.entries()) {
    const { line } = clause;
    const isNewSection = isReport && lines[lead?.line ?? line]?.heading !== lines[line]?.heading;
    if (isNewSection || line - (lead?.line ?? line) > REACH) lead = undefined;

    for (const mention of clause.mentions) {
      const own = claimWithin(clause, mention);
      // Before any version is named, a denial describes the fault: `still fails; it does not start on 2.1`.
      const describesFault =
        lead?.claim === 'seen' && lead.line === line && mention === mentions[0];
      if (own && isOutcome(own)) claims.set(mention, own);
      else if (describesFault || isSetUp(clause, mention, own !== undefined, isReport)) {
        const around = isOutcome(lead?.claim)
          ? lead?.claim
          : outcomeAfter(clause, clauses.slice(position + 1, position + 2 * REACH), isReport);
        // Only the words next to a version can say that it holds the fix.
        if (around !== 'shipped' && around !== 'merged')
          claims.set(mention, around ?? own ?? lead?.claim ?? 'listed');
      }
    }
    lead = leadAfter(clause, lead, isReport);
  }
  return mentions.map((mention) => ({ ...mention, claim: claims.get(mention) ?? 'aside' }));
}
