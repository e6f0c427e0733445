import type { Definition, Nodes, Root } from 'mdast';
import { markdownToMdast } from 'satteri';
import { MAX_NESTING } from '../problems/limits.ts';
import { parseHtml } from './html/read.ts';
import {
  asLines,
  type Block,
  checkDepth,
  checkTreeDepth,
  type Inline,
  link,
  paragraph,
  text,
} from './nodes.ts';
import { type Script, spellScript } from './scripts.ts';
import { forEachNode } from './transform.ts';
import { safeUrl } from './urls.ts';

/** Tags that GitHub renders. Anything else in angle brackets, such as `<none>`, is someone's text. */
const KNOWN_TAG =
  /^<\/?(?:a|b|blockquote|br|code|dd|del|details|div|dl|dt|em|h[1-6]|hr|i|img|ins|kbd|li|ol|p|picture|pre|s|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|tt|ul|video)(?:\s[^>]*)?\/?>/i;

const RUNAWAY_NESTING = new RegExp(String.raw`^(?: ?(?:>|[-*+] |\d\. )){${MAX_NESTING}}`, 'm');

const HOLDS_BLOCKS = new Set(['root', 'blockquote', 'listItem', 'footnoteDefinition']);

export const holdsBlocks = ({ type }: Nodes): boolean => HOLDS_BLOCKS.has(type);

interface Options {
  /** GitHub shows each line end of an issue as a break; in a document it is only a space. */
  keepsLineEnds: boolean;
}

export function parseMarkdown(source: string, options: Options): Block[] {
  return convertMarkdown(readMarkdown(source, { position: false }), source, options);
}

export function readMarkdown(source: string, { position }: { position: boolean }): Root {
  if (RUNAWAY_NESTING.test(source)) checkDepth(Infinity);
  const features = { frontmatter: false, gfm: { footnotes: false } };
  const root: Root = markdownToMdast(source, { features, position });
  checkTreeDepth(root);
  return root;
}

/** Converts HTML and reference-style links, which a stored page cannot hold. */
export function convertMarkdown(root: Root, source: string, { keepsLineEnds }: Options): Block[] {
  const definitions = new Map<string, Definition>();
  forEachNode(root.children, (node) => {
    if (node.type === 'definition') definitions.set(node.identifier, node);
  });

  const tags = new Set(source.toLowerCase().match(/<\/?[a-z\d]+/g));
  const isPaired = (name: string): boolean =>
    /^(?:br|hr|img)$/.test(name) || (tags.has(`<${name}`) && tags.has(`</${name}`));

  const convert = (node: Nodes, parent: Nodes): Nodes[] => {
    if (node.type === 'html') return convertHtml(node.value, holdsBlocks(parent), isPaired);
    // A line of a log, such as `[error]: ECONNREFUSED`, can look like a link's definition.
    if (node.type === 'definition')
      return safeUrl(node.url)
        ? []
        : [paragraph([text(`[${node.label}]: ${node.url} ${node.title ?? ''}`)])];
    if (node.type === 'text' && keepsLineEnds) return asLines(node.value);
    const url = 'identifier' in node ? (definitions.get(node.identifier)?.url ?? '') : '';
    if (node.type === 'imageReference') return [{ type: 'image', url, alt: node.alt }];
    if (!('children' in node)) return [node];
    const children = (holdsBlocks(node) ? node.children : spellScriptTags(node.children)).flatMap(
      (child) => convert(child, node),
    ) as never[];
    if (isGuessedLink(node)) return children;
    return [node.type === 'linkReference' ? link(url, children) : { ...node, children }];
  };
  return root.children.flatMap((node) => convert(node, root)) as Block[];
}

/** In a line of Markdown, `<sup>` and `</sup>` are two nodes with the content between them. */
function spellScriptTags(nodes: Nodes[]): Nodes[] {
  const spelled: Nodes[] = [];
  let opener: number | undefined;
  for (const node of nodes) {
    const tag = node.type === 'html' ? /^<(\/?)(su[bp])>$/.exec(node.value.toLowerCase()) : null;
    if (tag?.[1] && opener !== undefined) {
      const content = spelled.splice(opener).slice(1) as Inline[];
      for (const each of spellScript(tag[2] as Script, content)) spelled.push(each);
      opener = undefined;
      continue;
    }
    if (tag && !tag[1]) opener = spelled.length;
    spelled.push(node);
  }
  return spelled;
}

/** GFM takes any text that starts with `www.` or holds an `@` for an address, even in a stack trace. */
export function isGuessedLink(node: Nodes): boolean {
  const [label] = node.type === 'link' ? node.children : [];
  if (node.type !== 'link' || label?.type !== 'text') return false;
  return node.url === `http://${label.value}` || node.url === `mailto:${label.value}`;
}

function convertHtml(
  source: string,
  isBlock: boolean,
  isPaired: (tag: string) => boolean,
): Nodes[] {
  // Comments are a template's hints to the reporter, and GitHub does not show them.
  const html = source
    .replaceAll(/<!--[^]*?(-->|$)/g, (comment, end) => (end ? '' : comment))
    .trim();
  if (!KNOWN_TAG.test(html) || !isPaired(/\w+/.exec(html.toLowerCase())?.[0] ?? '')) {
    return isBlock ? [paragraph(asLines(html))] : [text(html)];
  }
  if (isBlock) return parseHtml(html);
  if (/^<br/i.test(html)) return [{ type: 'break' }];
  const address = /\s(?:href|src)=["']([^"']+)/i.exec(html)?.[1];
  if (!address) return [];
  const alt = /\salt=["']([^"']+)/i.exec(html)?.[1];
  return /^<a/i.test(html)
    ? [link(address, []), text(' ')]
    : [{ type: 'image', url: address, alt }];
}
