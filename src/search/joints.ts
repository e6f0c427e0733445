/** Cleaning removes this control character from every text, so it can only be ours. */
const JOINT = '\x7f';

const INNER_PUNCTUATION = /[a-z\d][!-/:-@[-`{-~]+(?=[a-z\d])/gi;

const CUT_START = new RegExp(String.raw`(?:\S+${JOINT} )+$`);

/**
 * Pagefind indexes `a.b.c` as its parts and also as `abc`, which no query asks for and which makes
 * a quarter of its index. This sets the parts apart in a way that can be undone.
 */
export const withJoints = (text: string): string => text.replace(INNER_PUNCTUATION, `$&${JOINT} `);

/** A joint that nothing follows is where an excerpt cut a name short. */
export const withoutJoints = (text: string): string =>
  text.replaceAll(`${JOINT} `, '').replaceAll(`${JOINT}</mark> `, '</mark>').replaceAll(JOINT, '…');

/** The start of a name, such as the `3.` of `3.1`, if an excerpt of `content` begins in its middle. */
export function startCutFrom(excerpt: string, content: string): string {
  const start = Math.max(0, content.indexOf(excerpt));
  return CUT_START.exec(content.slice(Math.max(0, start - 100), start))?.[0] ?? '';
}
