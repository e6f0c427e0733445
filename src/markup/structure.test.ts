import { describe, expect, test } from 'vitest';
import { textOf } from './nodes.ts';
import { parseMarkup } from './parse.ts';
import { toMarkdown } from './serialise.ts';

const sourceUrl = 'https://jira.example.com/browse/LF-1';
const markdownOf = (syntax, source) =>
  toMarkdown(parseMarkup({ syntax, source }, { sourceUrl })).trim();

const node = (type, attrs, ...content) => ({ type, attrs, content });
const text = (value, ...marks) => ({ type: 'text', text: value, marks });
const paragraph = (...content) => node('paragraph', {}, ...content);
const doc = (...content) => node('doc', {}, ...content);

/** A cell is its text, or `[text, spans]`. */
const tables = {
  adf: (rows, attrs) => {
    const cell = ([value, spans]) => node('tableCell', spans, paragraph(text(value)));
    const row = (cells) => node('tableRow', {}, ...cells.map((each) => cell([each].flat())));
    return doc(node('table', attrs, ...rows.map(row)));
  },
  html: (rows) => {
    const cell = ([value, { rowspan = 1, colspan = 1 } = {}]) =>
      `<td rowspan="${rowspan}" colspan="${colspan}">${value}`;
    const row = (cells) => `<tr>${cells.map((each) => cell([each].flat())).join('')}`;
    return `<table>${rows.map(row).join('')}</table>`;
  },
};

const gridOf = (syntax, source) =>
  parseMarkup({ syntax, source })[0]
    .children.slice(1)
    .map((row) => row.children.map((cell) => textOf(cell) || '.').join(''));

describe.for(['adf', 'html'])('merged cells in %s', (syntax) => {
  test.for([
    [
      [[['a', { rowspan: 2 }], 'b'], ['c'], ['d', 'e']],
      ['ab', '.c', 'de'],
    ],
    [
      [
        [['a', { colspan: 2 }], 'b'],
        ['c', 'd', 'e'],
      ],
      ['a.b', 'cde'],
    ],
    [
      [
        ['a', ['b', { rowspan: 2, colspan: 2 }], 'c'],
        ['d', 'e'],
      ],
      ['ab.c', 'd..e'],
    ],
    [
      [[['a', { colspan: 1e9 }]], [['b', { rowspan: 1e9 }], 'c'], ['d']],
      ['a.', 'bc', '.d'],
    ],
    [
      [
        [['a', { colspan: -3, rowspan: 'x' }], 'b'],
        ['c', 'd'],
      ],
      ['ab', 'cd'],
    ],
  ])('%j', ([rows, grid]) => {
    expect(gridOf(syntax, tables[syntax](rows))).toEqual(grid);
  });

  test('runaway spans keep the text and add nothing', () => {
    const rows = Array.from({ length: 300 }, () => [['a', { rowspan: 1e9, colspan: 1e9 }], 'b']);
    expect(markdownOf(syntax, tables[syntax](rows))).toBe('a\n\nb\n\n'.repeat(300).trim());
  });
});

test('an HTML span ends with its group of rows', () => {
  const html = '<table><tbody><tr><td rowspan=0>a<td>b<tr><td>c<tbody><tr><td>d<td>e</table>';
  expect(gridOf('html', html)).toEqual(['ab', '.c', 'de']);
});

test('an ADF table keeps its row numbers', () => {
  expect(gridOf('adf', tables.adf([['a'], ['b']], { isNumberColumnEnabled: true }))).toEqual([
    '1a',
    '2b',
  ]);
});

describe('superscripts and subscripts', () => {
  const script = (value, type) => text(value, { type: 'subsup', attrs: { type } });
  test.for([
    [
      'adf',
      doc(paragraph(text('10'), script('6', 'sup'), text(' x'), script('12', 'sub'))),
      '10⁶ x₁₂',
    ],
    [
      'html',
      '10<sup>-6</sup> 2<sup>n + 1</sup> 2<sup>k</sup> 1<sup>st</sup>',
      '10⁻⁶ 2^(n + 1) 2^k 1st',
    ],
    ['markdown', '10<sup>6</sup> <sub>Sent by a bot</sub>', '10⁶ Sent by a bot'],
    ['wiki', 'It takes 10^6^ of m{^}3{^} and H{~}2{~}O', 'It takes 10⁶ of m³ and H₂O'],
  ])('in %s', ([syntax, source, expected]) => {
    expect(markdownOf(syntax, source)).toBe(expected);
  });

  test.for(['HEAD^2^', 'HEAD~2~1', '^1.2 or ^2.0', '~/a ~/b', '1.0~rc1~git', '2^3^4'])(
    '%s is text in wiki markup',
    (source) => {
      expect(textOf(parseMarkup({ syntax: 'wiki', source }))).toBe(source);
    },
  );
});

describe('ADF keeps the meaning of', () => {
  const task = (state, value) => node('blockTaskItem', { state }, paragraph(text(value)));
  const tasks = (...items) => node('taskList', {}, ...items);
  test.for([
    [
      'tasks and subtasks',
      tasks(task('DONE', 'a'), tasks(task('TODO', 'b'))),
      '- [x] a\n  - [ ] b',
    ],
    [
      'a task in a table',
      node('table', {}, node('tableRow', {}, node('tableHeader', {}, tasks(task('DONE', 'a'))))),
      '| ☑ a |\n| - |',
    ],
    ['a list from 0', node('orderedList', { order: 0 }, node('listItem', {}, text('a'))), '0. a'],
    ['a warning', node('panel', { panelType: 'warning' }, text('a')), '> **Warning**\n>\n> a'],
    [
      'a strike between styles',
      paragraph(
        text('a', { type: 'em' }),
        text('b', { type: 'strike' }),
        text('c', { type: 'strong' }),
      ),
      'a~~b~~c',
    ],
    ['bold text struck out', text('a', { type: 'strike' }, { type: 'strong' }), '~~a~~'],
    [
      'a card given as data',
      { type: 'inlineCard', attrs: { data: { url: 'https://example.com/', name: 'Hidden' } } },
      '[https://example.com/](https://example.com/)',
    ],
    ["an app's macro", { type: 'extension' }, `[embedded content](${sourceUrl})`],
    ['a date that is missing', paragraph(text('a'), { type: 'date' }), 'a'],
  ])('%s', ([, content, expected]) => {
    expect(markdownOf('adf', doc(content))).toBe(expected);
  });
});

test('ADF lists nested without items are refused with the limit', () => {
  const deep = Array.from({ length: 50_000 }).reduce((inner) => node('taskList', {}, inner), {});
  expect(() => markdownOf('adf', doc(deep))).toThrow('nested over 100 levels');
});

describe('logs in plain text', () => {
  const kindsIn = (...lines) =>
    parseMarkup({ syntax: 'plain', source: lines.join('\n') }).map(({ type }) => type);

  test.for([
    '(kettle:412): Gtk-CRITICAL **: the lid is not a widget',
    'cc -O2 -Wall -c spout.c',
    'In file included from spout.h:4:0,',
    "spout.c: In function 'pour':",
    'configure: error: no kettle was found',
    ': [<ffffffff81000010>] pour+0x10/0x80',
    'Tue Mar  3 09:00:01 host Kettle[4] <Notice>: it is on',
  ])('%s is code', (line) => {
    expect(kindsIn('It fails with this:', line)).toEqual(['paragraph', 'code']);
  });

  test.for([
    ['lib/pour.py in pour()\n    if the lid is not on the pot', ['code']],
    ['and then', ['code', 'paragraph', 'code']],
    ['On Mondays, it reads /etc/lid instead.', ['code', 'paragraph', 'code']],
    ['From /var/log/kettle:', ['code', 'paragraph', 'code']],
  ])('%j between two parts of a log gives %j', ([gap, kinds]) => {
    expect(kindsIn('$ kettle pour', '', gap, '', 'ValueError: empty')).toEqual(kinds);
  });

  test('a listing of options stays whole over its blank lines', () => {
    const help = [
      '$ kettle --help',
      '    -q, --quiet   Do not whistle when the water is hot',
      '',
      '  pouring options:',
      '    --slow        pour it in a thin stream. This is the',
      '                  one to use with a filter',
    ];
    expect(kindsIn(...help, '', 'It should be in the manual.')).toEqual(['code', 'paragraph']);
    expect(kindsIn('--slow is the one that I use.  It is not in the manual.')).toEqual([
      'paragraph',
    ]);
  });

  test('the marks that close a log stay with it', () => {
    expect(kindsIn('"""', 'ValueError: empty', '', '"""')).toEqual(['code']);
  });

  test('a sentence after a command with no prompt is not its output', () => {
    expect(kindsIn('cd /srv/kettle', 'I ran this and it was fine.')).toEqual(['code', 'paragraph']);
  });
});

test.for([
  ['(/) Linux, (x) - Windows', '✓ Linux, ✗ - Windows'],
  ['(!) Back up first', '⚠ Back up first'],
  ['Portrait (x)', 'Portrait ✗'],
  [
    'Call f(x) or tap the (x) button for 3 (!) hours',
    'Call f(x) or tap the (x) button for 3 (!) hours',
  ],
  ['{{(/)}}', '(/)'],
])("Jira's icons in %j", ([source, expected]) => {
  expect(textOf(parseMarkup({ syntax: 'wiki', source }))).toBe(expected);
});
