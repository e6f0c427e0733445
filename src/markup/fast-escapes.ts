import { defaultHandlers, type Handle, type Unsafe } from 'mdast-util-to-markdown';

/** Text without a line end or white space at its edges needs none of the rules for white space. */
const HAS_EDGE_SPACE = /^[ \t]|[ \t]$|[\r\n]/;
const HAS_MODULE_WORD = /^(?:im|ex)port/m;

/** There are 32, so a set of them is one number. */
const PUNCTUATION = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
const BITS = new Int32Array(128);
for (const [place, character] of [...PUNCTUATION].entries())
  BITS[character.charCodeAt(0)] = 1 << place;

const narrowed = new Map<number, Unsafe[]>();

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

/**
 * The serialiser tries over a hundred rules on every piece of text, which was a third of an import.
 * This gives it only those whose character the text has. The output is the same.
 */
export const rootWithFastEscapes: Handle = (node, parent, state, info) => {
  const { unsafe, safe } = state;
  state.safe = (value, config) => {
    const isProse = state.stack.includes('phrasing') && !state.stack.includes('destinationLiteral');
    state.unsafe = isProse ? rulesFor(value ?? '', unsafe) : unsafe;
    const escaped = safe.call(state, value, config);
    state.unsafe = unsafe;
    return escaped;
  };
  return defaultHandlers.root(node, parent, state, info);
};
