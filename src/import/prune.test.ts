import { expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, githubIssue, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

const server = (startAt, total, key) => ({ startAt, total, issues: [jiraIssue(key)] });
const cloud = (key, paging) => ({ ...paging, issues: [jiraIssue(key)] });
const feed = (start, total, key) =>
  `<rss><channel><issue start="${start}" end="${start + 1}" total="${total}"/><item><key id="${start}">${key}</key><votes>0</votes></item></channel></rss>`;
const rest = (offset, id) => ({
  offset,
  total_matches: 2,
  bugs: [{ id, summary: 'A', status: 'NEW', groups: [] }],
});
const search = (number, fields) => ({ total_count: 2, items: [githubIssue(number)], ...fields });
const whole = bugzillaXml(bugzillaBug(1));

/** Imports a folder with `--prune`, into a site whose only page is bz-99. */
async function pruned(files) {
  const site = await imported({ 'old.xml': bugzillaXml(bugzillaBug(99)) });
  site.write(Object.fromEntries(Object.entries(files).map(([name, each]) => [`in/${name}`, each])));
  const failure = await site.import({}, { inputs: [site.path('in')], prune: true }).then(
    () => undefined,
    (error) => error,
  );
  return { ids: site.ids(), blamed: failure?.problems[0].file.split('/').at(-1) };
}

test.for([
  ['a login page', { a: whole, bad: '<!DOCTYPE html><title>Log in</title>' }],
  ['unknown JSON', { a: whole, 'bad.json': { status: 401 } }],
  ['a failed download', { a: whole, 'bad.xml.gz': 'Unauthorized' }],
  ['an error reply', { a: whole, bad: { errorMessages: ['Log in'] } }],
  ['a skipped row', { bad: 'Bug ID,Summary,Groups\n1,A,\nodd,B,\n' }],
  ['a first page', { bad: server(0, 2, 'LF-1') }],
  ['a last page', { bad: server(1, 2, 'LF-2') }],
  ['a page saved twice', { bad: server(0, 2, 'LF-1'), c: server(0, 2, 'LF-1') }],
  ['first pages of two searches', { bad: server(0, 2, 'LF-1'), c: server(0, 2, 'UI-2') }],
  ['a page with a token', { bad: cloud('LF-1', { nextPageToken: 'x' }) }],
  [
    "another search's end",
    { bad: cloud('LF-1', { isLast: false }), c: cloud('UI-2', { isLast: true }) },
  ],
  ['a page of XML', { bad: feed(0, 2, 'LF-1') }],
  ["a page of Bugzilla's", { bad: rest(0, 1) }],
  ["a page of GitHub's", { bad: search(1) }],
  ['a search that timed out', { bad: search(1, { total_count: 1, incomplete_results: true }) }],
])('--prune changes nothing given %s', async ([, files]) => {
  expect(await pruned(files)).toEqual({ ids: ['bz-99'], blamed: expect.stringMatching(/^bad/) });
});

test.for([
  ['a stray note', { a: whole, 'todo.txt': 'Buy milk' }],
  ["all of Server's pages", { a: server(0, 2, 'LF-1'), b: server(1, 2, 'LF-2') }],
  ['all pages in one file', { a: [server(0, 2, 'LF-1'), server(1, 2, 'LF-2')] }],
  [
    "all of Cloud's pages",
    { a: cloud('LF-1', { nextPageToken: 'x' }), b: cloud('LF-2', { isLast: true }) },
  ],
  ['all pages of XML', { a: feed(0, 2, 'LF-1'), b: feed(1, 2, 'LF-2') }],
  ["all of Bugzilla's pages", { a: rest(0, 1), b: rest(1, 2) }],
  ["Bugzilla's pages by id", { a: rest(0, 1), b: { ...rest(0, 2), total_matches: 1 } }],
  ["all of GitHub's pages", { a: search(1), b: search(2) }],
])('--prune goes ahead given %s', async ([, files]) => {
  const { ids, blamed } = await pruned(files);
  expect([ids.includes('bz-99'), blamed]).toEqual([false, undefined]);
});
