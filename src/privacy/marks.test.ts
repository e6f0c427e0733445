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

  test('comes back only with a later export that shows tags', async () => {
    const site = await imported({ 'a.json': restBug(thread('spam')) });
    const comments = ['It stops.', 'Cheap watches'];
    await site.import({ 'b.xml': bugzillaXml(bugzillaBug(7, { comments })) });
    expect(site.leaks('watches')).toEqual([]);
    await site.import({
      'c.json': restBug(thread(), { last_change_time: '2026-05-01T00:00:00Z' }),
    });
    expect(site.bug().comments).toHaveLength(1);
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
    ['embargoed - overflow', 'bug'],
    ['Embargo CVE-2031-7 overflow', 'bug'],
    ['[Embargoed until 2031-05-01] overflow', 'bug'],
    ['broker EMBARGOED overflow in the queue', 'bug'],
    ['Overflow', 'EMBARGOED'],
    ['Overflow', 'security/embargo'],
  ])('withholds "%s" with the label %s', async (title, label) => {
    expect((await imported(everyTracker(title, label))).ids()).toEqual([]);
  });

  test.each([
    ['Show the EMBARGOED banner in red', 'bug'],
    ['Embargoed articles are listed twice', 'embargo-lifted'],
    ['Feeds: embargo date is wrong (no embargo)', 'bug'],
    ['UNEMBARGOED overflow', 'not-embargoed'],
  ])('is not seen in "%s" with the label %s', async (title, label) => {
    expect((await imported(everyTracker(title, label))).ids()).toHaveLength(4);
  });
});

test('an embargo by label is lifted only by a record that shows labels', async () => {
  const site = await imported({ 'a.json': jiraIssue('LF-1', { labels: ['embargoed'] }) });
  const updated = '2026-05-01T00:00:00Z';
  expect((await site.import({ 'b.json': jiraIssue('LF-1', { updated }) })).ids()).toEqual([]);
  await site.import({ 'c.json': jiraIssue('LF-1', { updated, labels: [] }) });
  expect(site.ids()).toEqual(['lf-1']);
});

test('an embargo by field is lifted only by a record that has the field', async () => {
  const site = await imported({ 'a.json': jiraIssue('LF-1', { embargoed: 'True' }) });
  const updated = '2026-05-01T00:00:00Z';
  await site.import({
    'b.json': jiraIssue('LF-1', { updated, labels: [] }),
    'c.csv': `Issue id,Summary,Updated,Security Level\n101,Overflow,${updated},\n`,
  });
  expect(site.ids()).toEqual([]);
  await site.import({ 'd.json': jiraIssue('LF-1', { updated, embargoed: null }) });
  expect(site.ids()).toEqual(['lf-1']);
});

describe("a service desk's comment", () => {
  const project = { key: 'SD', name: 'Support', projectTypeKey: 'service_desk' };
  const flagged = (internal) => [{ key: 'sd.public.comment', value: { internal } }];
  const comments = [
    { body: 'Cloud', jsdPublic: true },
    { body: 'Server', properties: flagged(false) },
    { body: 'Unflagged' },
    { body: 'Internal', properties: flagged(true) },
  ];
  const texts = (site) => site.bug().comments.map(({ text }) => text);

  test.each([{ project }, { customfield_1: { requestType: { id: '3' } } }])(
    'needs a public flag, in an issue with %j',
    async (fields) => {
      const site = await imported({ 'a.json': jiraIssue('SD-1', { ...fields, comments }) });
      expect(texts(site)).toEqual(['Cloud', 'Server']);
      expect(site.messages).toMatch(/Withheld 1 comment from CSV or a service desk/);
    },
  );

  test("is published on the maintainer's word, and taken back with it", async () => {
    const files = { 'a.json': jiraIssue('SD-1', { project, comments }) };
    const site = await imported(files);
    expect(texts(await site.import(files, { public: true }))).toEqual([
      'Cloud',
      'Server',
      'Unflagged',
    ]);
    expect(texts(await site.import(files))).toEqual(['Cloud', 'Server']);
  });

  test('is cut from a public reply that quotes it, for as long as it is withheld', async () => {
    const body = 'Hushco will cancel the contract unless this is mended by Friday';
    const reply = { body: `{quote}${body}{quote}\nWe are on it.`, jsdPublic: true };
    const files = { 'a.json': jiraIssue('SD-1', { project, comments: [{ body }, reply] }) };
    const site = await imported(files);
    expect(texts(site)).toEqual(['[masked copy of private text]\nWe are on it.']);
    expect(texts(await site.import(files, { public: true }))[1]).toContain(body);
  });

  test('is withheld from XML, which has no flag', async () => {
    const item = (key, requestType) =>
      `<item><key id="${key.at(-1)}">${key}</key><summary>A</summary><votes>0</votes><comments><comment id="1">Note</comment></comments>
      <customfields><customfield id="customfield_1" key="com.atlassian.servicedesk:vp-origin"><customfieldvalues><customfieldvalue>${requestType}</customfieldvalue></customfieldvalues></customfield></customfields></item>`;
    const site = await imported({
      'a.xml': `<rss><channel>${item('SD-1', 'sd/help')}${item('LF-2', '')}</channel></rss>`,
    });
    expect(['sd-1', 'lf-2'].map((id) => site.bug(id).comments.length)).toEqual([0, 1]);
  });
});
