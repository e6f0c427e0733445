import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, FIXED, githubIssue, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

const siteWith = (comments, fields = FIXED) =>
  imported({ 'bug.xml': bugzillaXml(bugzillaBug(1, { ...fields, comments })) });
const bugWith = async (comments, fields) => (await siteWith(comments, fields)).bug();

test('splits the template into sections and drops the empty ones', async () => {
  const site = await siteWith([
    'Description of problem: It hangs.\n\nHow reproducible:\n\nSteps to Reproduce:\n1.\n2.\n\nActual results:\nNothing\n\nAdditional info:',
  ]);
  expect(site.mdx('bz-1').split('\n---\n')[1]).toBe(
    '\n## Description of problem\n\nIt hangs.\n\n## Actual results\n\nNothing\n',
  );
});

describe('versions in prose', () => {
  test("keeps the product's apart from its neighbours', with the comment", async () => {
    const bug = await bugWith([
      'Version-Release number of selected component (if applicable):\netcd 2.1.9\nlanternfish v2.1.3\nkubernetes v1.30.2',
      'Thanks.',
      'Verified on:\nJava 21.0.2\nlanternfish-broker-2.1.5-1.el9.noarch',
    ]);
    expect(bug).toMatchObject({ foundIn: ['2.1', '2.1.3'], verifiedIn: ['2.1.5'] });
    expect(bug.fixedIn).toBeUndefined();
    expect(bug.evidence).toContainEqual({ fact: 'verifiedIn', value: '2.1.5', comment: 2 });
  });

  test.for([
    'Failed QA on 2.1.5.',
    'We will verify it on 2.1.5 tomorrow.',
    'I could not verify this with Lanternfish 2.1.5.',
    'Verified that it still fails on 2.1.5.',
    'Verified on 2.1.5: the crash is still there, no change.',
    'Can you verify with 2.1.5?',
    'Reopening. I have verified the issue with 2.1.5.',
    'Verified with Kubernetes 1.30.2 on 10.2.1.5.',
    '(In reply to Quality team from comment #0)\n> Verified on 2.1.5\n\nAre you sure',
  ])('%j is no verification', async (comment) => {
    expect((await bugWith(['It fails.', comment])).verifiedIn).toBeUndefined();
  });

  test('gives each version to the words before it', async () => {
    const bug = await bugWith([
      'It fails.',
      'Merged into 2.1.4.',
      'Reproduced on 2.1.2, and verified on 2.1.5.',
    ]);
    expect(bug).toMatchObject({
      foundIn: ['2.1', '2.1.2'],
      mergedIn: ['2.1.4'],
      verifiedIn: ['2.1.5'],
    });
  });

  test.for([
    ['Reproduced on 2.1.4 and it works fine on 2.2.1.', { foundIn: ['2.1', '2.1.4'] }],
    ['Reproduced on 2.1.4. With 2.2.1 the problem is gone.', { foundIn: ['2.1', '2.1.4'] }],
    ['Verified that the bug is fixed in 2.2.1. It was broken in 2.2.0.', { verifiedIn: ['2.2.1'] }],
  ])('%j', async ([comment, facts]) => {
    expect(await bugWith(['It fails.', comment])).toMatchObject(facts);
  });

  test.for([
    "It won't reproduce on 2.1.5.",
    'The crashes aren’t reproducible on 2.1.5.',
    'It doesnt reproduce on 2.1.5.',
    'Non-reproducible on 2.1.5.',
    'Is it reproducible on 2.1.4, 2.1.5?',
    'Can you check that it is reproducible on 2.1.5, please?',
    'Verified on 2.1.5, right?',
    'Reproduced with an old build, but not with the current Lanternfish 2.1.5.',
    "Reproduced, but I don't see it with 2.1.5.",
    'The fix is in progress for 2.1.5.',
    'I could not reproduce it today. Last year it happened.\nEnvironment:\nLanternfish 2.1.5',
    'The fix is in review, targeting 2.1.5.',
    'Merged into main, and we will backport it to 2.1.5.',
  ])('%j says nothing of a version', async (comment) => {
    expect((await bugWith(['It fails.', comment])).evidence ?? []).toEqual([]);
  });

  test.for([
    ['Reproduced on 2.1.4 but not on 2.1.5.', 'foundIn'],
    ['Reproduced on 2.1.4, not Lanternfish 2.1.5.', 'foundIn'],
    ["Reproduced on 2.1.4 but I don't see it with 2.1.5.", 'foundIn'],
    ['Reproduced on 2.1.4, 2.1.5 works fine.', 'foundIn'],
    ['Reproduced on 2.1.4, can you look?', 'foundIn'],
    ["Reproduced on 2.1.4; 2.1.5 doesn't have it.", 'foundIn'],
    ['Still happens on 2.1.4 - any ideas?', 'foundIn'],
    ['Still fails; the broker does not start on 2.1.4.', 'foundIn'],
    ['Reproduced, but not every time, on 2.1.4.', 'foundIn'],
    ["The broker won't start and still crashes on 2.1.4.", 'foundIn'],
    ['Verified on 2.1.4, OK to close?', 'verifiedIn'],
    ['The fix is in master, 2.1.4.', 'mergedIn'],
    ['The fix is in the latest nightly build 2.1.4.', 'mergedIn'],
    ['A non-root user reproduced it on 2.1.4.', 'foundIn'],
    ['Verified on 2.1.4 but not yet on 2.1.5.', 'verifiedIn'],
    ['Verified that the warning is not in the log on 2.1.4.', 'verifiedIn'],
    ['The fix is in Lanternfish v2.1.4, not in 2.1.5.', 'mergedIn'],
  ])('%j speaks only for 2.1.4', async ([comment, fact]) => {
    expect((await bugWith(['It fails.', comment])).evidence).toEqual([
      { fact, value: '2.1.4', comment: 1 },
    ]);
  });

  test('withdraws a verification that a later comment overturns', async () => {
    expect(
      (await bugWith(['It fails.', 'Verified on 2.1.5.', 'It still happens on 2.1.5.'])).verifiedIn,
    ).toBeUndefined();
  });
});

test('takes an advisory that shipped the fix, and not one that caused the bug', async () => {
  const bug = await bugWith([
    'It fails.',
    'This began with LFBA-2026:0100.',
    'Bug 55 was fixed in LFBA-2026:0099.',
    'It was not fixed by LFBA-2026:0101.',
    { text: 'Fixed in LFBA-2026:0102.', who: 'Release bot' },
  ]);
  expect(bug.advisories).toEqual(['LFBA-2026:0102']);
});

test.for([
  "This wasn't fixed in LFBA-2026:0101.",
  'It hasn’t been fixed by LFBA-2026:0101.',
  'Was this fixed in LFBA-2026:0101?',
  'Please check whether it was fixed in LFBA-2026:0101.',
  'Fixed in main but not in LFBA-2026:0101.',
])('%j names no advisory of the fix', async (comment) => {
  expect((await bugWith(['It fails.', comment])).advisories).toBeUndefined();
});

test.for([
  'Fixed in LFBA-2026:0101, please could you confirm?',
  'Fixed in 2.1.5 (not 2.1.4) by LFBA-2026:0101.',
  "If you hit this, it's fixed in LFBA-2026:0101.",
  'Fixed in LFBA-2026:0101. Can you confirm?',
  'Fixed in LFBA-2026:0101, see https://example.com/errata?id=101',
  "Fixed in LFBA-2026:0101, so it doesn't need LFBA-2026:0102.",
])('%j names the advisory of the fix', async (comment) => {
  expect((await bugWith(['It fails.', comment])).advisories).toEqual(['LFBA-2026:0101']);
});

describe('mentions', () => {
  test('in Bugzilla, in every spelling', async () => {
    const site = await siteWith([
      'See bug 2, BZ#3, https://bugzilla.example.com/show_bug.cgi?id=4 and https://bugs.example.org/show_bug.cgi?id=5. Not debug 6, bug 7.5 or UTF-8.',
    ]);
    expect(site.bug().links.map(({ id }) => id)).toEqual(
      ['bz-2', 'bz-3', 'bz-4', 'bugs-example-org-5'].toSorted(),
    );
    expect(site.mdx('bz-1')).toContain('[bug 2](https://bugzilla.example.com/show_bug.cgi?id=2)');
  });

  test('in Jira and on GitHub', async () => {
    const site = await imported({
      'a.json': jiraIssue('LF-1', { description: 'Like LF-2, with SHA-256. Bug 3 is minor.' }),
      'b.json': githubIssue(1, { body: 'Like #2 and other/repo#3.\n\n```\n#4 0x1 in main\n```' }),
    });
    expect(site.bug('lf-1').links.map(({ id }) => id)).toEqual(['lf-2']);
    expect(site.bug('gh-lantern-fish-1').links.map(({ id }) => id)).toEqual([
      'gh-lantern-fish-2',
      'gh-other-repo-3',
    ]);
  });
});

test("folds notices, quoted replies and a clone's copy of its parent's thread", async () => {
  const site = await siteWith([
    '+++ This bug was initially created as a clone of Bug #9 +++\n\nIt fails.\n\n--- Additional comment from Quality team on 2026-01-01 ---\n\nVerified on 2.0.1.',
    { text: 'The build is ready.', who: 'Release bot' },
    '(In reply to Quality team from comment #0)\n> It fails.\n\nAgreed.',
  ]);
  expect(site.bug().links).toMatchObject([{ type: 'clone-of', id: 'bz-9' }]);
  expect(site.bug().verifiedIn).toBeUndefined();
  expect(site.bug().comments.map(({ isNotice }) => isNotice)).toEqual([true, false]);
  expect(site.mdx('bz-1')).toMatch(
    /<Fold summary="Comments copied[^]*Verified on 2.0.1[^]*<Fold summary="Quoted text">\s+> It fails./,
  );
});
