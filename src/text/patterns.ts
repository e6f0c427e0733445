/** Matches what any of the patterns matches. Their own flags are dropped. */
export const anyOf = (patterns: RegExp[], flags?: string): RegExp =>
  new RegExp(`(?:${patterns.map(({ source }) => source).join('|') || '(?!)'})`, flags);
