import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { jiraIssue } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';

test('init writes settings that are valid with every comment taken in, and keeps what is there', async () => {
  const site = new TestSite({ '.gitignore': 'mine', 'logo.svg': '<svg/>', 'custom.css': '' });
  expect(await site.run('init', '--github-pages')).toMatchObject({ status: 0 });
  expect(site.read('.gitignore')).toMatch(/^mine\ncontent\/sources\//);
  expect(
    JSON.parse(site.read('content/site.schema.json')).properties.masking.properties.keep
      .description,
  ).toBeTruthy();
  expect(load(site.read('.github/workflows/bugbook.yml')).on.schedule).toHaveLength(1);

  const everything = site.read('content/site.yaml').replaceAll(/^# (?=[a-z]+:| )/gm, '');
  site.write({ 'content/site.yaml': everything });
  expect(await site.run('init')).toMatchObject({ status: 0 });
  expect([site.read('content/site.yaml'), load(everything).trackers.length]).toEqual([
    everything,
    1,
  ]);
});

test('warnings give a hint once', async () => {
  const notes = (version) => `= Lanternfish ${version}\n\n== Bug fixes\n\n* {name} hangs. (LF-1)`;
  const site = new TestSite({ 'a.adoc': notes('1.0.1'), 'b.adoc': notes('1.0.2') });
  const { stderr } = await site.run('import', 'a.adoc', 'b.adoc');
  expect([/is not defined/g, /Define them/g].map((text) => stderr.match(text).length)).toEqual([
    2, 1,
  ]);
});

test('a mistyped setting suggests the right one', async () => {
  const site = new TestSite({ 'content/site.yaml': 'sources:\n  - path: a\n    prodcut: B' });
  expect((await site.run('import')).stderr).toContain('Did you mean `product`?');
});

test.for([
  [['Bugs', 'Task'], 'no issue has the type "Bugs"\n  Did you mean `Bug`?'],
  [['Defect'], 'no issue has the type "Defect"\n  The types here are: Bug, Task.'],
  [['bug', 'Defect'], undefined],
])('the types %j are questioned only if they look like a slip', async ([types, warning]) => {
  const site = await new TestSite({ 'content/site.yaml': { types } }).import({
    'a.json': [jiraIssue('LF-1'), jiraIssue('LF-2', { issuetype: { name: 'Task' } })],
  });
  const { stderr } = await site.run('affected', 'LF-1', '1.0');
  expect(/no issue has.*\n.*/.exec(stderr)?.[0]).toBe(warning);
});

test('a guide’s relative links, images and code work as in any Markdown viewer', async () => {
  const site = await new TestSite({
    'content/guides/start.md':
      '# Start\n\n[On](./more/deep.mdx#end) ![Shot](<more/a shot.png>)\n\n```js\nlet a\n```',
    'content/guides/more/deep.mdx':
      '# Deep\n\n## New in 1.2\n\n## New in 1.2\n\n[Back](../start.md) [Out](../../site.yaml)\n\n```js\nlet b\n```',
    'content/guides/more/a shot.png': 'picture',
    'content/guides/draft.txt': 'hush',
    'content/site.yaml': { base: '/kb/' },
  }).build();
  const [start, deep] = ['start', 'more-deep'].map((name) =>
    site.read(`dist/guides/${name}/index.html`),
  );
  expect(start).toContain('href="/kb/guides/more-deep/#end"');
  expect(start).toContain('src="/kb/guides/files/more/a%20shot.png"');
  expect(deep).toContain('href="/kb/guides/start/"');
  expect(deep).toMatch(/id="new-in-12"[^]*id="new-in-12-1"/);
  for (const html of [start, deep]) expect(html).toContain('<span class="t-keyword">let</span>');
  expect(Object.keys(site.contents('dist/guides/files'))).toEqual([
    'dist/guides/files/more/a shot.png',
  ]);
});

test('the settings and guides shape the site', async () => {
  const site = await new TestSite({
    'content/site.yaml': {
      title: 'Ours',
      site: 'https://example.com/kb',
      logo: 'a.svg',
      accent: '#0f766e',
      css: ['a.css'],
      links: [{ label: 'Help', url: '/guides/help/' }],
      types: ['bug'],
    },
    'a.svg': '<svg/>',
    'a.css': 'h1 { color: red }',
    'content/guides/help.mdx':
      'export const Sum = ({ of }) => <b>{of * 2}</b>\n\n# Getting help\n\nIt is <Sum of={21} />. See [search](/search/).',
    'content/sources/a.json': [
      jiraIssue('LF-1', { description: '{code:js}let a = 1{code}' }),
      jiraIssue('LF-2', { issuetype: { name: 'Task' } }),
    ],
  }).build();
  expect(Object.keys(site.api())).toEqual(['lf-1']);
  expect(site.read('dist/theme/site.css')).toMatch(/color: red[^]*#0f766e/);
  expect(site.read('dist/guides/help/index.html')).toContain(
    'It is <b>42</b>. See <a href="/kb/search/">',
  );
  for (const html of [
    'src="/kb/theme/logo.svg"',
    'href="/kb/guides/help/"',
    'rel="canonical" href="https://example.com/kb/bugs/lf-1/"',
    '<span class="t-keyword">let</span>',
  ]) {
    expect(site.read('dist/bugs/lf-1/index.html')).toContain(html);
  }
  expect(site.read('dist/sitemap-0.xml')).toContain('https://example.com/kb/bugs/lf-1/');
  expect(await site.run('check')).toMatchObject({ status: 0 });
});
