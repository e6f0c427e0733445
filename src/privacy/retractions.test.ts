import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, fixedIn, jiraIssue } from '../testing/exports.ts';
import { imported, TestSite } from '../testing/site.ts';

const LATER = '2026-05-01 09:00:00 +0000';

describe('a description that a newer whole record lacks', () => {
  test('is taken back by Bugzilla XML with no visible comment, for good', async () => {
    const old = { 'a.xml': bugzillaXml(bugzillaBug(1, { comments: ['hush', 'hush too'] })) };
    const site = await imported(old);
    const bare = bugzillaBug(1, { comments: [], reporter: 'qe', delta_ts: LATER });
    expect((await site.import({ 'b.xml': bugzillaXml(bare) })).leaks('hush')).toEqual([]);
    expect((await site.import(old)).leaks('hush')).toEqual([]);
  });

  test('stays when the XML is of chosen fields', async () => {
    const site = await imported({ 'a.xml': bugzillaXml(bugzillaBug(1)) });
    await site.import({ 'b.xml': bugzillaXml(bugzillaBug(1, { comments: [], delta_ts: LATER })) });
    expect(site.bug().report).toBe('It fails.');
  });

  test('is taken back by Jira JSON that leaves empty fields out', async () => {
    const site = await imported({ 'a.json': jiraIssue('LF-1', { description: 'hush' }) });
    const system = { creator: null, subtasks: [], issuelinks: [], attachment: [], votes: {} };
    await site.import({
      'b.json': jiraIssue('LF-1', { ...system, description: undefined, updated: LATER }),
    });
    expect(site.leaks('hush')).toEqual([]);
  });
});

describe('a restricted Jira row with only a number', () => {
  const issue = { 'a.json': jiraIssue('LF-1', { description: 'hush' }) };
  const row = { 'b.csv': 'Summary,Issue id,Updated,Security Level\nA,101,2026-04-01,Staff\n' };

  test.each([
    ['after', [issue, row]],
    ['before', [row, issue]],
    ['beside', [{ ...issue, ...row }]],
  ])('withholds the issue when imported %s it', async (_, runs) => {
    const site = new TestSite();
    for (const files of runs) await site.import(files);
    expect([site.ids(), site.leaks('hush')]).toEqual([[], []]);
  });

  test('gives way to a later public record', async () => {
    const site = await imported({ ...issue, ...row });
    await site.import({ ...row, 'c.json': jiraIssue('LF-1', { updated: LATER }) });
    expect(site.ids()).toContain('lf-1');
    expect(site.ids()).not.toContain('jira-101');
  });
});

test('a restricted Jira issue does not come back as an older row with only its number', async () => {
  const site = await imported({ 'a.json': jiraIssue('LF-1', { security: { name: 'Staff' } }) });
  await site.import({ 'b.csv': 'Summary,Issue id\nhush,101\nOther,102\n' }, { public: true });
  expect(site.ids()).toEqual(['jira-102']);
});

test('notes know of a withheld fix from the committed files, which name no release', async () => {
  const security = { name: 'Staff' };
  const site = await imported({
    'a.json': [
      jiraIssue('LF-1', fixedIn('2.1.1')),
      jiraIssue('LF-2', { ...fixedIn('2.1.1'), security }),
      jiraIssue('LF-3', { ...fixedIn('2.1.2'), security }),
      jiraIssue('LF-4', { ...fixedIn('2.1.1'), security, project: { name: 'Anglerfish' } }),
    ],
  });
  for (const name of ['.bugbook', 'a.json']) fs.rmSync(site.path(name), { recursive: true });
  const { stderr } = await site.run('notes', 'Lanternfish', '2.1.1');
  expect(stderr.match(/\S+: withheld/g)).toEqual(['lf-2: withheld']);
  expect(site.read('content/bugs/restrictions.json')).not.toMatch(/fish|2\.1/i);
});
