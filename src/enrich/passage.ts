import type { Evidence } from '../bug/bug.ts';
import type { Block } from '../markup/nodes.ts';

/** What one person or program wrote, without the text that it quotes or copies. */
export interface Passage {
  /** The description is 0. */
  comment: number;
  blocks: Block[];
  text: string;
  isNotice: boolean;
  /** The day on which a comment was written. */
  date?: string;
  author?: string;
  isMaintainer?: boolean;
  isReporter?: boolean;
}

/** A fact read from prose. */
export interface ProseFact extends Evidence {
  value: string;
}

/** The comment brings the fix, or checks it. */
export const ABOUT_FIX =
  /\b(?:been|was|PR) merged\b|^(?:merged|fixed|verified)\b|\bfixed (?:in|by)\b|\b(?:PR|pull request)\b\W+http|^\S+\/pull\/\d+|has been submitted as an update/im;

const OTHER_PROBLEM =
  /(?<!\bin an? )\b(?:different|another|separate|unrelated) (?:issue|problem|error|bug)\b/i;

/** The comment turns to something other than the bug. */
export const isAboutOtherProblem = ({ passage }: { passage: Passage }): boolean =>
  passage.comment > 0 && OTHER_PROBLEM.test(passage.text.slice(0, 200));

/** The report, and the comments from before there was a fix. */
export function beforeFix(passages: Passage[]): Passage[] {
  const fix = passages.findIndex(({ comment, text }) => comment > 0 && ABOUT_FIX.test(text));
  return fix < 0 ? passages : passages.slice(0, fix);
}
