import os from 'node:os';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { jiraIssue } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';
import { Threads } from './threads.ts';

vi.spyOn(os, 'availableParallelism').mockReturnValue(2);

test('many items are shared with another thread, and come back in order', async () => {
  const { root } = new TestSite({
    'task.mjs': `import { threadId } from 'node:worker_threads';
      export const add = (item, shared) => [item + shared, threadId];`,
  });
  const module = pathToFileURL(`${root}/task.mjs`).href;
  const threads = new Threads();
  onTestFinished(() => threads.close());
  const items = Array.from({ length: 500 }, (_, index) => index);
  const results = await threads.map({ module, run: (await import(module)).add }, items, 1);
  expect(results.map(([sum]) => sum)).toEqual(items.map((item) => item + 1));
  expect(new Set(results.map(([, thread]) => thread)).size).toBe(2);
});

test('another thread makes the same pages as this one', async () => {
  const issues = Array.from({ length: 450 }, (_, index) => jiraIssue(`LF-${100 + index}`));
  const run = vi.spyOn((await import('tinypool')).Tinypool.prototype, 'run');
  const many = await new TestSite().import({ 'a.json': issues });
  const elsewhere = run.mock.calls.flatMap(([{ name, items }]) =>
    name === 'makePage' ? items : [],
  );
  expect(elsewhere.map(({ id }) => id)).toContain('lf-100');

  run.mockClear();
  const few = await new TestSite().import({ 'a.json': issues.slice(0, 3) });
  expect(run).not.toHaveBeenCalled();
  expect(many.mdx('lf-100')).toBe(few.mdx('lf-100'));
});
