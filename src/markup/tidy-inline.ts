import type { Delete, Emphasis, Link, Nodes, Strong } from 'mdast';
import { cleanText } from './clean.ts';
import type { MarkupContext } from './context.ts';
import { type Inline, link, text, textOf } from './nodes.ts';
import { linkBareUrls, safeUrl } from './urls.ts';

type Container = 'paragraph' | 'heading' | 'tableCell';
type Styled = Strong | Emphasis | Delete;

interface Scope {
  context: MarkupContext;
  container: Container;
  isInLink: boolean;
  isStyled: boolean;
}

export function tidyLine(nodes: Nodes[], context: MarkupContext, container: Container): Inline[] {
  return splitEdges(tidyAll(nodes, { context, container, isInLink: false, isStyled: false }))[1];
}

function tidyAll(nodes: Nodes[], scope: Scope): Inline[] {
  const joined: Inline[] = [];
  for (const node of nodes) for (const each of tidyOne(node, scope)) append(joined, each);

  const tidied: Inline[] = [];
  for (const [index, node] of joined.entries()) {
    if (node.type !== 'text') {
      tidied.push(node);
      continue;
    }
    let value = node.value.includes('\n') ? collapseLineEnds(node.value, scope) : node.value;
    if (joined[index - 1]?.type === 'break') value = value.trimStart();
    if (joined[index + 1]?.type === 'break') value = value.trimEnd();
    for (const each of scope.isInLink ? [text(value)] : linkBareUrls(value)) append(tidied, each);
  }
  return tidied;
}

function collapseLineEnds(value: string, { container }: Scope): string {
  const lineEnd = container === 'paragraph' ? '\n' : ' ';
  return value.replaceAll(/\s+/g, (space) => (space.includes('\n') ? lineEnd : space));
}

function tidyOne(node: Nodes, scope: Scope): Inline[] {
  switch (node.type) {
    case 'break':
      return [scope.container === 'heading' ? text(' ') : { type: 'break' }];
    case 'inlineCode': {
      const value = cleanText(node.value).replaceAll('\n', ' ');
      // A table has no way to write a backslash before a pipe in code.
      const isWritable =
        value.trim() && !(scope.container === 'tableCell' && value.includes('\\|'));
      return [isWritable ? { type: 'inlineCode', value } : text(value)];
    }
    case 'image':
      return tidyLink(link(node.url, [text(node.alt || imageName(node.url))]), scope);
    case 'link':
      return tidyLink(node, scope);
    case 'strong':
    case 'emphasis':
    case 'delete':
      return tidyStyled(node, scope);
    default:
      if ('children' in node) return tidyAll(node.children, scope);
      return 'value' in node ? [text(cleanText(node.value))] : [];
  }
}

const imageName = (url: string): string =>
  (url.startsWith('data:') ? '' : url.split(/[?#]/)[0]?.split('/').at(-1)) || 'image';

function tidyLink(node: Link, scope: Scope): Inline[] {
  const label = tidyAll(node.children, { ...scope, isInLink: true });
  const target = cleanText(node.url);
  if (scope.isInLink) return label;
  const isLocal = scope.context.keepsLocalLinks && /^(?:\/(?!\/)|\.\.\/|#)/.test(target);
  const url = isLocal ? target : safeUrl(target, scope.context.sourceUrl);
  const [before, shown, after] = splitEdges(label);
  if (url) return [...before, link(url, shown.length > 0 ? shown : [text(url)]), ...after];
  const addsNothing = /^(#|data:|$)/.test(target) || target.endsWith(textOf(shown) || '\0');
  return addsNothing ? label : [...label, text(shown.length > 0 ? ` (${target})` : target)];
}

/** Only the outermost style is kept: Markdown cannot always write one directly inside another. */
function tidyStyled(node: Styled, scope: Scope): Inline[] {
  const content = tidyAll(node.children, { ...scope, isStyled: true });
  if (scope.isStyled) return content;
  const [before, children, after] = splitEdges(content);
  // Parsers disagree on whether an emoji beside a marker is punctuation.
  const isWritable =
    children.length > 0 && !/^[\ud800-\udbff]|[\udc00-\udfff]$/.test(textOf(children));
  return isWritable
    ? [...before, { type: node.type, children }, ...after]
    : [...before, ...children, ...after];
}

const isStyled = (node: Inline | undefined): node is Styled =>
  node?.type === 'strong' || node?.type === 'emphasis' || node?.type === 'delete';

/** Adds a node to a line, joined with its neighbour if their markers would run together. */
function append(line: Inline[], node: Inline): void {
  const last = line.at(-1);
  if (node.type === 'text' && node.value === '') return;
  if ('value' in node && last?.type === node.type) last.value += node.value;
  else if (!isStyled(node) || !isStyled(last)) line.push(node);
  else if ((node.type === 'delete') === (last.type === 'delete'))
    for (const child of node.children) append(last.children, child);
  // Strike-through changes the meaning, so it stays and the neighbour loses its style.
  else if (last.type === 'delete') for (const child of node.children) append(line, child);
  else {
    line.pop();
    for (const each of [...last.children, node]) append(line, each);
  }
}

const isBlank = (node: Inline): boolean =>
  node.type === 'break' || (node.type === 'text' && !node.value.trim());

/** Splits a line into its leading white space, its content and its trailing white space. */
function splitEdges(nodes: Inline[]): [Inline[], Inline[], Inline[]] {
  const start = nodes.findIndex((node) => !isBlank(node));
  if (start < 0) return [nodes, [], []];
  const end = nodes.findLastIndex((node) => !isBlank(node)) + 1;
  const [before, content, after] = [
    nodes.slice(0, start),
    nodes.slice(start, end),
    nodes.slice(end),
  ];
  const [first, last] = [content[0], content.at(-1)];
  if (first?.type === 'text') {
    const trimmed = first.value.trimStart();
    before.push(text(first.value.slice(0, -trimmed.length)));
    first.value = trimmed;
  }
  if (last?.type === 'text') {
    const trimmed = last.value.trimEnd();
    after.unshift(text(last.value.slice(trimmed.length)));
    last.value = trimmed;
  }
  return [before, content, after];
}
