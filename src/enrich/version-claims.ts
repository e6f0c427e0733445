import { type ProductClues, productVersionsIn } from './version-mentions.ts';
import { isAsked, NOT } from './wording.ts';

/** `tested` is a test whose outcome the words do not give. */
export type ClaimKind = 'verified' | 'seen' | 'merged' | 'tested';

export interface Claim {
  kind: ClaimKind;
  version: string;
}

/** Looks ahead for a version with at most its name before it, which `progress for 2.1` is not. */
const AT_VERSION = String.raw`(?=:?\s+(?:(?!(?:for|on|to|in|with)\b)[a-z][\w-]*(?::|,(?= v?\d))?\s+){0,5}[\w-]*\d)`;

const CUE = new RegExp(
  [
    String.raw`(?<seen>fail(?:ed|s)[ _-]?(?:QA|QE|verification)|(?:verification|verify|test|QA) fail(?:ed|s)|not (?:yet )?fixed|still (?:\w+ )?(?:happen|occur|fail|exist|see|present|crash|broken|reproduc|get|hit)\w*|reproduc(?:e[ds]?|ible))`,
    String.raw`(?<verified>verif(?:y|ied)|(?:test(?:s|ed|ing)?|upgrade|install|check|QA|QE|verification) pass(?:ed|es)?|confirm(?:ed)? (?:as |the )?fix(?:ed)?|fix (?:is )?confirmed)`,
    String.raw`(?<merged>(?:merged|landed)(?: and is)? (?:in|into|to)|fix is in${AT_VERSION})`,
    String.raw`(?<tested>(?:re)?tested (?:on|with|in|using|against)|test version|checked (?:on|with))`,
    String.raw`(?<other>regress\w+|upgrad\w+ (?:from|to)|compared?|previous(?:ly)?|before|workaround|steps|(?:was|is|still) broken|works? (?:fine|well|ok|correctly|on|in|with)|fixed in|fix is in|planned for|(?:will|to|needs?) (?:be |a )?backport\w*)`,
    String.raw`(?<exception>(?:not|never|nor|except|unlike)(?: yet)?(?: (?:on|in|into|to|with|for|using|against))?(?=(?: [a-z]+)? [\w-]*\d+\.\d))`,
  ]
    .map((cue) => String.raw`\b${cue}\b`)
    .join('|'),
  'gi',
);

const NEGATED = new RegExp(
  String.raw`(?:${NOT}|\b(?:no|nobody|unable|without|failed to)\b)[^.,;:\n]*$|\bnon[- ]$`,
  'i',
);
const NOT_YET =
  /(?:\b(?:will|shall|going|please|pls|need\w*|to|once|until|if|when|whether|should|would|could|can|may|must|being|be|waiting|let)|'ll)\b[^.,;:\n]{0,25}$/i;
const STILL_WRONG =
  /^[^.\n]*?\b(?:still|exists?|reproduc\w+|fails?|failed|not fixed|not resolved|duplicate|occurs?|present|as a bug)\b/i;
const GONE = /^[^.\n]*?(?:no longer|no more|n['’]t|cannot|unable|not (?!fixed|resolved)|\bno\b)/i;

/** How far after its cue a version still belongs to it: a list of the tester's set-up. */
const REACH = 400;

function kindOf(cue: RegExpExecArray, text: string): ClaimKind | undefined {
  const [kind] = Object.entries(cue.groups ?? {}).find(([, matched]) => matched) ?? [];
  const before = text.slice(Math.max(0, cue.index - 50), cue.index).replaceAll('’', "'");
  const after = text.slice(cue.index + cue[0].length, cue.index + cue[0].length + 120);
  const isAble = /\b(?:able to|can|could)(?: still| also)? $/i.test(before);
  if (kind === 'other' || kind === 'exception' || isAsked(text, cue.index)) return undefined;
  const isNewClause = /\b(?:and|but) $/i.test(before) && /^still/i.test(cue[0]);
  if ((NEGATED.test(before) && !isNewClause) || /^: ?(?:no|never)\b/i.test(after)) return undefined;
  if (
    NOT_YET.test(before) &&
    !(kind === 'seen' && isAble) &&
    !/\b(?:mov|sett?|chang|mark)\w* (?:\w+ ){0,3}to $/i.test(before)
  )
    return undefined;
  if (
    kind === 'verified' &&
    (/^(?:[^.\n]|\.\d)*?\bstill (?!works|pass)/i.test(after) ||
      (STILL_WRONG.test(after) && !GONE.test(after)))
  )
    return undefined;
  return kind as ClaimKind;
}

/** What one comment says of versions. Each version goes with the last cue before it. */
export function claimsIn(text: string, product: ProductClues): Claim[] {
  const cues = [...text.slice(0, 20_000).matchAll(CUE)].map((cue) => ({
    cue,
    kind: kindOf(cue, text),
  }));
  const hasFailure = cues.some(({ kind }) => kind === 'seen');
  return cues.flatMap(({ cue, kind }, position) => {
    // A comment that also reports a failure does not show that a test passed.
    if (!kind || (kind === 'tested' && hasFailure)) return [];
    const next = cues
      .slice(position + 1)
      .find((later) => !(kind === 'verified' && /^(?:fixed in|works?)/i.test(later.cue[0])));
    const end = Math.min(
      next?.cue.index ?? Infinity,
      cue.index + REACH,
      kind === 'seen' ? endOfClaim(text, cue.index) : Infinity,
    );
    let versions = productVersionsIn(wholeWords(text, cue.index, end), product);
    if (versions.length === 0 && position === 0) {
      // `2.1.4: verified.`
      const sentence =
        text
          .slice(Math.max(0, cue.index - 80), cue.index)
          .split(/\n|\. /)
          .at(-1) ?? '';
      versions = productVersionsIn(sentence, product);
    }
    return versions.map((version) => ({ kind, version }));
  });
}

const NEXT_CLAUSE = String.raw`(?:\.\s|;|\s(?:but|whereas|however|although)\b)\s*[^.\n]*(?:\.\d[^.\n]*)*`;
const DENYING_CLAUSE = new RegExp(NEXT_CLAUSE + NOT, 'i');
const TURN = new RegExp(
  [
    String.raw`${NEXT_CLAUSE}(?:\b(?:gone|good|fine|works?|fixed|ok|no)\b|${NOT} (?:(?:on|in|with|for|using)\b|(?:\w+ ){0,2}(?:see|happen|occur|reproduc|hit|get|affect|present|appear|crash|fail)))`,
    String.raw`\sv?\d\S* (?:works|(?:is|was|looks|seems) (?:fine|good|ok|unaffected|not affected))\b`,
  ].join('|'),
  'i',
);

/** A sighting ends with its clause if the next one may say where the bug is gone. */
function endOfClaim(text: string, start: number): number {
  const claim = text.slice(start, start + REACH);
  // Before any version is named, a denial describes the fault: `still fails; it does not start on 2.1`.
  const denial = DENYING_CLAUSE.exec(claim)?.index ?? Infinity;
  const isContrast = /\d\.\d/.test(claim.slice(0, denial));
  return start + Math.min(TURN.exec(claim)?.index ?? Infinity, isContrast ? denial : Infinity);
}

/** Cutting inside a version would give another version. */
function wholeWords(text: string, start: number, end: number): string {
  return text.slice(start, end) + (/^\S{0,80}/.exec(text.slice(end, end + 80))?.[0] ?? '');
}
