import { remark } from 'remark';
import gfm from 'remark-gfm';
import mdx from 'remark-mdx';
import { beforeAll, expect, test } from 'vitest';
import links from './remark.ts';
import { bugzillaBug, bugzillaXml, githubIssue, jiraIssue } from './testing/exports.ts';
import { imported } from './testing/site.ts';

let dir;
beforeAll(async () => {
  ({ root: dir } = await imported({
    'a.json': [jiraIssue('LF-1'), jiraIssue('LF-2', { security: { name: 'Staff' } })],
    'b.xml': bugzillaXml(bugzillaBug(4101)),
    'c.json': [githubIssue(12)],
  }));
});

const run = (text, ...plugins) =>
  remark()
    .use([gfm, ...plugins])
    .use(links, { dir, url: '/kb' })
    .process(text);

test.for([
  [
    'Fixed LF-1, (BZ#4101) and bug 4101.',
    'Fixed [LF-1](/kb/bugs/lf-1/), ([BZ#4101](/kb/bugs/bz-4101/)) and [bug 4101](/kb/bugs/bz-4101/).',
  ],
  [
    '* **#12** or lantern/fish#12',
    '* **[#12](/kb/bugs/gh-lantern-fish-12/)** or [lantern/fish#12](/kb/bugs/gh-lantern-fish-12/)',
  ],
  [
    '[That](https://bugzilla.example.com/show_bug.cgi?id=4101#c2)',
    '[That](/kb/bugs/bz-4101/#comment-2)',
  ],
  ['[That][1]\n\n[1]: https://jira.example.com/browse/LF-1', '[That][1]\n\n[1]: /kb/bugs/lf-1/'],
])('%s is linked', async ([text, linked]) => {
  const file = await run(text);
  expect([String(file).trim(), file.messages]).toEqual([linked, []]);
});

test.for([
  ['`LF-1` in UTF-8, and [LF-1](/elsewhere/)'],
  ['See <a href="/elsewhere/">LF-1</a>.'],
  ['See <a href="/elsewhere/">LF-1</a> {"LF-1"}.', mdx],
])('%s is left alone', async ([text, ...plugins]) => {
  const file = await run(text, ...plugins);
  expect([String(file).trim(), file.messages]).toEqual([text, []]);
});

test('text inside an MDX component is linked', async () => {
  expect(String(await run('<Aside>See LF-1</Aside>', mdx))).toContain('[LF-1](/kb/bugs/lf-1/)');
});

test('a bug without a page is left as text, with a warning at its line', async () => {
  const file = await run('Fine.\n\nLF-2 and LF-3');
  expect(String(file)).toBe('Fine.\n\nLF-2 and LF-3\n');
  expect(file.messages.map(({ line, reason }) => `${line}: ${reason}`)).toEqual([
    '3: LF-2 is withheld',
    '3: LF-3 has no page',
  ]);
});
