import { convert } from '@asciidoctor/core';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseHtml } from '../../markup/html/read.ts';
import { code, link, paragraph, text, textOf } from '../../markup/nodes.ts';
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
  'image:',
  'kbd:',
  'a@example.com',
  '::',
  ';;',
  '--',
  '->',
  'RH-1:2',
];
// An apostrophe in prose may be set as a curly one.
const squeeze = (words) => words.replaceAll(/\s+/g, '').replaceAll('’', "'");

async function expectSameText(blocks) {
  const list = { type: 'list', children: [{ type: 'listItem', children: blocks }] };
  const html = await convert(toAsciidoc([list]), { safe: 'safe', logger: null });
  expect(squeeze(textOf(parseHtml(html)))).toBe(squeeze(textOf(blocks)));
  return html;
}

test('no text becomes AsciiDoc syntax', async () => {
  expect.hasAssertions();
  await fc.assert(
    fc.property(hostileTextWith(SYNTAX), async (source) => {
      await expectSameText(parseMarkup({ syntax: 'plain', source }));
    }),
  );
});

test('nothing in a code block is included or ends it', async () => {
  expect.hasAssertions();
  await fc.assert(
    fc.property(hostileTextWith(SYNTAX), async (source) => {
      await expectSameText([code(source)]);
    }),
  );
});

test('text and code beside a link add no element of their own', async () => {
  const words = hostileTextWith(SYNTAX).map((each) => each.replaceAll(/\s+/g, ' '));
  await fc.assert(
    fc.property(words, words, words, async (before, value, after) => {
      const html = await expectSameText([
        paragraph([
          text(before),
          { type: 'inlineCode', value: value.trim() || 'x' },
          text(after),
          text(' ('),
          link('https://kb.example.com/bugs/lf-1/', [text('LF#1')]),
          text(')'),
        ]),
      ]);
      expect(html.match(/(?<=<)\w+/g).join(' ')).toBe('div ul li p code a');
    }),
  );
});

test('ordinary notes read as a person would have typed them', () => {
  const source =
    "A pod's max_age in RHSA-2022:7399 (see #12) fails with `--all-namespaces`, `a: {b}` or `oc get`; R&D set x=1 at 10:30.";
  expect(toAsciidoc(parseMarkup({ syntax: 'markdown', source }))).toBe(
    "A pod's max_age in RHSA-2022:7399 (see #12) fails with `+--all-namespaces+`, `+a: {b}+` or `oc get`; R&D set x=1 at 10:30.\n",
  );
});
