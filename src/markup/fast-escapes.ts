import { defaultHandlers, type Handle, type Unsafe } from 'mdast-util-to-markdown';

/** Text without a line end or white space at its edges needs none of the rules for white space. */
const HAS_EDGE_SPACE = /^[ \t]|[ \t]$|[\r\n]/;
const PUNCTUATION = /[!-/:-@[-`{-~]|(?<=^|\n)[ie](?=[mx]port)/g;

const narrowed = new Map<string, Unsafe[]>();

function rulesFor(value: string, all: Unsafe[]): Unsafe[] {
  const characters =
    [...new Set(value.match(PUNCTUATION))].toSorted().join('') +
    (HAS_EDGE_SPACE.test(value) ? ' \t\r\n' : '');
  let rules = narrowed.get(characters);
  if (!rules)
    narrowed.set(
      characters,
      (rules = all.filter(({ character }) => characters.includes(character))),
    );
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
