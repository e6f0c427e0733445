/** A pattern for `not` in its spellings. A contraction's `n't` has no word boundary before it. */
export const NOT = String.raw`(?:\b(?:not|never|neither|nor|cannot|(?:ca|wo|do|does|did|is|are|was|were|has|have|could|would)nt)|n['’]t)\b`;

/** A full stop inside a version ends no sentence. */
const UP_TO_QUESTION_MARK = /^(?:[^.!\n]|\.\w)*?(?=\?(?!\w))/;

const OPENS_AS_QUESTION =
  /(?:^|[.!?,;:]\s|\n)\s*(?:can|could|would|will|should|is|are|was|were|has|have|do|does|did|why|when|how)(?:n['’]t)? (?:[^.!?\n]|\.\w)*$/i;

/** A list of versions goes on after a comma, and so do a choice and a doubt. */
const NEW_CLAUSE = /(?:[,;]| [-–—]) (?!v?\d|(?:or|right|correct)\b)/i;

/** Whether the words at a position are part of a question, and not just followed by one. */
export function isAsked(text: string, position: number): boolean {
  const rest = UP_TO_QUESTION_MARK.exec(text.slice(position, position + 160))?.[0];
  if (rest === undefined) return false;
  const before = text.slice(Math.max(0, position - 80), position);
  return !NEW_CLAUSE.test(rest) || OPENS_AS_QUESTION.test(before);
}

/** As `matchAll`, which is slow on many short texts because it copies its pattern for each. */
export function allMatches(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

/** Matches any of some patterns as whole words, in any case. */
export function anyOf(...patterns: string[]): RegExp {
  return new RegExp(
    String.raw`(?:^|\b|(?=n['’]t))(?:${patterns.join('|')})(?:(?<!\w)|(?!\w))`,
    'i',
  );
}

/** A whole sentence that asks, with its question mark or without. */
export const QUESTION =
  /\?\W*$|^(?:is there|(?:can|could|would|do|did|have) (?:you|we|anyone|someone))\b|\bI(?:'m| am| was)? wonder/i;
