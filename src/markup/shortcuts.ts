import type { Heading, Paragraph } from 'mdast';
import { defaultHandlers, type Handle, type Tracker, type Unsafe } from 'mdast-util-to-markdown';
import { plainProse } from './plain-prose.ts';

/** Text without a line end or white space at its edges needs none of the rules for white space. */
const HAS_EDGE_SPACE = /^[ \t]|[ \t]$|[\r\n]/;
const HAS_MODULE_WORD = /^(?:im|ex)port/m;

/** There are 32, so a set of them is one number. */
const PUNCTUATION = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
const BITS = new Int32Array(128);
for (const [place, character] of [...PUNCTUATION].entries())
  BITS[character.charCodeAt(0)] = 1 << place;

const narrowed = new Map<number, Unsafe[]>();

/** The serialiser tries over a hundred rules on each text. These are the ones whose character it has. */
function rulesFor(value: string, all: Unsafe[]): Unsafe[] {
  if (HAS_MODULE_WORD.test(value)) return all;
  let present = 0;
  for (let index = 0; index < value.length; index++) present |= BITS[value.charCodeAt(index)] ?? 0;
  const hasSpace = HAS_EDGE_SPACE.test(value);
  const key = present * 2 + Number(hasSpace);
  let rules = narrowed.get(key);
  if (!rules) {
    rules = all.filter(({ character }) =>
      /\s/.test(character) ? hasSpace : present & (BITS[character.charCodeAt(0)] ?? 0),
    );
    narrowed.set(key, rules);
  }
  return rules;
}

/** Lines are never wrapped, so nothing depends on the column. */
const UNTRACKED: Tracker = {
  current: () => ({ now: { line: 1, column: 1 }, lineShift: 0 }),
  move: (value) => value ?? '',
  shift: () => {},
};

/** Writes a tree as the serialiser would, without the work that changes nothing. */
export const rootWithShortcuts: Handle = (node, parent, state, info) => {
  const { unsafe, safe, handlers } = state;
  const { paragraph, heading } = handlers;
  state.createTracker = () => UNTRACKED;
  handlers.paragraph = (block: Paragraph, owner, ...rest) => {
    const isTask = owner?.type === 'listItem' && typeof owner.checked === 'boolean';
    return (!isTask && plainProse(block)) || paragraph(block, owner, ...rest);
  };
  handlers.heading = (block: Heading, ...rest) => {
    const title = plainProse(block);
    return title ? `${'#'.repeat(block.depth)} ${title}` : heading(block, ...rest);
  };
  state.safe = (value, config) => {
    const isProse = state.stack.includes('phrasing') && !state.stack.includes('destinationLiteral');
    state.unsafe = isProse ? rulesFor(value ?? '', unsafe) : unsafe;
    const escaped = safe.call(state, value, config);
    state.unsafe = unsafe;
    return escaped;
  };
  return defaultHandlers.root(node, parent, state, info);
};
