/** A pattern for `not` in its spellings. A contraction's `n't` has no word boundary before it. */
export const NOT = String.raw`(?:\b(?:not|never|neither|nor|cannot|(?:ca|wo|do|does|did|is|are|was|were|has|have|could|would)nt)|n['’]t)\b`;

/** A full stop inside a version ends no sentence, and a clause that opens a question of its own does. */
const REST_OF_QUESTION =
  /^(?:(?![,;] (?:so|can|could|would|will|should|is|are|do|does|did|any|what|why|how|who)\b)[^.!\n]|\.\w)*?\?(?!\w)/i;

/** Whether the words at a position are part of a question. */
export function isAsked(text: string, position: number): boolean {
  return REST_OF_QUESTION.test(text.slice(position, position + 160));
}
