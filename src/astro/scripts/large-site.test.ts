import { expect, test } from 'vitest';
import { browse } from '../../testing/browser.ts';
import { TestSite } from '../../testing/site.ts';

const BUGS = 8100;
const titleOf = (number) =>
  number % 1000 === 1 ? `Zebrafish stalls ${number}` : `Widget ${number} is slow`;

const open = browse(() => {
  const rows = Array.from({ length: BUGS }, (_, index) => `BIG-${index + 1},${titleOf(index + 1)}`);
  return new TestSite()
    .write({ 'big.csv': ['Key,Summary', ...rows].join('\n') })
    .build('big.csv', '--public');
});

test('search covers a site whose word index is in several parts', async () => {
  const page = await open('search/#q=zebrafish+stalls');
  await page.waitForSelector('[data-results][aria-busy="false"]', { state: 'attached' });
  expect(await page.textContent('[data-count]')).toBe('9 bugs with every word.');
  expect(await page.locator('[data-results] p:has(mark)').count()).toBe(9);
  expect(page.seenRequests.map((request) => request.url()).join()).toContain('/pagefind-1/');
});
