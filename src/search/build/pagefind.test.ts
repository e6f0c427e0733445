import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { TestSite } from '../../testing/site.ts';
import { buildPagefindIndexes } from './pagefind.ts';

const words = (seed) =>
  Array.from({ length: 100 }, (_, index) => `w${(seed * 100 + index).toString(36)}x`).join(' ');

test('the pinned Pagefind still has the two private interfaces that bugbook uses', async () => {
  expect(manifest.dependencies.pagefind).toMatch(/^\d+\.\d+\.\d+$/);
  const records = Array.from({ length: 400 }, (_, index) => ({
    url: `/${index}/`,
    text: words(index),
  }));
  const [{ files, ids }] = await buildPagefindIndexes([records], new TestSite().root);

  expect(new Set(ids.values()).size).toBe(400);
  // At Pagefind's own chunk size, these 40,000 words make half as many.
  expect(files.filter(([name]) => name.startsWith('index/')).length).toBe(12);
  expect(process.env.PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE).toBeUndefined();
});
