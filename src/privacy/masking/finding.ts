export type MaskRule =
  'token' | 'password' | 'private key' | 'email' | 'login' | 'address' | 'host' | 'text';

/** A stretch of text that must not be published. */
export interface Finding {
  rule: MaskRule;
  start: number;
  end: number;
  /** Findings with the same identity get the same pseudonym. Without one, they get none. */
  identity?: string;
}

export interface Shape {
  rule: MaskRule;
  /** Needs the flags `d` and `g`. The group `value`, if there is one, is what gets masked. */
  pattern: RegExp;
  /** Has the last word, given the value and the text around it on its line. */
  accepts?: (value: string, before: string, after: string) => boolean;
  identity?: (value: string) => string;
}

const REACH = 60;

export function findShapes(text: string, shapes: Shape[]): Finding[] {
  const findings: Finding[] = [];
  for (const { rule, pattern, accepts, identity } of shapes) {
    // `matchAll` would copy the pattern for every text.
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      if (match[0] === '') pattern.lastIndex++;
      const [start = 0, end = 0] = match.indices?.groups?.value ?? match.indices?.[0] ?? [];
      const value = text.slice(start, end);
      const before =
        text
          .slice(Math.max(0, start - REACH), start)
          .split('\n')
          .at(-1) ?? '';
      const after = text.slice(end, end + REACH).split('\n')[0] ?? '';
      if (value && (accepts?.(value, before, after) ?? true))
        findings.push({ rule, start, end, identity: identity?.(value) });
    }
  }
  return findings;
}
