import { compile, createProcessor } from '@mdx-js/mdx';
import * as fc from 'fast-check';
import remarkFrontmatter from 'remark-frontmatter';
import remarkGfm from 'remark-gfm';
import { describe, expect, test } from 'vitest';
import { cleanLine } from '../markup/clean.ts';
import { textOf } from '../markup/nodes.ts';
import { parseMarkup } from '../markup/parse.ts';
import { forEachNode } from '../markup/transform.ts';
import { hostileText, hostileTextWith } from '../testing/arbitraries.ts';
import { TestSite } from '../testing/site.ts';
import { isEdited } from './checksum.ts';
import { readPage } from './read.ts';
import { writePage } from './write.ts';

const read = (page) => readPage({ text: page, file: 'page' });

const remarkPlugins = [remarkFrontmatter, remarkGfm];
const stockParser = createProcessor({ remarkPlugins });
const squeeze = (text) => text.replaceAll(/\s+/g, '');

function pageWith(blocks, title = 'A title') {
  return writePage({
    bug: { id: 'bz-1', title, state: 'open' },
    record: { tracker: 'bugzilla', key: '1' },
    body: {
      report: blocks,
      attachments: [],
      discussion: { isWhole: true, posts: [{ number: 1, author: title, blocks }] },
    },
  }).text;
}

function expectToSurvive(blocks) {
  const page = pageWith(blocks);
  const { report, discussion } = read(page).body;
  expect(textOf(report)).toBe(textOf(blocks));
  expect(textOf(discussion.posts[0].blocks)).toBe(textOf(blocks));

  const stock = stockParser.parse(page).children.slice(1);
  expect(squeeze(textOf(stock))).toBe(squeeze(textOf(blocks)).repeat(2));
  forEachNode(stock, (node) => {
    expect(node.type).not.toMatch(/Expression|Esm|html|image/);
    expect(node.name ?? 'br').toMatch(/^(Comment|br)$/);
    expect(node.url ?? 'https:').toMatch(/^(https?|ftp|mailto):/i);
  });
}

describe('tracker text stays text', () => {
  test.for([
    ['plain', []],
    ['flattened', ['Actual results:', '# ls ']],
    [
      'wiki',
      ['{code}', '{quote}', '{{', '}}', '||', 'h2. ', '* ', '# ', '[a|', ' -x- ', ' *b* ', ' _i_ '],
    ],
    ['mozilla', ['| a | b |\n|-|-|\n', '**b** ', '__i__', '[a][a]', '### ']],
    ['markdown', ['| a | b |\n|-|-|\n', '<details>', '![i](', '- [ ] ']],
    [
      'html',
      [
        '<b>',
        '</b>',
        '<i>',
        '<del>',
        '<code>',
        '<pre>',
        '<li>',
        '<td>',
        '<table>',
        '<a href="javascript:x">',
        '<a href="https://example.com/(">',
      ],
    ],
  ])('in %s, through our parser and a stock one', async ([syntax, extras]) => {
    expect.hasAssertions();
    await fc.assert(
      fc.property(hostileTextWith(extras), (source) =>
        expectToSurvive(parseMarkup({ syntax, source })),
      ),
    );
  });

  test('plain text keeps every character', async () => {
    // Only the markers of lists, quotes and fences, at the start of a line, are markup.
    const withoutMarkers = hostileText.map((text) =>
      text.replaceAll(/^(?=[ \t]*(?:[-*>]|\d+[.)]|```|~~~))/gm, 'x'),
    );
    await fc.assert(
      fc.property(withoutMarkers, (source) => {
        const { report } = read(pageWith(parseMarkup({ syntax: 'plain', source }))).body;
        expect(squeeze(textOf(report))).toBe(squeeze(source));
      }),
    );
  });

  test('in a title and a name', async () => {
    await fc.assert(
      fc.property(hostileText.map(cleanLine), (title) => {
        const page = pageWith([], title);
        const { bug, body } = read(page);
        expect([bug.title, body.discussion.posts[0].author, isEdited(page)]).toEqual([
          title,
          title,
          false,
        ]);
      }),
    );
  });
});

test('a stock MDX compiler takes every page of the example site', async () => {
  const site = TestSite.example();
  expect(site.ids().length).toBeGreaterThan(20);
  for (const id of site.ids()) {
    expect(String(await compile(site.mdx(id), { remarkPlugins }))).toContain(
      'export default function MDXContent',
    );
  }
});

test('a page from a newer release is refused by name', () => {
  expect(() => read(pageWith([]).replace(/formatVersion: \d+/, 'formatVersion: 99'))).toThrow(
    'newer bugbook',
  );
});
