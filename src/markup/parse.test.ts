import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hostileTextWith } from '../testing/arbitraries.ts';
import { textOf } from './nodes.ts';
import { parseMarkup } from './parse.ts';
import { restoreLineBreaks } from './plain/restore-breaks.ts';
import { toMarkdown } from './serialise.ts';

const context = {
  sourceUrl: 'https://jira.example.com/browse/LF-1',
  people: new Map([['st', 'Storage team']]),
};
const markdownOf = (syntax, source) => toMarkdown(parseMarkup({ syntax, source }, context)).trim();
const fenced = (code, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;

describe('plain text', () => {
  test.for([
    [
      'a command and its output',
      'I ran this:\n$ lf status\nbroker is down\n\nThen it hung.',
      `I ran this:\n\n${fenced('$ lf status\nbroker is down')}\n\nThen it hung.`,
    ],
    [
      'a stack trace',
      'java.io.IOException: closed\n\tat a.B.c(B.java:1)',
      fenced('java.io.IOException: closed\n\tat a.B.c(B.java:1)'),
    ],
    [
      'a log across a blank line',
      '2026-03-01 10:00:00 up\n\n2026-03-01 10:00:01 down',
      fenced('2026-03-01 10:00:00 up\n\n2026-03-01 10:00:01 down'),
    ],
    ['JSON', '{\n  "ready": false\n}', fenced('{\n  "ready": false\n}')],
    [
      'YAML, whose dashes are not bullets',
      'queues:\n- name: a\n  size: 1\n- name: b',
      fenced('queues:\n- name: a\n  size: 1\n- name: b'),
    ],
    ['steps that keep their numbers', '1. Start\n2.\n3. Stop', '1. Start\n\n3) Stop'],
    ['a quotation', '> it broke\nIt did.', '> it broke\n\nIt did.'],
    ['stars as text', 'Use *.el7.* here', 'Use \\*.el7.\\* here'],
    [
      'a URL without its full stop',
      'See (https://example.com/a_(b)).',
      'See ([https://example.com/a\\_(b)](https://example.com/a_\\(b\\))).',
    ],
    ['no colour codes or control bytes', '\x1b[31mred\x1b[0m\0 text\r\n', 'red text'],
  ])('sets %s', ([, source, expected]) => {
    expect(markdownOf('plain', source)).toBe(expected);
  });
});

describe('text that lost its line breaks', () => {
  test.for([
    [
      'Steps to Reproduce: 1. Start it 2. Wait 3. Stop it',
      ['Steps to Reproduce:', '1. Start it', '2. Wait', '3. Stop it'],
    ],
    [
      'Here: [me@box ~]$ lf queues NAME DEPTH AGE in 4 2d out 0 5m',
      ['Here:', '[me@box ~]$ lf queues', 'NAME DEPTH AGE', 'in 4 2d', 'out 0 5m'],
    ],
    [
      '$ lf describe in Name: in Max Depth: 4 State: Paused',
      ['$ lf describe in', 'Name: in', 'Max Depth: 4', 'State: Paused'],
    ],
    ['It has been 2. Then 3 more.', ['It has been 2. Then 3 more.']],
  ])('%s', ([source, lines]) => {
    expect(restoreLineBreaks(source).split('\n').filter(Boolean)).toEqual(lines);
  });

  test('changes only white space', async () => {
    const text = hostileTextWith([
      'Actual results:',
      ' 2. ',
      ' NAME READY AGE ',
      ' Key: ',
      ' 5m ',
      ' # ls ',
      ' --- --- --- ',
      ' The thing is ',
    ]);
    await fc.assert(
      fc.property(text, (source) => {
        expect(restoreLineBreaks(source).replaceAll(/\s/g, '')).toBe(source.replaceAll(/\s/g, ''));
      }),
    );
  });
});

describe('Jira wiki markup', () => {
  test.for([
    ['h2. Set *up*', '## Set **up**'],
    ['* a\n** b\n* c', '- a\n  - b\n- c'],
    ['# one {code}x{code}\n# two', '1. one\n\n   ```\n   x\n   ```\n2. two'],
    [
      '||A||B||\n|[x|https://example.com]|{{a|b}}|',
      '| A | B |\n| - | - |\n| [x](https://example.com) | `a\\|b` |',
    ],
    [
      '{code:title=app.js|lang=js}a *b*{code} after',
      `**app.js**\n\n${fenced('a *b*', 'js')}\n\nafter`,
    ],
    ['{quote}said{quote}', '> said'],
    ['{noformat}never closed', fenced('never closed')],
    ['{color:red}red{color} {mystery:x}kept{mystery}', 'red \\{mystery:x}kept\\{mystery}'],
    ['run -v -x and 2-3 or a_b_c, but -gone- too', 'run -v -x and 2-3 or a_b_c, but ~~gone~~ too'],
    ['[ERROR] *not bold* here', fenced('[ERROR] *not bold* here')],
    [
      '!shot.png|thumbnail! It failed! Again!',
      '[shot.png](https://jira.example.com/browse/LF-1) It failed! Again!',
    ],
    ['{html file attached} and <b>', '\\{html file attached} and \\<b>'],
    ['[~st]Yes', '@Storage team Yes'],
    ['Ask [~st] or [~unknown.login]', 'Ask @Storage team or @someone'],
    ['[go|javascript:alert(1)]', '\\[go|javascript:alert(1)]'],
  ])('%j', ([source, expected]) => {
    expect(markdownOf('wiki', source)).toBe(expected);
  });
});

describe('HTML and Markdown', () => {
  test.for([
    [
      'html',
      '<ul><li><b>a</b></li></ul><pre class="code-java">x &lt; y</pre>',
      `- **a**\n\n${fenced('x < y', 'java')}`,
    ],
    [
      'html',
      '<img src="/secure/attachment/1/a.png">',
      '[a.png](https://jira.example.com/secure/attachment/1/a.png)',
    ],
    ['html', '<a href="javascript:go()">this</a>', 'this (javascript:go())'],
    [
      'html',
      '<span class="jira-issue-macro"><a class="issue-link" href="/browse/LF-2"><del>LF-2</del></a> - Secret title</span>',
      '[LF-2](https://jira.example.com/browse/LF-2)',
    ],
    ['markdown', 'a\nb <none> <!-- hint -->', 'a\\\nb \\<none>'],
    [
      'markdown',
      'It drops <b> tags\n\n[error]: REFUSED',
      'It drops \\<b> tags\n\n\\[error]: REFUSED',
    ],
    [
      'markdown',
      '![shot][1]\n\n[1]: https://example.com/a.png',
      '[shot](https://example.com/a.png)',
    ],
    [
      'markdown',
      '<details><summary>Log</summary>\n\n```\nx\n```\n</details>',
      `Log\n\n${fenced('x')}`,
    ],
  ])('%s %j', ([syntax, source, expected]) => {
    expect(markdownOf(syntax, source)).toBe(expected);
  });
});

describe("Mozilla's Markdown", () => {
  const trace = '#0 0x7f00 in __libc_start_main__ (a=*b, c=*d*)\n#1 0x7f01 in C:\\.cache';
  test.for([
    ['### Steps\n* **Risk**: `low`', '### Steps\n\n- **Risk**: `low`'],
    [
      `😀 é **Crash:**\n\n${trace}\n\n*Any* idea?`,
      `😀 é **Crash:**\n\n${fenced(trace)}\n\n*Any* idea?`,
    ],
    ['# dnf install lf', fenced('# dnf install lf')],
    ['`a` in <b>x</b> <!-- y -->', '`a` in \\<b>x\\</b> \\<!-- y -->'],
    ['`a` calls __init__ 2*3*4 times', '`a` calls \\_\\_init\\_\\_ 2\\*3\\*4 times'],
    [
      'See [it][a].\n\n[a]: https://example.com/a\n[b]: https://example.com/b',
      'See [it](https://example.com/a).\n\n\\[b]: [https://example.com/b](https://example.com/b)',
    ],
  ])('%j', ([source, expected]) => {
    expect(markdownOf('mozilla', source)).toBe(expected);
  });
});

test('ADF keeps the text of nodes that it does not know', () => {
  const text = (value, ...marks) => ({
    type: 'text',
    text: value,
    marks: marks.map((type) => ({ type })),
  });
  const paragraph = (...content) => ({ type: 'paragraph', content });
  const source = {
    type: 'doc',
    content: [
      paragraph(
        text('a', 'strong'),
        text(' '),
        { type: 'mention', attrs: { id: '123' } },
        { type: 'novel', attrs: { text: '!' } },
      ),
      {
        type: 'taskList',
        content: [{ type: 'taskItem', attrs: { state: 'DONE' }, content: [text('b', 'code')] }],
      },
      { type: 'constructor', attrs: { title: 'Title' }, content: [paragraph(text('kept'))] },
    ],
  };
  expect(markdownOf('adf', source)).toBe('**a** @someone!\n\n- [x] `b`\n\n**Title**\n\nkept');
});

describe('runaway input', () => {
  test.for([
    ['plain', '> '.repeat(5000)],
    ['markdown', '> '.repeat(5000)],
    ['html', '<div>'.repeat(5000)],
    [
      'adf',
      Array.from({ length: 5000 }).reduce((inner) => ({ type: 'panel', content: [inner] }), {}),
    ],
  ])('deep %s is refused with the limit', ([syntax, source]) => {
    expect(() => parseMarkup({ syntax, source })).toThrow('nested over 100 levels');
  });

  test.for(['*a ', '[a ', '{{a ', '!a '])('many an unclosed %j stays text', (opener) => {
    const source = opener.repeat(20_000).trim();
    expect(textOf(parseMarkup({ syntax: 'wiki', source }))).toBe(source);
  });
});
