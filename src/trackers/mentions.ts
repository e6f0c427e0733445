import type { Reference } from '../bug/reference.ts';
import { anyOf } from '../text/patterns.ts';
import { TRACKERS } from './table.ts';
import type { MentionContext } from './tracker.ts';

export interface Mention {
  target: Reference;
  start: number;
  end: number;
}

const SYNTAXES = TRACKERS.flatMap(({ mention }) =>
  mention ? { ...mention, sticky: new RegExp(mention.pattern, 'y') } : [],
);
const CLUE = anyOf(SYNTAXES.map(({ clue }) => clue));
const MENTION = anyOf(
  SYNTAXES.map(({ pattern }) => pattern),
  'g',
);

/** Asks the first tracker whose pattern matches at `start`. */
function resolveAt(text: string, start: number, context: MentionContext): Reference | undefined {
  for (const { sticky, resolve } of SYNTAXES) {
    sticky.lastIndex = start;
    const match = sticky.exec(text);
    if (match) return resolve(match, context);
  }
  return undefined;
}

export function mentionsIn(text: string, context: MentionContext): Mention[] {
  if (!CLUE.test(text)) return [];
  return [...text.matchAll(MENTION)].flatMap(({ 0: written, index: start }) => {
    const target = resolveAt(text, start, context);
    return target ? { target, start, end: start + written.length } : [];
  });
}
