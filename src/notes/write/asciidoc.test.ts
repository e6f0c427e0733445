import { convert } from '@asciidoctor/core';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseHtml } from '../../markup/html/read.ts';
import { code, textOf } from '../../markup/nodes.ts';
import { parseMarkup } from '../../markup/parse.ts';
import { hostileTextWith } from '../../testing/arbitraries.ts';
import { toAsciidoc } from './asciidoc.ts';

const SYNTAX = [
  '\ninclude::a.adoc[]\n',
  '\nifdef::x[]\n',
  '+++<b>+++',
  'pass:[<i>]',
  '{docname}',
  'image:a.png[]',
  'NOTE: ',
  'a:: ',
  '\n----\n',
  '// ',
  '((a))',
  '(C)',
  "it's",
  ' <1>',
];
const squeeze = (text) => text.replaceAll(/\s+/g, '');

async function expectSameText(blocks) {
  const list = { type: 'list', children: [{ type: 'listItem', children: blocks }] };
  const html = await convert(toAsciidoc([list]), { safe: 'safe', logger: null });
  expect(squeeze(textOf(parseHtml(html)))).toBe(squeeze(textOf(blocks)));
}

test('no text becomes AsciiDoc syntax', async () => {
  expect.hasAssertions();
  await fc.assert(
    fc.property(hostileTextWith(SYNTAX), (source) =>
      expectSameText(parseMarkup({ syntax: 'plain', source })),
    ),
  );
});

test('nothing in a code block is included or ends it', async () => {
  expect.hasAssertions();
  await fc.assert(fc.property(hostileTextWith(SYNTAX), (source) => expectSameText([code(source)])));
});
