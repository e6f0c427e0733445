import * as fc from 'fast-check';
import { toMarkdown } from 'mdast-util-to-markdown';
import { expect, test } from 'vitest';
import { hostileTextWith } from '../testing/arbitraries.ts';
import { component } from './components.ts';
import { heading, joinLines, link, paragraph, table, text } from './nodes.ts';
import { parseMarkup } from './parse.ts';
import { dialect } from './serialise.ts';
import { shortcuts } from './shortcuts.ts';

function expectSameAsStock(blocks) {
  const root = { type: 'root', children: [...blocks, component('Comment', {}, blocks)] };
  expect(toMarkdown(root, { extensions: [dialect, shortcuts] })).toBe(toMarkdown(root, dialect));
}

test('any character, wherever it stands in a line, is written as the serialiser writes it', () => {
  expect.hasAssertions();
  const characters = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const lines = [...characters, 'é', '\u00a0', '😀', 'import', 'export'].flatMap((each) =>
    ['#', '# a', 'a#', 'a#b', 'ab#cd', 'www#w', 'http#/', '1# a', 'a ##', 'a\n# b', 'a#\nb'].map(
      (line) => line.replaceAll('#', () => each),
    ),
  );
  for (const line of lines) {
    const once = [text(line)];
    const item = (checked) => ({ type: 'listItem', checked, children: [paragraph(once)] });
    expectSameAsStock([
      heading(2, once),
      paragraph(joinLines([once, once])),
      paragraph([
        ...once,
        link(line, once),
        ...once,
        { type: 'strong', children: once },
        ...once,
        ...once,
      ]),
      table([[once]], true),
      { type: 'list', children: [item(undefined), item(false)] },
    ]);
  }
});

test('so is any parsed text', async () => {
  expect.hasAssertions();
  const source = hostileTextWith([
    'Some words',
    'Some words\n',
    'a_b',
    'ab_cd',
    '\n\n## ',
    '- [ ] ',
    '  \n',
  ]);
  await fc.assert(
    fc.property(fc.constantFrom('plain', 'markdown'), source, (syntax, written) =>
      expectSameAsStock(parseMarkup({ syntax, source: written })),
    ),
  );
});
