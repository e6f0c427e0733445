import { describe, expect, test } from 'vitest';
import { readPage } from '../store/read.ts';
import { bugzillaBug, bugzillaXml, FIXED, githubIssue, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';
import { pageOf } from './page.ts';
import { draftOfPage } from './reopen.ts';

const xml = (comments, fields = FIXED) => bugzillaXml(bugzillaBug(1, { ...fields, comments }));
const bugWith = async (comments, fields) =>
  (await imported({ 'bug.xml': xml(comments, fields) })).bug();
const jiraBug = async (description) =>
  (await imported({ 'a.json': jiraIssue('LF-1', { description }) })).bug();

const REPO = 'https://github.com/lantern/fish';

describe('the error', () => {
  test.for([
    ['2026-03-01 10:00:00 ERROR [store] segment 4 is corrupt', 'segment 4 is corrupt'],
    [
      'java.io.IOException: Too many open files\n\tat a.B.c(B.java:1)',
      'java.io.IOException: Too many open files',
    ],
    ['It fails with "could not bind the port" every time.', 'could not bind the port'],
    ['It prints this message:\nQueue orders has two owners', 'Queue orders has two owners'],
    [
      '/bin/ld: cannot find libfin.a: No such file or directory\ncollect2: error: ld returned 1 exit status',
      '/bin/ld: cannot find libfin.a: No such file or directory',
    ],
    [
      '[ERROR] Script Error {\n[ERROR]   line = 3;\n[ERROR]   message = "queue is not a function";\n[ERROR] }',
      'queue is not a function',
    ],
    [
      'The symbol no longer seems to exist:\nImportError: no module named fin',
      'ImportError: no module named fin',
    ],
    ['Expected results:\nIt starts.\n\nError: no such queue here', 'Error: no such queue here'],
    [
      'It shows the message:\n\n"No route is known for this queue"',
      'No route is known for this queue',
    ],
    ['It gives the error "this queue has no owner".', 'this queue has no owner'],
    [
      '[ERROR] Could not pack the queue:\n[ERROR]\n[ERROR] segment 4 is corrupt',
      'Could not pack the queue: segment 4 is corrupt',
    ],
    ['iOS: The queue list fails to scroll to its end', undefined],
    ['Unable to reproduce it with the settings in etc/fish.', undefined],
    ['It answers:\n{\n  "message": "Invalid queue name given"\n}', 'Invalid queue name given'],
    ['SELinux is preventing that from working.', undefined],
    ['The broker shows an error and fails.', undefined],
    ['throw new TypeError("bad: " + name);', undefined],
    ['Expected results:\nError: no such queue here', undefined],
    ['I did not see the message "invalid frame length" this time.', undefined],
    ['I didn’t see the message "invalid frame length" this time.', undefined],
  ])('in %j', async ([description, error]) => {
    expect((await bugWith([description])).error).toBe(error);
  });

  const log = 'QueueError: segment 4 is corrupt';

  test('comes from an early comment if the report speaks of one', async () => {
    const bug = await bugWith(['It crashes.', log]);
    expect(bug.error).toBe(log);
    expect(bug.evidence).toContainEqual({ fact: 'error', comment: 1 });
  });

  test('comes from a later comment only if it is unmistakable', async () => {
    const thread = (line) => bugWith(['Orders get lost.', line]);
    expect((await thread(log)).error).toBe(log);
    expect((await thread('fishd: cannot reach the mirror')).error).toBeUndefined();
  });

  test('is not what is printed after the fix', async () => {
    expect((await bugWith(['It crashes.', 'This has been merged.', log])).error).toBeUndefined();
  });

  test('nor is the title, in a thread without its report', async () => {
    const thread = `This has been merged.\nNow it prints ${log}\n`;
    const bug = (
      await imported({ 'a.txt': thread }, { sources: [{ path: 'a.txt', format: 'thread' }] })
    ).bug();
    expect(bug.title).toBe('Problem with a fix and no report');
    expect(bug.error).toBeUndefined();
  });
});

describe('the workaround', () => {
  test.for([
    ['Workaround: Restart the broker.\n\nThe fix is in review.', 'Restart the broker.'],
    [
      'Thanks for the report. As a workaround, turn off batching.\n\nRegards',
      'As a workaround, turn off batching.',
    ],
    ['Removing the lock file fixes the problem.', 'Removing the lock file fixes the problem.'],
    ['If I disable batching it works.', 'If I disable batching it works.'],
    [
      'Same here. I emptied the spool. That fixed it for me, after restarting twice.',
      'I emptied the spool. That fixed it for me, after restarting twice.',
    ],
    ['I solved it by emptying the spool.', 'I solved it by emptying the spool.'],
    ['Possible workaround\n\nEmpty the spool.', 'Possible workaround\n\nEmpty the spool.'],
    [
      'I found a workaround.\n\nSet the batch size to 1.\n\nOur cluster has six nodes.',
      'I found a workaround.\n\nSet the batch size to 1.',
    ],
    ['It can be solved by downgrading the client.', 'It can be solved by downgrading the client.'],
    [
      'We will not fix this, the workaround is to use one node.',
      'We will not fix this, the workaround is to use one node.',
    ],
    [
      'The solution is to restart it, then disable batching.',
      'The solution is to restart it, then disable batching.',
    ],
    [
      '- It is slow\n- Workaround:\n\n1. Stop it\n2. Empty the spool',
      '1. Stop it\n2. Empty the spool',
    ],
    ['We can work around it in the installer.', undefined],
    ['Downgrading the priority, as there is a workaround.', undefined],
    ['Removing the lock file works, but then the broker does not start.', undefined],
    ['That is an unrelated issue. For now, you can use one node.', undefined],
    ['The workaround is `fish --serial`', 'The workaround is \\`fish --serial\\`'],
    ['Setting the batch size no longer works.', undefined],
    ['The workaround proposed above works, using one node.', undefined],
    ['This can be fixed by locking the index first.', undefined],
    ['Using your workaround for now.', undefined],
    ['Is there a workaround for this?', undefined],
    ['We have no workaround so far.', undefined],
    ['Workaround provided.', undefined],
    ["I tried removing the lock file as a workaround, but it didn't help.", undefined],
    ['Adding a lock to the writer should fix the problem.', undefined],
    ['This patch fixes the problem.', undefined],
    ['Upgrading to the latest release fixes the problem.', undefined],
    ['Running the broker on one node works.', undefined],
  ])('in %j', async ([comment, workaround]) => {
    const bug = await bugWith(['It fails.\n\nWorkaround: none known', comment]);
    expect(bug.workaround).toBe(workaround);
  });

  const advice = 'As a workaround, turn off batching.';
  const other = 'Another workaround is to use one node.';
  test.for([
    [["That workaround doesn't work."], undefined],
    [['I tried the workaround, but it still hangs.', other], other],
    [['That did not help.', 'The workaround works here.'], advice],
    [["The workaround doesn't work on Windows."], advice],
  ])('after the replies %j', async ([replies, workaround]) => {
    expect((await bugWith(['It fails.', advice, ...replies])).workaround).toBe(workaround);
  });

  test('ends with its section', async () => {
    const bug = await jiraBug('h3. Workaround\nUse one node.\nh3. Customer\nA large shop.');
    expect(bug.workaround).toBe('Use one node.');
  });

  test('keeps its markup and its code, and stops there', async () => {
    const bug = await jiraBug(
      'It hangs. For now you can use {{--serial}}:\n{code}fish --serial{code}\nOur cluster has six nodes.',
    );
    expect(bug.workaround).toBe('For now you can use `--serial`:\n\n```\nfish --serial\n```');
  });

  test('goes on under a headline as far as its code does', async () => {
    const bug = await jiraBug(
      'It hangs.\n\nOur workaround:\n\nOpen the settings.\n\nThey are in etc.\n{code}batch = 1{code}\nOur cluster has six nodes.',
    );
    expect(bug.workaround).toMatch(/^Our workaround:.*batch = 1\n```$/s);
  });

  test('shows no part of a program that is too long to quote', async () => {
    const bug = await jiraBug(
      `Here is a workaround:\n{code}${'drain(queue);\n'.repeat(200)}{code}`,
    );
    expect(bug.workaround).toBe('Here is a workaround:\n\n…');
  });
});

test.for([
  ['This happens because the index is read before the lock is taken.', true],
  ['The problem is that the writer never flushes.', true],
  ['The broker fails at the start because the package does not include the schema.', true],
  ['The writer passes a null pointer to the parser, which causes the crash.', true],
  ['This will cause the same failure if the queue is empty.', false],
  ['The reason we want this is that our cluster is large.', false],
  ['The root cause is that the index is copied first.', true],
  ['The chart is empty, which looks like an outage.', false],
  ['It is not a disk failure because the self-test passes.', false],
  ['This looks like a driver bug.', true],
  ['I narrowed it down to the new index.', true],
  ['I cannot test this because my broker is down.', false],
  [
    'Since the last update of the broker, it crashes within seconds after a client connects.',
    false,
  ],
  ['Is this caused by the new index?', false],
  ['Maybe it is caused by the new index.', false],
  ['It is not caused by the new index.', false],
  ['Closing this because it does not work that way.', false],
])('the cause in %j', async ([comment, isCause]) => {
  expect((await bugWith(['It fails.', comment])).cause).toBe(isCause ? comment : undefined);
});

describe('the fixing changes', () => {
  test.for([
    [
      [`PR: ${REPO}/pull/7/files`, `Backport:\n${REPO}/pull/8.`],
      ['pull/7', 'pull/8'],
    ],
    [[`Fixed in ${REPO}/commit/a1b2c3d#diff-1`, `${REPO}/commit/a1b2c3d4e5`], ['commit/a1b2c3d']],
    [[`${REPO}/pull/7`, `That PR was closed. New one: ${REPO}/pull/9`], ['pull/9']],
    [[`${REPO}/pull/7\n\nThis PR has been declined.`, `${REPO}/pull/9`], ['pull/9']],
    [[`${REPO}/pull/7`, `Here is the revert: ${REPO}/pull/8`, `${REPO}/pull/9`], ['pull/9']],
    [[`${REPO}/pull/7`, `Test case PR: ${REPO}/pull/9`], ['pull/7']],
    [[`Started a PR: ${REPO}/pull/7`], ['pull/7']],
    [[`It started with ${REPO}/pull/7`], undefined],
    [[`This was introduced by\n${REPO}/pull/7`], undefined],
    [[`The writer has looked like that from ${REPO}/commit/a1b2c3d on.`], undefined],
  ])('in %j', async ([comments, paths]) => {
    const { changes } = await bugWith(['It fails.', ...comments]);
    expect(changes).toEqual(paths?.map((path) => `${REPO}/${path}`));
  });

  test('are not named while the bug is open', async () => {
    expect((await bugWith(['It fails.', `PR: ${REPO}/pull/7`], {})).changes).toBeUndefined();
  });

  test('may be a bare number on GitHub', async () => {
    const issue = githubIssue(1, {
      body: 'Fixed by #7.',
      state: 'closed',
      state_reason: 'completed',
    });
    expect((await imported({ 'a.json': issue })).bug().changes).toEqual([`${REPO}/pull/7`]);
  });
});

describe('what was extracted', () => {
  const answer = `QueueError: segment 4 is corrupt\n\nIt is caused by a stale lock.\n\nAs a workaround, remove the lock.`;
  const fix = `PR: ${REPO}/pull/7`;
  const FACTS = ['error', 'workaround', 'cause', 'changes'];

  test('names its comment, and is the same when the page is reopened', async () => {
    const site = await imported({ 'bug.xml': xml(['It crashes.', answer, fix]) });
    const stored = readPage({ text: site.mdx('bz-1'), file: 'bz-1.mdx' });
    expect(stored.bug.evidence.map(({ fact, comment }) => [fact, comment]).toSorted()).toEqual([
      ['cause', 1],
      ['changes', 2],
      ['error', 1],
      ['workaround', 1],
    ]);
    const draft = draftOfPage(stored);
    expect(pageOf(draft, []).bug).toMatchObject(stored.bug);

    draft.parts.discussion.posts = [];
    const { bug } = pageOf(draft, []);
    expect(FACTS.filter((fact) => bug[fact])).toEqual([]);
  });
});
