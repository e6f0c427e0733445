import type { Span } from '../splice.ts';

export type MaskRule =
  'token' | 'password' | 'private key' | 'email' | 'login' | 'address' | 'host' | 'text';

/** A stretch of text that must not be published. */
export interface Finding extends Span {
  rule: MaskRule;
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
      const nearby = text.slice(Math.max(0, start - REACH), start);
      const before = nearby.slice(nearby.lastIndexOf('\n') + 1);
      const [after = ''] = text.slice(end, end + REACH).split('\n', 1);
      if (value && (accepts?.(value, before, after) ?? true))
        findings.push({ rule, start, end, identity: identity?.(value) });
    }
  }
  return findings;
}

/** The same for shapes that fit on a line. Most lines lack the hint, which needs the flag `g`, and are spared the patterns. */
export function findShapesOnLines(text: string, hint: RegExp, shapes: Shape[]): Finding[] {
  const findings: Finding[] = [];
  hint.lastIndex = 0;
  for (let match; (match = hint.exec(text));) {
    const offset = text.lastIndexOf('\n', match.index) + 1;
    const lineEnd = text.indexOf('\n', match.index);
    hint.lastIndex = lineEnd < 0 ? text.length : lineEnd + 1;
    for (const finding of findShapes(text.slice(offset, lineEnd < 0 ? undefined : lineEnd), shapes))
      findings.push({ ...finding, start: offset + finding.start, end: offset + finding.end });
  }
  return findings;
}
