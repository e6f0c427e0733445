import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, jiraIssue } from '../testing/exports.ts';
import { imported, importedAsPublic, TestSite } from '../testing/site.ts';

const chosen = (key, fields) => jiraIssue(key, { security: undefined, ...fields });
const LIST = 'Bug ID,Summary\n1,From the list\n';

describe.for([
  ['a.csv', LIST],
  ['a.xml', bugzillaXml('<bug><bug_id>1</bug_id><short_desc>A</short_desc></bug>')],
  ['a.jsonl', '{"id":1,"summary":"A","status":"NEW"}\n'],
  ['b.csv', 'Key,Summary\nLF-1,A\n'],
  ['b.xml', '<rss><channel><item><key id="1">LF-1</key></item></channel></rss>'],
  ['b.json', { issues: [chosen('LF-1', { issuelinks: [], attachment: [] })] }],
])('%s, which cannot show a restriction,', ([name, content]) => {
  test('stops the import, and names both ways on', async () => {
    const site = new TestSite();
    await expect(site.import({ [name]: content })).rejects.toMatchObject({
      problems: [{ file: site.path(name), hint: expect.stringMatching(/--public.*public: true/) }],
    });
    expect(site.ids()).toEqual([]);
  });

  test('is published with the option or the setting', async () => {
    const sources = [{ path: name, public: true }];
    expect((await importedAsPublic({ [name]: content })).ids()).toHaveLength(1);
    expect((await imported({ [name]: content }, { sources })).ids()).toHaveLength(1);
  });
});

test('a fuller record in the input vouches for its own bug only', async () => {
  const xml = bugzillaXml(bugzillaBug(1));
  expect((await imported({ 'a.xml': xml, 'b.csv': LIST })).ids()).toEqual(['bz-1']);
  await expect(imported({ 'a.xml': xml, 'b.csv': `${LIST}2,Other\n` })).rejects.toThrow(
    'so BZ#2 may be',
  );
});

test.for([
  [
    'its system fields',
    chosen('LF-1', { creator: null, subtasks: [], votes: {}, watches: {}, workratio: -1 }),
  ],
  ['the names of its fields', { names: { security: 'Security Level' }, issues: [chosen('LF-1')] }],
  [
    'another issue of the reply',
    { issues: [chosen('LF-1'), chosen('LF-2', { security: { id: 1 } })] },
  ],
  ['another issue of the list', [chosen('LF-1'), chosen('LF-2', { security: { id: 1 } })]],
])('Jira JSON shows by %s that the security level is empty', async ([, json]) => {
  expect((await imported({ 'a.json': json })).ids()).toEqual(['lf-1']);
});

test('--public holds for one run, and not against `public: false`', async () => {
  const site = new TestSite({ 'a.csv': LIST });
  expect((await site.run('import', 'a.csv', '--public')).status).toBe(0);
  expect((await site.run('import', 'a.csv')).status).toBe(1);
  const sources = [{ path: 'a.csv', public: false }];
  await expect(importedAsPublic({ 'a.csv': LIST }, { sources })).rejects.toThrow(
    'may be restricted',
  );
});

test('a full Jira issue speaks for one that hides a field, but not for a thin one', async () => {
  const system = { creator: null, subtasks: [], issuelinks: [], votes: {} };
  const issues = [chosen('LF-1', { ...system, attachment: [] }), chosen('LF-2', system)];
  expect((await imported({ 'a.json': issues })).ids()).toHaveLength(2);
  await expect(imported({ 'a.json': [...issues, chosen('LF-3')] })).rejects.toThrow('so LF-3 may');
});
