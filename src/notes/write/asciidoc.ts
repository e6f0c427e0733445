import type { List, Table } from 'mdast';
import type { Block, Inline } from '../../markup/nodes.ts';

const reference = (character: string): string => `&#${character.codePointAt(0)};`;

/**
 * Every macro, include and passthrough needs a bracket, a brace, a plus or a dollar sign, and the
 * rest of these start styling or lists. As character references they are only ever text.
 */
const SYNTAX =
  /[[\]{+$*_`#~^<>&\\|=@]|:(?! )|(?<![a-z]);|-(?=-)|\.(?=\.\.)|\((?=\(|(?:C|R|TM)\))|(?<=\w)'(?=\w)/g;

const escape = (value: string): string => value.replaceAll('\n', ' ').replace(SYNTAX, reference);

const escapeUrl = (url: string): string =>
  url
    .replaceAll(/[\s[\]{}<>|\\`^"$]/g, encodeURIComponent)
    .replaceAll(
      /[+*~#]|_(?=_)|(?<!\w)_|(?<!^\w+):|(?<![a-z]);|-(?=-)|\.(?=\.\.)|\((?=\()/g,
      reference,
    );

const MARKS = { strong: '**', emphasis: '__' };

function inline(node: Inline): string {
  switch (node.type) {
    case 'inlineCode':
      return `\`\`${escape(node.value)}\`\``;
    case 'strong':
    case 'emphasis':
      return MARKS[node.type] + line(node.children) + MARKS[node.type];
    case 'link':
      return `link:${escapeUrl(node.url)}[${line(node.children).replaceAll('"', reference)}]`;
    case 'break':
      return ' +\n{empty}';
    default:
      if ('children' in node) return line(node.children);
      return 'value' in node ? escape(node.value) : '';
  }
}

const line = (nodes: Inline[]): string => nodes.map(inline).join('');

/** `NOTE: `, `1. ` and `// ` mean something at the start of a line. */
const guarded = (text: string): string => (/^\p{L}{2,}[ ,]/u.test(text) ? text : `{empty}${text}`);

function listing(value: string): string {
  const longest =
    value.match(/^-{4,}(?=\s*$)/gm)?.reduce((most, dashes) => Math.max(most, dashes.length), 0) ??
    3;
  const fence = '-'.repeat(longest + 1);
  // The preprocessor acts even inside a listing, unless its directive is escaped.
  const inert = value.replaceAll(/^(?=(?:include|ifn?def|ifeval|endif)::.*\]\s*$)/gm, '\\');
  return `[subs=specialchars]\n${fence}\n${inert}\n${fence}`;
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
    ...rows.map((row) => row.children.map((cell) => `| ${line(cell.children)}`).join(' ')),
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
