import fs from 'node:fs';
import { expect, test } from 'vitest';
import { fixedIn, jiraIssue } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';

const EXPORT = 'content/sources/a.json';
const SETTINGS = { 'content/site.yaml': { site: 'https://bugs.example.com' } };
const LATER = '2026-09-01T00:00:00Z';

const relatesTo = (key) => [{ type: { outward: 'relates to' }, outwardIssue: { key } }];

const ISSUES = [
  jiraIssue('LF-1', { summary: 'First' }),
  jiraIssue('LF-2', { issuelinks: relatesTo('LF-1') }),
  jiraIssue('LF-3', { description: 'Like LF-9, and unlike LF-4.' }),
  jiraIssue('LF-4', { summary: 'Quokka overflow', comments: ['Seen on wombat hosts.'] }),
  jiraIssue('LF-5', fixedIn('1.2.0')),
  jiraIssue('LF-6', fixedIn('1.1.0')),
];

const changed = (issues, key, fields) => [
  ...issues.filter((issue) => issue.key !== key),
  jiraIssue(key, { updated: LATER, ...fields }),
];

const built = (files) => new TestSite({ ...SETTINGS, [EXPORT]: ISSUES, ...files }).build();

/** Renders the site's stored pages where nothing is remembered. */
async function expectSameAsCold(site) {
  const cold = new TestSite();
  fs.cpSync(site.path('content'), cold.path('content'), { recursive: true });
  expect(await cold.run('render')).toMatchObject({ status: 0 });
  expect(site.contents('dist')).toEqual(cold.contents('dist'));
}

test('a change reaches every page that shows it', async () => {
  const site = await built();
  const page = (id) => site.read(`dist/bugs/${id}/index.html`);
  expect(page('lf-3')).not.toContain('/bugs/lf-9/');

  const issues = [...changed(ISSUES, 'LF-1', { summary: 'Renamed' }), jiraIssue('LF-9')];
  await site.write({ [EXPORT]: issues }).build();
  expect(page('lf-2')).toContain('Renamed');
  expect(page('lf-3')).toContain('/bugs/lf-9/');
  expect(site.read('dist/index.html')).toContain('The newest record here is from 1 Sep 2026.');
  await expectSameAsCold(site);

  await site.write({ [EXPORT]: issues.filter(({ key }) => key !== 'LF-9') }).build('--prune');
  expect(page('lf-3')).not.toContain('/bugs/lf-9/');
  await expectSameAsCold(site);
});

test('a page that a change does not reach stays the same file', async () => {
  const site = await built();
  const timeOf = (id) => fs.statSync(site.path(`dist/bugs/${id}/index.html`)).mtimeMs;
  const before = ['lf-4', 'lf-6'].map(timeOf);
  await site.write({ [EXPORT]: changed(ISSUES, 'LF-4', { summary: 'Renamed' }) }).build();
  expect([timeOf('lf-4') === before[0], timeOf('lf-6') === before[1]]).toEqual([false, true]);
});

test('above the size at which threads start, each rebuild equals a cold build', async () => {
  const words = ['valve', 'gauge', 'kettle', 'pump', 'boiler', 'sensor', 'relay'];
  const many = Array.from({ length: 450 }, (_, index) =>
    jiraIssue(`LF-${100 + index}`, {
      summary: `The ${words[index % 7]} of unit${index % 31} stalls`,
      components: [{ name: words[index % 3] }],
      ...(index % 4 === 0 && fixedIn(`1.${index % 5}.0`)),
    }),
  );
  const site = await built({ 'content/sources/many.json': many });
  const timeOf = (page) => fs.statSync(site.path(`dist/${page}/index.html`)).mtimeMs;
  const untouched = ['bugs/lf-6', 'products/lanternfish/components/kettle'];
  const before = untouched.map(timeOf);

  // The second rebuild is made in the links that the first one left.
  const edited = changed(many, 'LF-100', { summary: 'Numbat', components: [{ name: 'valve' }] });
  await site.write({ 'content/sources/many.json': edited }).build();
  expect(untouched.map(timeOf)).toEqual(before);
  await site.write({ [EXPORT]: changed(ISSUES, 'LF-4', { security: { name: 'Staff' } }) }).build();
  expect([...site.leaks('wombat'), ...site.leaks('quokka')]).toEqual([]);
  expect(site.has('dist/bugs/lf-4')).toBe(false);
  await expectSameAsCold(site);
});

test('a question about one bug has the same answer from a build as from the pages', async () => {
  const site = await built();
  const ask = async () => [
    (await site.run('affected', 'LF-5', '1.1.0', '--json')).stdout,
    (await site.run('search', 'quokka', '--json')).stdout,
  ];
  const fromBuild = await ask();
  expect(site.has('.bugbook/cache/text/search')).toBe(false);
  fs.renameSync(site.path('dist'), site.path('published'));
  expect(await ask()).toEqual(fromBuild);
  expect(fromBuild[1]).toContain('lf-4');

  fs.renameSync(site.path('published'), site.path('dist'));
  site.write({ 'content/articles/a.md': '---\ncorrects: lf-5\nfixedIn: [1.1.0]\n---' });
  site.write({ 'content/articles/b.md': '---\ncorrects: lf-4\nhidden: true\n---' });
  const [verdict, found] = await ask();
  expect([JSON.parse(verdict).answer, JSON.parse(found).total]).toEqual(['fixed', 0]);
});

test('a change that leaves every text alone keeps the search index right', async () => {
  const site = await built();
  await site.write({ [EXPORT]: changed(ISSUES, 'LF-5', fixedIn('2.0.0')) }).build();
  expect(site.api()['lf-5'].fixedIn).toEqual(['2.0.0']);
  await expectSameAsCold(site);
});

test('a guide changes the frame of pages that are otherwise the same', async () => {
  const site = await built();
  await site.write({ 'content/guides/start.md': '# Start\n\nHere.' }).build();
  expect(site.read('dist/bugs/lf-6/index.html')).toContain('href="/guides/"');
  await expectSameAsCold(site);
});

test.each(['import', 'build'])('%s leaves no withheld text in the cache', async (command) => {
  const site = await built();
  expect(site.leaks('wombat').join()).toContain('.bugbook/cache/');

  site.write({ [EXPORT]: changed(ISSUES, 'LF-4', { security: { name: 'Staff' } }) });
  expect(await site.run(command)).toMatchObject({ status: 0 });
  const leaks = () => [...site.leaks('wombat'), ...site.leaks('quokka')];
  expect(leaks().filter((name) => !name.startsWith('dist'))).toEqual([]);
  await site.build();
  expect(leaks()).toEqual([]);
});

test('nor does an import into pages that were deleted by hand', async () => {
  const site = await built();
  fs.rmSync(site.path('content/bugs'), { recursive: true });
  site.write({ '.bugbook/cache/texts': 'wombat, as an earlier release cached it' });
  await site.import({ [EXPORT]: changed(ISSUES, 'LF-4', { security: { name: 'Staff' } }) });
  expect(site.leaks('wombat').filter((name) => !name.startsWith('dist'))).toEqual([]);
});

test('neither a damaged cache nor an edited site is built upon', async () => {
  const site = await built();
  const edit = (name, from, to) => {
    const text = fs.readFileSync(site.path(name), 'latin1');
    expect(text).toContain(from);
    fs.writeFileSync(site.path(name), text.replaceAll(from, to), 'latin1');
  };
  edit(
    site.leaks('wombat').find((name) => name.endsWith('bodies')),
    'wombat',
    'numbat',
  );
  edit('.bugbook/cache/text/headers', 'Quokka', 'Quolls');
  edit('dist/bugs/lf-6/index.html', '1.1.0', '7.7.7');
  await site.write({ 'content/articles/a.md': '---\ncorrects: lf-1\ntitle: New\n---' }).build();
  await expectSameAsCold(site);
});

test('a file in public/ stands in for a bug’s page only while it is there', async () => {
  const site = await built({ 'public/bugs/lf-6/index.html': 'Mine' });
  expect(site.read('dist/bugs/lf-6/index.html')).toBe('Mine');
  fs.rmSync(site.path('public'), { recursive: true });
  await expectSameAsCold(await site.build());
  expect(site.read('dist/sitemap-0.xml')).toContain('https://bugs.example.com/bugs/lf-6/');
});
