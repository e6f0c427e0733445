import { type Claim, type Cue, cuesIn, PAUSE, UNSURE } from './version-cues.ts';
import type { Line } from './version-lines.ts';
import type { Mention } from './version-mentions.ts';
import { allMatches, NOT } from './wording.ts';

const CLAUSE_END = /[.!?;](?=\s|$)(?<!\be\.g\.)|\s(?=(?:but|whereas|however|although|though)\b)/gi;
/** A sentence, as opposed to an item in a list of what someone has installed. */
const SENTENCE = /\b(?:is|are|was|were|be|has|have|we|I|you|it|this|that|to)\b|(?: [a-z]{2,}){4}/;
/** It may lead to a list: `Last working version`, `Works with:`. */
const LABEL = /^(?=.{0,80}$)(?![^:]*: *\S).*(?:\bversions?\b|(?:\b(?:on|in|with)|:)$)/i;
const DENIAL = new RegExp(NOT, 'i');

/** What may stand before and after a release that brings the fix: `Published 2.5.1, which fixes this`. */
const ANNOUNCES =
  /(?:^\W*|\b(?:released|published|shipped|up(?:grade|date) to) )(?:(?!\w+ing |if |hope|maybe |only )[\w-]+[ @])?`?$/i;
const BRINGS_FIX =
  /^`?,? (?:(?:which |that )?(?:fixes|resolves) (?:this|it|the (?:issue|bug|problem))|where (?:this|it) is fixed|(?:(?:(?:is|was|has been) (?:now )?(?:out|released|published),? )?(?:with|and (?:has|includes|contains))|(?:which |that )?(?:has|includes|contains)) (?:the|a|this) fix(?! for (?!this|it)))\b/i;

/** How many lines after a claim may list the set-up that it was made on. */
const REACH = 14;

export interface ClaimedMention extends Mention {
  claim: Claim;
}

interface Clause {
  line: number;
  start: number;
  text: string;
  cues: Cue[];
  mentions: Mention[];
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
  return lines.flatMap(({ text, isCode }, line) => {
    if (line < first || line > last) return [];
    if (!wanted.has(line) && (isCode || (isReport && !LABEL.test(text)))) return [];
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
  if (earlier === 'seen' && (later === 'failed' || later === 'confirmed')) return earlier;
  return earlier && earlier !== 'aside' && !isOutcome(later) ? earlier : later;
}

const claimOfAll = (cues: Cue[], first?: Claim): Claim | undefined =>
  cues.reduce((claim, cue) => follow(claim, cue.claim), first);

/** What a version's own clause says of it. */
function claimWithin({ cues, text, start, mentions }: Clause, mention: Mention): Claim | undefined {
  const between = (from: number, to: number): string => text.slice(from - start, to - start);
  const rest = text.slice(mention.end - start);
  if (BRINGS_FIX.test(rest) && ANNOUNCES.test(between(start, mention.start)) && !text.endsWith('?'))
    return 'shipped';
  const before = cues.filter((cue) => cue.start < mention.start);
  const after = cues.filter((cue) => cue.start >= mention.end);
  const [last, next, claim] = [before.at(-1), after[0], claimOfAll(before)];
  // `Fixed in 2.5.0 and later, 2.4.0 will not get it.`
  const isNewSubject = mention !== mentions[0] && between(start, mention.start).endsWith(', ');
  if (isNewSubject && /^ (?:will|won't|is|was|does|has)/.test(rest) && !next) return 'aside';
  if (!next) return claim;
  const hasOwnVersion = (cue: Cue): boolean => mentions.some((each) => each.start > cue.start);
  const isJoined = !PAUSE.test(between(mention.end, next.start));
  // `With 2.1.5 it works`, and `reproduced on 2.1.4, 2.1.5 works`.
  if (!last || !isOutcome(claim) || (isJoined && PAUSE.test(between(last.end, mention.start)))) {
    const outcome = after.find((cue) => isOutcome(cue.claim));
    if (!outcome || outcome.claim === 'shipped' || outcome.claim === 'merged') return claim;
    const gap = between(mention.end, outcome.start);
    // From afar, a cue can cast doubt on a version but cannot vouch for it.
    const isRemote = gap.length > 60 || DENIAL.test(between(start, mention.start));
    if (!last && isRemote && outcome.claim !== 'absent') return claim;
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
  isLabel: boolean;
}

/** In a report only a label leads to a list, whereas in a comment any claim does. */
function leadAfter(clause: Clause, lead: Lead | undefined, isReport: boolean): Lead | undefined {
  const { line, text, cues, mentions } = clause;
  if (cues.length === 0) return lead;
  const isLabel = mentions.length === 0 && LABEL.test(text);
  if (isReport) return isLabel ? { claim: claimOfAll(cues), line, isLabel } : lead;
  // A tester goes on to describe the test, and lists the set-up last.
  const claim = claimOfAll(cues, lead?.claim);
  const isDetail = lead?.claim === 'verified' && claim !== 'seen' && !isLabel;
  return { claim: isDetail ? 'verified' : claim, line, isLabel };
}

/** Whether a version whose clause gives no outcome is simply part of someone's set-up. */
function isSetUp(
  clause: Clause,
  mention: Mention,
  own: Claim | undefined,
  isReport: boolean,
): boolean {
  const { text, start } = clause;
  const before = text.slice(0, mention.start - start);
  // A tester's denial is the result of the test: `found no error, tested on 2.1.5`.
  if ((own !== 'tested' || isReport) && DENIAL.test(isReport ? before : text)) return false;
  if (text.endsWith('?')) return false;
  return own !== undefined || (!UNSURE.test(before) && (mention.isAnswer || !SENTENCE.test(text)));
}

/** `The typo was fixed in 2.5.0, but the crash remains.` */
const isStillSeen = (next: Clause | undefined, line: number): boolean =>
  next?.line === line &&
  next.mentions.length === 0 &&
  /^\s*(?:but|however)/i.test(next.text) &&
  claimOfAll(next.cues) === 'seen';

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
  const isMixed = clauses.some(({ cues }) => cues.some(({ claim }) => claim === 'absent'));
  let lead: Lead | undefined;
  for (const [position, clause] of clauses.entries()) {
    const { line } = clause;
    const isNewSection = isReport && lines[lead?.line ?? line]?.heading !== lines[line]?.heading;
    if (isNewSection || line - (lead?.line ?? line) > REACH) lead = undefined;

    for (const mention of clause.mentions) {
      const own = claimWithin(clause, mention);
      if (own === 'shipped' && isStillSeen(clauses[position + 1], line)) continue;
      // Before any version is named, a denial describes the fault: `still fails; it does not start on 2.1`.
      const describesFault =
        lead?.claim === 'seen' && lead.line === line && mention === mentions[0];
      if (own && isOutcome(own)) claims.set(mention, own);
      else if (describesFault || isSetUp(clause, mention, own, isReport)) {
        const around = isOutcome(lead?.claim)
          ? lead?.claim
          : outcomeAfter(clause, clauses.slice(position + 1, position + 2 * REACH), isReport);
        // Only the words next to a version can say that it holds the fix, or tell mixed results apart.
        const isUnclear =
          around === 'seen' &&
          !describesFault &&
          !lead?.isLabel &&
          (isMixed || (own === 'used' && lead?.claim !== 'seen') || DENIAL.test(clause.text));
        if (around !== 'shipped' && around !== 'merged' && !isUnclear)
          claims.set(mention, around ?? own ?? lead?.claim ?? 'listed');
      }
    }
    lead = leadAfter(clause, lead, isReport);
  }
  // A version that is said to work is listed, or its log pasted, only for contrast.
  const working = new Set(
    mentions.flatMap((each) => (claims.get(each) === 'absent' ? each.version : [])),
  );
  return mentions.map((mention) => {
    const claim = claims.get(mention) ?? 'aside';
    const isContrast =
      isReport && working.has(mention.version) && !isOutcome(claim) && !mention.setUp;
    return { ...mention, claim: isContrast ? 'aside' : claim };
  });
}
