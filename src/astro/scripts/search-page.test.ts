import { expect, test } from 'vitest';
import { openSite } from '../../index.ts';
import { browse } from '../../testing/browser.ts';
import { bugzillaBug, bugzillaXml, fixedIn, jiraIssue } from '../../testing/exports.ts';
import { TestSite } from '../../testing/site.ts';

let site;
const open = browse(() => {
  site = new TestSite({
    'content/sources/a.json': Array.from({ length: 30 }, (_, index) =>
      jiraIssue(`LF-${index + 1}`, {
        summary: `Valve ${index % 3 ? 'sticks' : 'hums'}`,
        description: 'The valve does so. '.repeat(1 + (index % 7)),
        components: [{ name: index % 2 ? 'Pump' : 'Tank' }],
        ...(index % 5 === 0 && fixedIn('2.1.0')),
      }),
    ),
    'content/sources/c.json': jiraIssue('LF-31', { summary: 'Gasket leaks', ...fixedIn() }),
    'content/sources/b.xml': bugzillaXml(bugzillaBug(1400001)),
  });
  return site.build('--base', '/kb/');
});

async function results(page) {
  await page.waitForSelector('[data-results][aria-busy="false"]', { state: 'attached' });
  return page.$$eval('a[data-result]', (links) =>
    links.map((link) => link.pathname.split('/').at(-2)),
  );
}

test('the page and the library give the same results in the same order', async () => {
  const { results: found } = await (await openSite(site.root)).search('vavle hums');
  expect(found).toHaveLength(10);
  expect(await results(await open('search/#q=vavle+hums'))).toEqual(found.map(({ id }) => id));
});

test('a remembered version is put in the address', async () => {
  const page = await open('search/#q=valve&product=Lanternfish');
  await results(page);
  await page.fill('[name=mine]', '2.1.0');
  await page.goto('search/?q=sticks&product=Lanternfish');
  await results(page);
  expect(page.url()).toContain('mine=2.1.0');
});

test('a fixed bug whose verdict is unknown says so beside its state', async () => {
  const page = await open('search/#q=gasket&product=Lanternfish&mine=2.1.0');
  expect(await results(page)).toEqual(['lf-31']);
  expect(await page.locator('[data-results] .badge').allTextContents()).toEqual([
    'Fixed',
    'Unknown for 2.1.0',
  ]);
});

test('Back returns to the same place in the results', async () => {
  const page = await open('search/#q=valve');
  await page.click('[data-more]');
  const link = page.locator('a[data-result]').nth(17);
  await link.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  await link.click();
  await page.waitForURL('**/bugs/**');
  await page.goBack();
  expect(await results(page)).toHaveLength(20);
  expect(top).toBeGreaterThan(0);
  expect(await page.evaluate(() => scrollY)).toBe(top);
});

test('Enter tries again after a network failure', async () => {
  const page = await open('search/');
  await results(page);
  await page.route('**/terms/*', (route) => route.abort());
  await page.fill('[data-search-input]', 'hums');
  expect(await results(page)).toEqual([]);
  await page.unroute('**/terms/*');
  await page.keyboard.press('Enter');
  expect(await results(page)).toHaveLength(10);
});

test('on a phone the filters are folded, and say how many are set', async () => {
  const page = await open('search/#q=valve&component=Pump', {
    viewport: { width: 360, height: 640 },
  });
  await results(page);
  expect((await page.locator('a[data-result]').first().boundingBox()).y).toBeLessThan(400);
  await page.getByText('Filters (1 set)').click();
  expect(await page.isVisible('[name=component]')).toBe(true);
});

test.for([
  ['LF-12/', 'lf-12'],
  ['1400001/', 'bz-1400001'],
  ['12', 'lf-12'],
])('/bugs/%s leads to %s', async ([written, id]) => {
  const page = await open('404.html');
  await page.goto(`bugs/${written}?version=2.1.0`, { waitUntil: 'commit' });
  await expect.poll(() => page.url(), { timeout: 20_000 }).toContain(`/kb/bugs/${id}/?version=`);
});
