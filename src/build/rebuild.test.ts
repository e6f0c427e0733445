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
  expect(site.leaks('wombat')).toContain('.bugbook/cache/text/bodies');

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
  edit('.bugbook/cache/text/bodies', 'wombat', 'numbat');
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
