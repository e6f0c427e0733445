import type { Nodes } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { type Child, h, type Properties } from 'hastscript';
import { evaluate, markdownToHast } from 'satteri';
import { slugOf } from '../model/name.ts';

export interface Guide {
  slug: string;
  title: string;
  description?: string;
  html: string;
}

const Fragment = Symbol('Fragment');

/** Enough of a JSX runtime to turn MDX into a tree. */
function jsx(type: unknown, props: unknown): Nodes {
  if (typeof type === 'function') return type(props);
  const { children, ...properties } = (props ?? {}) as Record<string, unknown>;
  const content = [children].flat(Infinity).filter((child) => typeof child !== 'boolean') as Child;
  return type === Fragment ? h(null, content) : h(String(type), properties as Properties, content);
}

/** A guide is the maintainer's own code, so its MDX runs. No text of a bug ever comes this way. */
async function treeOfMdx(source: string): Promise<Nodes> {
  const { default: content } = await evaluate(source, {
    Fragment,
    jsx,
    jsxs: jsx,
    features: { frontmatter: false },
  });
  return jsx(content, {});
}

const textIn = (node: Nodes): string =>
  node.type === 'text' ? node.value : 'children' in node ? node.children.map(textIn).join('') : '';

/** Puts links to the site under its base, and gives headings their anchors. */
function fitToSite(node: Nodes, base: string): void {
  if (node.type === 'element') {
    const { properties, tagName } = node;
    for (const name of ['href', 'src']) {
      const url = properties[name];
      if (typeof url === 'string' && /^\/(?!\/)/.test(url)) properties[name] = base + url.slice(1);
    }
    if (/^h[2-4]$/.test(tagName)) properties.id ??= slugOf(textIn(node));
    if (tagName === 'pre') properties.tabIndex = 0;
  }
  if ('children' in node) for (const child of node.children) fitToSite(child, base);
}

export async function guideHtml(source: string, isMdx: boolean, base: string): Promise<string> {
  const tree = isMdx
    ? await treeOfMdx(source)
    : (markdownToHast(source, { features: { frontmatter: false, rawHtml: true } }) as Nodes);
  fitToSite(tree, base);
  return toHtml(tree);
}
