import type { Element, ElementContent } from 'hast';
import { toHtml } from 'hast-util-to-html';
import type { Link, ListItem, Table } from 'mdast';
import type { MdxJsxFlowElement } from 'mdast-util-mdx-jsx';
import { defaultHandlers, type Handlers, type State, toHast } from 'mdast-util-to-hast';
import { attributeOf, isComponent } from '../components.ts';
import type { Block } from '../nodes.ts';
import { OUTSIDE_LINK } from '../../addresses/paths.ts';
import { forEachElement, labelCheckbox } from './elements.ts';
import { highlight } from './highlight.ts';

/** Where a link leads on this site, or `undefined` to show its text alone. */
export type LinkResolver = (url: string) => string | undefined;

const element = (
  tagName: string,
  properties: Element['properties'],
  children: ElementContent[],
): Element => ({
  type: 'element',
  tagName,
  properties,
  children,
});

/** JavaScript that someone edited into a page is shown as text, never run. */
const asText = (_state: State, { value }: { value: string }): ElementContent => ({
  type: 'text',
  value,
});

const handlers: Handlers = {
  code: (_state, { value, lang }: { value: string; lang?: string }) =>
    element('pre', { tabIndex: 0 }, [element('code', {}, highlight(value, lang))]),
  listItem(state, node: ListItem, parent) {
    const item = defaultHandlers.listItem(state, node, parent);
    if (typeof node.checked === 'boolean') forEachElement(item, labelCheckbox);
    return item;
  },
  table(state, node: Table) {
    const table = defaultHandlers.table(state, node);
    const hasHeader = node.children[0]?.children.some((cell) => cell.children.length > 0);
    const children = table.children.filter(
      (part) => hasHeader || !('tagName' in part) || part.tagName !== 'thead',
    );
    return element('div', { className: ['scroll'], tabIndex: 0 }, [{ ...table, children }]);
  },
  mdxJsxFlowElement(state, node: MdxJsxFlowElement) {
    const summary = element('summary', {}, [
      { type: 'text', value: attributeOf(node, 'summary') ?? '' },
    ]);
    return isComponent(node, 'Fold')
      ? element('details', { className: ['fold'] }, [summary, ...state.all(node)])
      : state.all(node);
  },
  mdxJsxTextElement: (state, node) => state.all(node),
  image: (state, { alt }: { alt?: string }) => asText(state, { value: alt ?? '' }),
  imageReference: (state, { alt }: { alt?: string }) => asText(state, { value: alt ?? '' }),
  linkReference: (state, node) => state.all(node),
  html: asText,
  mdxjsEsm: asText,
  mdxFlowExpression: asText,
  mdxTextExpression: asText,
};

export function htmlOf(blocks: Block[], resolve: LinkResolver): string {
  if (blocks.length === 0) return '';
  const link = (state: State, node: Link): ElementContent | ElementContent[] => {
    const href = resolve(node.url);
    if (href === undefined) return state.all(node);
    return element(
      'a',
      { href, rel: /^[/#]/.test(href) ? undefined : [OUTSIDE_LINK] },
      state.all(node),
    );
  };
  // Passing the blocks through a handler skips the library's slow search for link definitions.
  const root = (state: State): ElementContent[] =>
    state.wrap(state.all({ type: 'root', children: blocks }));
  const tree = toHast({ type: 'root', children: [] }, { handlers: { ...handlers, link, root } });
  return toHtml(tree, { characterReferences: { useNamedReferences: true } });
}
