import type { Element, Nodes as HtmlNodes } from 'hast';
import { defaultHandlers, type Handle, type State, toMdast } from 'hast-util-to-mdast';
import type { Root } from 'mdast';
import { htmlToHast } from 'satteri';
import {
  type Block,
  checkDepth,
  checkTreeDepth,
  type Inline,
  inlineOf,
  link,
  table,
  text,
  textOf,
} from '../nodes.ts';
import { type Script, spellScript } from '../scripts.ts';
import { alignCells } from '../table-spans.ts';

const classesOf = (element: Element): string[] =>
  Array.isArray(element.properties.className) ? element.properties.className.map(String) : [];

const keepContent: Handle = (state, element) => state.all(element);

const findAll = (parent: Element, tagNames: string[]): Element[] =>
  parent.children.flatMap((child) => {
    if (child.type !== 'element') return [];
    return tagNames.includes(child.tagName) ? [child] : findAll(child, tagNames);
  });

const cellsIn = (row: Element): Element[] => findAll(row, ['td', 'th']);

/** Lays out a table's head, body or foot. No cell reaches out of it, and a span of 0 means to its end. */
function alignRowGroup(state: State, rows: Element[]): Inline[][][] {
  return alignCells(
    rows.map((row) =>
      cellsIn(row).map((cell) => ({
        content: inlineOf(state.toFlow(state.all(cell))),
        rowspan: String(cell.properties.rowSpan) === '0' ? rows.length : cell.properties.rowSpan,
        colspan: cell.properties.colSpan,
      })),
    ),
  );
}

const script: Handle = (state, element) =>
  spellScript(element.tagName as Script, state.all(element) as Inline[]);

const handlers: Record<string, Handle> = {
  // Jira draws emoticons and link arrows as images; the emoticon's own spelling is not exported.
  img: (state, element) =>
    classesOf(element).some((name) => name === 'rendericon' || name === 'emoticon')
      ? undefined
      : defaultHandlers.img(state, element),
  a(state, element) {
    const classes = classesOf(element);
    // The link to a person's profile holds their login.
    if (classes.includes('user-hover')) return state.all(element);
    const anchor = defaultHandlers.a(state, element);
    // Jira strikes out the key of a resolved issue, which would read as a retraction.
    return classes.includes('issue-link')
      ? link(anchor.url, [text(textOf(anchor).trim())])
      : anchor;
  },
  // Jira draws a linked issue with its title, even when that issue is restricted.
  span: (state, element) =>
    classesOf(element).includes('jira-issue-macro')
      ? state.all({ ...element, children: findAll(element, ['a']).slice(0, 1) })
      : state.all(element),
  // Asciidoctor lays a note or a warning out as a table.
  div(state, element) {
    if (!classesOf(element).includes('admonitionblock')) return state.toFlow(state.all(element));
    return {
      type: 'blockquote',
      children: findAll(element, ['td']).flatMap((cell) => state.toFlow(state.all(cell))),
    };
  },
  pre(state, element) {
    const language = classesOf(element)
      .find((name) => name.startsWith('code-'))
      ?.slice(5);
    const block = defaultHandlers.pre(state, element);
    return { ...block, lang: block.lang ?? language };
  },
  table(state, element) {
    const groups = findAll(element, ['thead', 'tbody', 'tfoot']).map((group) =>
      findAll(group, ['tr']),
    );
    const cells = groups.flatMap((rows) => alignRowGroup(state, rows));
    const [first] = groups.flat();
    const hasHeader = first !== undefined && cellsIn(first).every((cell) => cell.tagName === 'th');
    const captions = findAll(element, ['caption']).flatMap((each) => state.toFlow(state.all(each)));
    return [...captions, table(cells, hasHeader)];
  },
  sup: script,
  sub: script,
  // Keep the content of these elements, which someone wrote. The library would drop it.
  script: keepContent,
  style: keepContent,
  title: keepContent,
  select: keepContent,
  option: keepContent,
  wbr: () => text(''),
};

/** The parser's time grows with the square of the depth, so plain runaway nesting is refused first. */
function checkNesting(source: string): void {
  let depth = 0;
  for (const [, isClosing] of source.matchAll(
    /<(\/?)(?:div|blockquote|ul|ol|table|span|section)[\s>]/gi,
  )) {
    depth = Math.max(0, depth + (isClosing ? -1 : 1));
    checkDepth(depth);
  }
}

export function parseHtml(source: string): Block[] {
  checkNesting(source);
  const tree = htmlToHast(source, { fragment: true }) as HtmlNodes;
  checkTreeDepth(tree);
  const root = toMdast(tree, { handlers, nodeHandlers: { comment: () => undefined } }) as Root;
  return root.children as Block[];
}
