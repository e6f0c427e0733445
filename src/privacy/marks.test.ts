import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, githubIssue, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

const restBug = (comments, fields = {}) => ({
  id: 7,
  summary: 'The broker stops',
  status: 'NEW',
  groups: [],
  last_change_time: '2026-03-02T00:00:00Z',
  comments,
  ...fields,
});

const thread = (...tags) => [
  { count: 0, text: 'It stops.', tags: [] },
  { count: 1, text: 'Cheap watches', tags },
];

describe('a comment tagged as spam or abuse', () => {
  test.each(['spam', 'Abusive'])('is withheld when tagged %s', async (tag) => {
    const site = await imported({ 'a.json': restBug(thread('me-too', tag)) });
    expect(site.bug().report).toBe('It stops.');
    expect(site.leaks('watches')).toEqual([]);
  });

  test('is published under any other tag', async () => {
    const site = await imported({ 'a.json': restBug(thread('spam-filter', 'workaround')) });
    expect(site.bug().comments).toHaveLength(1);
  });

  test('is taken back by a reply of comments alone', async () => {
    const site = await imported({ 'a.json': restBug(thread()) });
    await site.import({ 'b.json': { bugs: { 7: { comments: thread('spam') } } } });
    expect(site.leaks('watches')).toEqual([]);
  });

  test('is withheld from page text', async () => {
    const page = `Bug 7 - The broker stops\nStatus: NEW\nProduct: Lanternfish\nComponent: Broker
Description Jo Doe 2026-03-01 09:00:00 UTC\nIt stops.
Comment 1 Al Roe 2026-03-02 09:00:00 UTC Comment hidden (obsolete, spam)\nCheap watches`;
    const site = await imported({ 'page.txt': page });
    expect(site.bug().report).toBe('It stops.');
    expect(site.leaks('watches')).toEqual([]);
  });
});

describe('an embargo', () => {
  const everyTracker = (title, label) => ({
    'a.xml': bugzillaXml(bugzillaBug(1, { short_desc: title, keywords: `Triaged, ${label}` })),
    'b.json': jiraIssue('LF-2', { summary: title, labels: ['triaged', label] }),
    'c.json': githubIssue(3, { title, labels: [{ name: label }] }),
    'd.csv': `Issue key,Summary,Labels,Labels,Security Level\nLF-4,${title},triaged,${label},\n`,
  });

  test.each([
    ['CVE-2031-7 EMBARGOED broker: overflow', 'bug'],
    ['[Embargoed] Overflow', 'bug'],
    ['broker: EMBARGOED overflow', 'bug'],
    ['Overflow in the broker - EMBARGOED', 'bug'],
    ['Embargo: overflow', 'bug'],
    ['Overflow', 'EMBARGOED'],
    ['Overflow', 'security/embargo'],
  ])('withholds "%s" with the label %s', async (title, label) => {
    expect((await imported(everyTracker(title, label))).ids()).toEqual([]);
  });

  test.each([
    ['Show the EMBARGOED banner in red', 'bug'],
    ['Embargoed articles are listed twice', 'embargo-lifted'],
    ['UNEMBARGOED overflow', 'not-embargoed'],
  ])('is not seen in "%s" with the label %s', async (title, label) => {
    expect((await imported(everyTracker(title, label))).ids()).toHaveLength(4);
  });
});
