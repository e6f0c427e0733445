import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { browse } from '../../testing/browser.ts';
import { loggedBugs, MODULE, routine, SEGMENT, STALL, UNIT } from '../../testing/logs.ts';
import { TestSite } from '../../testing/site.ts';

const open = browse(() => new TestSite({ 'content/sources/a.json': loggedBugs() }).build());

const headings = (page) =>
  expect.poll(() => page.locator('.log-line strong').allTextContents(), { timeout: 20_000 });

test("the bug's own line is shown, with the difference marked", async () => {
  const page = await open(
    `search/#q=${encodeURIComponent(MODULE.replace('paddlewheel', 'tensorflow'))}`,
  );
  expect(await page.textContent('[data-results] code:has(mark)')).toBe(MODULE);
  expect(await page.textContent('[data-results] code mark')).toBe('paddlewheel');
});

test('a paste of megabytes on the home page is searched, and is in no address or request', async () => {
  const page = await open('', { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.evaluate(
    (log) => navigator.clipboard.writeText(log),
    [UNIT, ...routine(100_000), SEGMENT].join('\n'),
  );
  await page.press('[data-search-input]', 'ControlOrMeta+v');
  await page.waitForURL(/search\/#log=\w+$/);
  await headings(page).toEqual(['Line 100,002', 'Line 1']);
  expect(await page.locator('.log-line').last().textContent()).toContain('says little');
  expect(page.seenRequests.map((request) => request.url() + request.postData()).join()).not.toMatch(
    /segment|served/,
  );

  const other = await open(page.url());
  expect(await other.textContent('[data-log-status]:not(:empty)')).toMatch(/drop it again/);
});

test('dropped files are searched by their own line numbers, and are still there after Back', async () => {
  const page = await open('search/');
  await page.waitForSelector('a[data-result]');
  const files = [
    ['core', [0, 1, 0, 2]],
    ['empty.log', [10]],
    ['a.log', [...Buffer.from(`\0\0${routine(2).join('\r\n')}\r\n${SEGMENT}\r\n`)]],
    ['b.log.gz', [...gzipSync(`one\n${STALL}`)]],
  ];
  const dataTransfer = await page.evaluateHandle((each) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of each) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, files);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  const places = ['a.log, line 3', 'b.log.gz, line 2'];
  await headings(page).toEqual(expect.arrayContaining(places));
  expect(await page.textContent('[data-log-status]')).toMatch(/^Not read: core, empty\.log\./);
  expect(page.url()).toMatch(/#log=\w+$/);

  await page.click('a[data-result]');
  await page.waitForURL(/bugs/);
  await page.goBack();
  await headings(page).toEqual(expect.arrayContaining(places));
  expect(page.seenErrors).toEqual([]);
});

test("on a phone, a log's line is not clipped", async () => {
  const page = await open(`search/#q=${encodeURIComponent(`${UNIT}\n${SEGMENT}`)}`, {
    viewport: { width: 360, height: 640 },
  });
  await headings(page).toHaveLength(2);
  const clipped = await page.$$eval('.log-line', (lines) =>
    lines.filter(
      (line) => line.scrollHeight > line.clientHeight || line.scrollWidth > line.clientWidth,
    ),
  );
  expect(clipped).toEqual([]);
});
