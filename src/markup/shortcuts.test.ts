import * as fc from 'fast-check';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { mdxToMarkdown } from 'mdast-util-mdx';
import { toMarkdown } from 'mdast-util-to-markdown';
import { expect, test } from 'vitest';
import { hostileTextWith } from '../testing/arbitraries.ts';
import { component } from './components.ts';
import { heading, joinLines, paragraph, text } from './nodes.ts';
import { parseMarkup } from './parse.ts';
import { plainProse } from './plain-prose.ts';
import { rootWithShortcuts } from './shortcuts.ts';

const extensions = [gfmToMarkdown(), mdxToMarkdown()];

function expectSameAsStock(blocks) {
  const root = { type: 'root', children: [...blocks, component('Comment', {}, blocks)] };
  expect(toMarkdown(root, { extensions, handlers: { root: rootWithShortcuts } })).toBe(
    toMarkdown(root, { extensions }),
  );
}

test('any character, wherever it stands in a line, is written as the serialiser writes it', () => {
  const characters = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const lines = [...characters, 'é', '\u00a0', '😀'].flatMap((each) =>
    ['#', '# a', 'a#', 'a#b', 'w#w', 'http#/', '1# a', 'a ##'].map((line) =>
      line.replaceAll('#', () => each),
    ),
  );
  expect(lines.filter((line) => plainProse(paragraph([text(line)]))).length).toBeGreaterThan(400);
  for (const line of lines) {
    const once = [text(line)];
    const item = (checked) => ({ type: 'listItem', checked, children: [paragraph(once)] });
    expectSameAsStock([
      heading(2, once),
      paragraph(joinLines([once, once])),
      { type: 'list', children: [item(undefined), item(false)] },
    ]);
  }
});

test('so is any parsed text', async () => {
  expect.hasAssertions();
  const source = hostileTextWith(['Some words', 'Some words\n', '\n\n## ', '- [ ] ', '  \n']);
  await fc.assert(
    fc.property(fc.constantFrom('plain', 'markdown'), source, (syntax, written) =>
      expectSameAsStock(parseMarkup({ syntax, source: written })),
    ),
  );
});
