import { expect, test } from 'vitest';
import { jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

test.for([
  ['Duplicate', 'Marking as duplicate of LF-2.', ['lf-2']],
  ['Duplicate', 'Dupe of OTHER-7', ['other-7']],
  ['Duplicate', 'A dup of LF-2.\n\nNo, it is a duplicate of LF-3.', ['lf-3']],
  ['Duplicate', 'Is this a duplicate of LF-2?', []],
  ['Duplicate', "This isn't a duplicate of LF-2.", []],
  ['Duplicate', 'LF-3 is a duplicate of LF-2.', []],
  ['Fixed', 'Marking as duplicate of LF-2.', []],
])('resolved as %s, %j makes it a duplicate of %j', async ([name, comment, originals]) => {
  const fields = { status: { name: 'Closed' }, resolution: { name }, comments: [comment] };
  const { links = [] } = (await imported({ 'a.json': [jiraIssue('LF-1', fields)] })).bug();
  expect(links.flatMap(({ type, id }) => (type === 'duplicate-of' ? id : []))).toEqual(originals);
});

test('the original of a duplicate is the only bug that its closing comment names', async () => {
  const expected = [
    ['This will be handled in LF-20.', ['lf-20']],
    ['This will be handled in LF-20 and LF-21.', []],
    ['LF-20 does not cover this.', []],
  ];
  const created = '2026-04-01T10:00:00Z';
  const issues = expected.map(([body], index) =>
    jiraIssue(`LF-${index + 1}`, {
      status: { name: 'Closed' },
      resolution: { name: 'Duplicate' },
      resolutiondate: created,
      comment: { comments: [{ id: '1', body, created }], total: 1 },
    }),
  );
  const site = await imported({ 'a.json': issues });
  const originals = (id) =>
    site.bug(id).links.flatMap((link) => (link.type === 'duplicate-of' ? link.id : []));
  expect(expected.map(([body], index) => [body, originals(`lf-${index + 1}`)])).toEqual(expected);
});
