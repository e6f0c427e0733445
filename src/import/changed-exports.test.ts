import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { jiraIssue } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';

const LATER = { updated: '2026-09-01T00:00:00Z' };
const SECRET =
  'The staging cluster behind the north gate accepts any badge after midnight on weekends';

const FILES = {
  'a.json': [jiraIssue('LF-1', { description: 'Mail ops@corp.example.net' }), jiraIssue('LF-2')],
  'b.json': [
    jiraIssue('LF-2', { ...LATER, summary: 'Newer', comment: undefined }),
    jiraIssue('LF-3'),
  ],
  'c.json': [
    jiraIssue('LF-4', {
      comments: [{ body: SECRET, visibility: { type: 'role', value: 'Staff' } }],
    }),
  ],
  'd.json': [jiraIssue('LF-5')],
};

/** Imports the files twice with a change between, and checks the result against a run with no cache. */
async function importAgain(change, prepare = () => {}) {
  const site = await new TestSite().import(FILES);
  await prepare(site);
  const uncached = new TestSite();
  fs.cpSync(site.path('content'), uncached.path('content'), { recursive: true });

  const files = { ...FILES, ...change };
  const decode = vi.spyOn(TextDecoder.prototype, 'decode');
  site.diagnostics.length = 0;
  await site.import(files, { prune: true });
  const texts = decode.mock.results.map(({ value }) => value);
  decode.mockRestore();
  await uncached.import(files, { prune: true });
  expect(site.contents('content')).toEqual(uncached.contents('content'));
  const said = ({ diagnostics }) => diagnostics.map(({ message }) => message);
  expect(said(site)).toEqual(said(uncached));
  return { site, read: Object.keys(files).filter((name) => texts.includes(site.read(name))) };
}

test('an unchanged export is not read, unless it holds withheld text', async () => {
  const { site, read } = await importAgain({
    'd.json': [
      jiraIssue('LF-5', { ...LATER, comments: [{ body: `${SECRET}.`, created: LATER.updated }] }),
    ],
  });
  expect(read).toEqual(['c.json', 'd.json']);
  expect(site.leaks('north gate')).toEqual([]);
  expect(site.messages).toContain('email 1');
});

test('or shares a bug with one that is read', async () => {
  const { site, read } = await importAgain({ 'a.json': [jiraIssue('LF-2')] });
  expect(read).toEqual(['a.json', 'b.json', 'c.json']);
  expect(site.ids()).toEqual(['lf-2', 'lf-3', 'lf-4', 'lf-5']);
});

test('or a page of it has gone', async () => {
  const { read } = await importAgain({}, (site) => fs.rmSync(site.path('content/bugs/lf-5.mdx')));
  expect(read).toEqual(['c.json', 'd.json']);
});

test('every export is read when a bug is restricted, since it may be there under another name', async () => {
  const moved = { ...jiraIssue('LF-5', { ...LATER, security: { name: 'Staff' } }), key: 'SEC-1' };
  const { site, read } = await importAgain({ 'e.json': [moved] });
  expect(read).toHaveLength(5);
  expect(site.ids()).not.toContain('lf-5');
});
