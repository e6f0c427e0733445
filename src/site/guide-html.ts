import Slugger from 'github-slugger';
import type { Element, Nodes } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { toHtml } from 'hast-util-to-html';
import * as runtime from 'preact/jsx-runtime';
import { renderToString } from 'preact-render-to-string';
import { evaluate, type EvaluateOptions, markdownToHast } from 'satteri';
import { forEachElement, labelCheckbox } from '../markup/html/elements.ts';
import { highlight } from '../markup/html/highlight.ts';

export interface Guide {
  slug: string;
  title: string;
  description?: string;
  html: string;
  /** The files beside it that it links to or shows, by their paths in the site. */
  files: Map<string, string>;
}

/** A guide is the maintainer's own code, so its MDX runs. No text of a bug ever comes this way. */
async function treeOfMdx(source: string): Promise<Nodes> {
  const page = await evaluate(source, {
    ...runtime,
    features: { frontmatter: false },
  } as EvaluateOptions);
  return fromHtml(renderToString(runtime.jsx(page.default as () => null, {})), { fragment: true });
}

const textIn = (node: Nodes): string =>
  node.type === 'text' ? node.value : 'children' in node ? node.children.map(textIn).join('') : '';

/** Gives the address on the site of a link as the guide has it. */
type AddressOf = (url: string) => string;

/** Gives a guide's elements what those of a bug's text have. */
function fitToSite(element: Element, addressOf: AddressOf, slugger: Slugger): void {
  const { properties, tagName } = element;
  for (const name of ['href', 'src']) {
    const url = properties[name];
    if (typeof url === 'string') properties[name] = addressOf(url);
  }
  if (/^h[1-6]$/.test(tagName)) properties.id ??= slugger.slug(textIn(element));
  if (tagName === 'pre') properties.tabIndex = 0;
  const language = /\blanguage-([\w+#-]+)/.exec(String(properties.className))?.[1];
  if (tagName === 'code' && language)
    element.children = highlight(textIn(element), language.toLowerCase());
  labelCheckbox(element);
}

export async function guideHtml(
  source: string,
  isMdx: boolean,
  addressOf: AddressOf,
): Promise<string> {
  const tree = isMdx
    ? await treeOfMdx(source)
    : (markdownToHast(source, { features: { frontmatter: false, rawHtml: true } }) as Nodes);
  const slugger = new Slugger();
  forEachElement(tree, (element) => fitToSite(element, addressOf, slugger));
  return toHtml(tree);
}
