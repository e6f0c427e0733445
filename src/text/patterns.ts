/** Matches what any of the patterns matches. Their own flags are dropped. */
export const anyOf = (patterns: RegExp[], flags?: string): RegExp =>
  new RegExp(`(?:${patterns.map(({ source }) => source).join('|') || '(?!)'})`, flags);

/** The source of a pattern for any of some patterns, which white space divides. */
export const anyWord = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;
