import type { List, Table } from 'mdast';
import type { Block, Inline } from '../../markup/nodes.ts';
import { anyOf } from '../../text/patterns.ts';

const reference = (character: string): string => `&#${character.codePointAt(0)};`;

/**
 * What can act as syntax, where it can. As a character reference it is only ever text. The rest stays
 * as it is, since a person goes on to edit it. A text's ends count as unsafe, as anything may adjoin them.
 */
const SYNTAX = anyOf(
  [
    // Macros, passthroughs, attributes and raised or lowered text.
    /[[\]+^~\\`]|\{(?=\w|$)|\$(?=\$|$)/,
    // A macro's target may hold spaces, so `image:` could reach the bracket of a later link.
    /(?<!\d):(?! |$)|(?<=:|^):|(?<=^|\p{L}):$/u,
    // Styling needs a closing mark, and one with a letter or a digit after it closes nothing.
    /[*_#](?![A-Za-z\d])/,
    // References, arrows, entities and mail addresses.
    /<(?! )|(?<=[-=]|^)>|&(?=#?\w*(?:;|$))|(?<=\S)@(?=\w)/,
    // Lists of terms, dashes, ellipses, index terms and signs such as (C).
    /(?<![A-Za-z\d)]);|(?<![ (])-(?=-)|-(?=-(?!\w))|\.(?=\.\.)|\((?=\(|(?:C|R|TM)\))/,
  ],
  'gu',
);

const escape = (value: string): string => value.replaceAll('\n', ' ').replace(SYNTAX, reference);

const escapeUrl = (url: string): string =>
  url
    .replaceAll(/[\s[\]{}<>|\\`^"$]/g, encodeURIComponent)
    .replaceAll(
      /[+*~#@]|_(?=_)|(?<!\w)_|(?<!^\w+):|(?<![a-z]);|-(?=-)|\.(?=\.\.)|\((?=\()/g,
      reference,
    );

const MARKS = { strong: '**', emphasis: '__' };

/** What ends a literal early, or is read before it is. */
const BREAKS_LITERAL = /[+`\\|[\]\n]|::|;;|\$\$|^\s|\s$/;

/** Between spaces, code takes the short form that people write. */
function code(value: string, isSetOff: boolean): string {
  const escaped = escape(value).replaceAll(/['"]/g, reference);
  if (!isSetOff || BREAKS_LITERAL.test(value)) return `\`\`${escaped}\`\``;
  return escaped === value ? `\`${value}\`` : `\`+${value}+\``;
}

function inline(node: Inline, isSetOff = false): string {
  const inner = (nodes: Inline[]): string => nodes.map((child) => inline(child)).join('');
  switch (node.type) {
    case 'inlineCode':
      return code(node.value, isSetOff);
    case 'strong':
    case 'emphasis':
      return MARKS[node.type] + inner(node.children) + MARKS[node.type];
    case 'link':
      return `link:${escapeUrl(node.url)}[${inner(node.children).replaceAll(/["=]/g, reference)}]`;
    case 'break':
      return ' +\n{empty}';
    default:
      if ('children' in node) return inner(node.children);
      return 'value' in node ? escape(node.value) : '';
  }
}

function line(nodes: Inline[]): string {
  const adjoins = (node: Inline | undefined, edge: RegExp): boolean =>
    !node || (node.type === 'text' && edge.test(node.value));
  return nodes
    .map((node, index) =>
      inline(node, adjoins(nodes[index - 1], /[ (]$/) && adjoins(nodes[index + 1], /^[ ).,;]/)),
    )
    .join('')
    .replaceAll('`&#59;', '`;');
}

/** `NOTE: `, `1. ` and `// ` mean something at the start of a line. */
function guarded(text: string): string {
  const isPlain = /^(?:[("]|`\+?|``|\*\*|__)?[\p{L}\p{N}]/u.test(text);
  return isPlain &&
    !/^(?:(?:\d+|[a-z]|[ivx]+)[.)]|NOTE:|TIP:|IMPORTANT:|WARNING:|CAUTION:)\s/i.test(text)
    ? text
    : `{empty}${text}`;
}

function listing(value: string): string {
  const longest =
    value.match(/^-{4,}(?=\s*$)/gm)?.reduce((most, dashes) => Math.max(most, dashes.length), 0) ??
    3;
  const fence = '-'.repeat(longest + 1);
  // The preprocessor acts even inside a listing, unless its directive is escaped.
  const inert = value.replaceAll(/^(?=(?:include|ifn?def|ifeval|endif)::.*\]\s*$)/gm, '\\');
  // Only a callout, such as <1>, is read inside a listing.
  const style = /<[!\d.-]+>/.test(value) ? '[subs=specialchars]\n' : '';
  return `${style}${fence}\n${inert}\n${fence}`;
}

function list({ children, ordered }: List, depth: number): string {
  const marker = (ordered ? '.' : '*').repeat(Math.min(depth + 1, 5));
  return children
    .map(({ children: [first, ...rest] }) => {
      const [opening, attached] =
        first?.type === 'paragraph'
          ? [guarded(line(first.children)), rest]
          : ['{empty}', [first ?? [], rest].flat()];
      const parts = (attached as Block[]).map(
        (child) => (child.type === 'list' ? '\n\n' : '\n+\n') + block(child, depth + 1),
      );
      return `${marker} ${opening}${parts.join('')}`;
    })
    .join('\n');
}

function table({ children }: Table): string {
  const rows = children.filter((row) => row.children.some((cell) => cell.children.length > 0));
  return [
    '|===',
    ...rows.map((row) =>
      row.children.map((cell) => `| ${line(cell.children).replaceAll('|', reference)}`).join(' '),
    ),
    '|===',
  ].join('\n');
}

function block(node: Block, depth: number): string {
  switch (node.type) {
    case 'heading':
      return depth === 0
        ? `${'='.repeat(node.depth)} ${line(node.children)}`
        : `**${line(node.children)}**`;
    case 'paragraph':
      return guarded(line(node.children));
    case 'code':
      return listing(node.value);
    case 'list':
      return list(node, depth);
    case 'table':
      return table(node);
    case 'blockquote':
      return node.children
        .map((child) => block(child as Block, depth + 1))
        .join(depth > 0 ? '\n+\n' : '\n\n');
    default:
      return "'''";
  }
}

export function toAsciidoc(blocks: Block[]): string {
  return `${blocks.map((node) => block(node, 0)).join('\n\n')}\n`;
}
