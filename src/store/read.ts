import { load, YAMLException } from 'js-yaml';
import type { Nodes } from 'mdast';
import type { MdxJsxFlowElement } from 'mdast-util-mdx-jsx';
import { mdxToMdast } from 'satteri';
import { validateStored } from '../schema/parse.ts';
import { attributeOf, isComponent } from '../markup/components.ts';
import { isGuessedLink } from '../markup/markdown.ts';
import type { Block } from '../markup/nodes.ts';
import { transform } from '../markup/transform.ts';
import { InputError } from '../problems/diagnostic.ts';
import type { Body, Post } from '../bug/draft.ts';
import type { Header, Page } from '../bug/page.ts';
import { frontmatterSchema, headerOf } from './schema.ts';

export interface StoredPage {
  text: string;
  /** The path to show in messages. */
  file: string;
}

const HINT = 'Import the bug again, or restore the page from version control.';

export function splitFrontmatter(source: string): { yaml: string; content: string } | undefined {
  const match = /^\s*---[ \t]*\n([^]*?\n)?---[ \t]*(?:\n|$)/.exec(source);
  return match ? { yaml: match[1] ?? '', content: source.slice(match[0].length) } : undefined;
}

/** The start of a page, which is all that `readHeader` needs. */
export function frontmatterOf(source: string): string {
  return source.slice(0, source.length - (splitFrontmatter(source)?.content.length ?? 0));
}

export function readHeader({ text, file }: StoredPage): Header {
  let data: unknown;
  try {
    data = load(splitFrontmatter(text)?.yaml ?? '');
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = error.mark && `line ${error.mark.line + 2}`;
    throw new InputError({
      file,
      place,
      message: `has no valid frontmatter: ${error.reason}`,
      hint: HINT,
    });
  }
  return headerOf(validateStored(data, frontmatterSchema, file));
}

/** Parses generated MDX to a tree. Nothing in it is ever evaluated. */
function parseMdx(content: string, file: string): Block[] {
  try {
    const features = { frontmatter: false, gfm: { footnotes: false } };
    return transform(
      mdxToMdast(content, { features, position: false }).children,
      asWritten,
    ) as Block[];
  } catch (error) {
    throw new InputError({
      file,
      message: `is not valid MDX: ${(error as Error).message}`,
      hint: HINT,
    });
  }
}

function asWritten(node: Nodes): Nodes[] | undefined {
  if (node.type === 'mdxJsxTextElement' && node.name === 'br') return [{ type: 'break' }];
  return isGuessedLink(node) && 'children' in node ? node.children : undefined;
}

export function readBody({ text, file }: StoredPage, record: Page['record']): Body {
  const body: Body = {
    report: [],
    attachments: [],
    discussion: { posts: [], isWhole: !record.comments },
  };
  for (const block of parseMdx(splitFrontmatter(text)?.content ?? '', file)) {
    if (isComponent(block, 'Comment')) body.discussion.posts.push(postOf(block));
    else if (isComponent(block, 'Attachments')) body.attachments = block.children as Block[];
    else body.report.push(block);
  }
  return body;
}

export function readPage(page: StoredPage): Page {
  const header = readHeader(page);
  return { ...header, body: readBody(page, header.record) };
}

function postOf(element: MdxJsxFlowElement): Post {
  return {
    number: Number(attributeOf(element, 'number')),
    key: attributeOf(element, 'trackerId'),
    author: attributeOf(element, 'author'),
    created: attributeOf(element, 'created'),
    isNotice: attributeOf(element, 'kind') === 'notice',
    isMaintainer: attributeOf(element, 'authorRole') === 'maintainer',
    blocks: element.children as Block[],
  };
}

export const readHeaderTask = { module: import.meta.url, run: readHeader };
