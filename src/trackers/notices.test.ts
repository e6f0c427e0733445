import { expect, test } from 'vitest';
import { jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

test("a notice that came along from another tracker does not get this tracker's address", async () => {
  const description = 'Migrated: *** Bug 12 has been marked as a duplicate of this bug. ***';
  const site = await imported({ 'issue.json': jiraIssue('LF-1', { description }) });
  expect(site.bug().links).toEqual([{ type: 'duplicated-by', id: 'bz-12' }]);
});
