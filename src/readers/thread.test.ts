import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

const OPENING =
  'Description of problem: Hi all, the broker drops messages after a restart. See bug 12. Actual results: It is empty';
const CLOSING =
  'Since the problem described in this bug report should be resolved in a recent advisory, it has been closed with a resolution of ERRATA. LFBA-2026:0101';

test('a bare thread gets a derived title, and no number from its text', async () => {
  const bug = (await imported({ 'a.txt': `${OPENING}\nOn it.\n${CLOSING}` })).bug();
  expect(bug).toMatchObject({
    title: 'The broker drops messages after a restart',
    state: 'fixed',
    advisories: ['LFBA-2026:0101'],
  });
  expect(bug.id).toMatch(/^thread-[\da-f]+$/);
  expect(bug.evidence).toContainEqual({ fact: 'title', comment: 0 });
});

test('its id survives a new name, other line ends and more comments, and a shorter copy changes nothing', async () => {
  const site = await imported({ 'a.txt': `${OPENING}\nOn it.` });
  await site.import({ 'b.txt': `${OPENING}\r\nOn it.\r\n${CLOSING}\r\n` });
  await site.import({ 'a.txt': `${OPENING}\nOn it.` });
  expect(site.ids()).toHaveLength(1);
  expect(site.bug().comments).toHaveLength(2);
});

test('two threads that open alike stop the import, until one has an id', async () => {
  const files = { 'a.txt': `${OPENING}\nOn it.`, 'b.txt': `${OPENING}\nNot ours.` };
  await expect(imported(files)).rejects.toMatchObject({
    problems: [{ hint: expect.stringContaining('`id`') }],
  });
  expect((await imported(files, { sources: [{ path: 'b.txt', id: 'bz-5' }] })).ids()).toHaveLength(
    2,
  );
});

test('text with no sign of a tracker needs `format: thread`', async () => {
  const files = { 'a.txt': 'The broker is slow today.\nSo it is.' };
  await expect(imported(files)).rejects.toThrow('no sign of coming from a tracker');
  expect(
    (await imported(files, { sources: [{ path: 'a.txt', format: 'thread' }] })).bug().title,
  ).toBe('The broker is slow today');
});

describe('an export with text before it', () => {
  const report = 'Description of problem: It hangs. Actual results: hush';
  const xml = bugzillaXml(bugzillaBug(1, { group: 'staff', comments: [report] }));
  const json = JSON.stringify(jiraIssue('LF-1', { security: { id: '1' }, description: report }));

  test.for([
    [`This XML file does not appear to have any style information.\n${xml}`, 'from a browser'],
    [`HTTP/2 200\r\ncontent-type: application/json\r\n\r\n${json}`, 'HTTP headers'],
  ])('is refused with the cause, %#', async ([content, cause]) => {
    await expect(imported({ 'a.txt': content })).rejects.toThrow(cause);
  });

  test.for([xml, json])('is never published as a thread, %#', async (content) => {
    await expect(imported({ 'a.txt': `Saved on Monday\n${content}` })).rejects.toThrow(
      'not published',
    );
  });
});
