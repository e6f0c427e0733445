import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, FIXED } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';
import { findPackages } from './packages.ts';
import { findUpdates } from './updates.ts';

const FIELDS = { ...FIXED, product: 'Fedora', component: 'lantern', version: '40' };
const bugWith = async (...comments) =>
  (await imported({ 'bug.xml': bugzillaXml(bugzillaBug(1, { ...FIELDS, comments })) })).bug();
const builds = (mentions = []) => mentions.map(({ build }) => build);

describe('the report', () => {
  test.for([
    [
      'wick-1.0-1.fc40\nlantern-2.3-1.fc40.x86_64\nlantern-themes-0.4-1.fc40',
      ['lantern-2.3-1.fc40'],
    ],
    ['lantern-gui-2.3-1.fc40', ['lantern-gui-2.3-1.fc40']],
    ['2.3-1.fc40', ['lantern-2.3-1.fc40']],
    ['lantern.x86_64  2:2.3-1.fc40  @updates', ['lantern-2:2.3-1.fc40']],
    ['Name    : lantern\nVersion : 2.3\nRelease : 1.fc40', ['lantern-2.3-1.fc40']],
    ['Name    : wick\nVersion : 2.3\nRelease : 1.fc40', []],
    ['lantern-2.3-1.fc40\nlantern-2.2-1.fc40 works', ['lantern-2.3-1.fc40']],
    ['lantern-2.3-1.fc40\nLast good:\nlantern-2.2-1.fc40', ['lantern-2.3-1.fc40']],
  ])('answers %j', async ([answer, expected]) => {
    const bug = await bugWith(
      `Version-Release number of selected component (if applicable):\n${answer}`,
    );
    expect(builds(bug.seenInBuilds)).toEqual(expected);
  });

  test.for([
    ['lantern-2.3-1.fc40 fails to start.', ['lantern-2.3-1.fc40']],
    ['Please update to lantern-2.4-1.fc41.', []],
  ])('says %j', async ([report, expected]) => {
    expect(builds((await bugWith(report)).seenInBuilds)).toEqual(expected);
  });
});

test('comments count only when they speak plainly of the package', async () => {
  const bug = await bugWith(
    'It hangs.',
    'Still happens with lantern-2.3-2.fc40.',
    'lantern-2.3-3.fc40 does not fix it.',
    'Still happens with wick-1.0-1.fc40.',
    'Does it still happen with lantern-2.3-4.fc40?',
    'I cannot reproduce it with lantern-2.3-5.fc40.',
    'If it still fails with lantern-2.3-6.fc40, reopen.',
    'It will be fixed in lantern-2.3-7.fc40.',
    'Fixed in lantern-2.4-1.fc41.',
    'I can no longer reproduce it with lantern-2.4-1.fc40.',
  );
  expect(builds(bug.seenInBuilds)).toEqual(['lantern-2.3-2.fc40', 'lantern-2.3-3.fc40']);
  expect(bug.claimedInBuilds).toMatchObject([
    { build: 'lantern-2.4-1.fc41', comment: 8 },
    { build: 'lantern-2.4-1.fc40', comment: 9 },
  ]);
});

describe('notices', () => {
  const updatesIn = (...texts) =>
    findUpdates(
      texts.map((text, index) => ({ text, comment: index + 1, isNotice: true })),
      'lantern',
    );
  const LINK = 'https://updates.example.com/FEDORA-2024-abc123';

  test('follow an update of several builds to stable', () => {
    expect(
      updatesIn(
        `wick-1.1-1.fc40 lantern-2.4-1.fc40 has been submitted as an update to Fedora 40. ${LINK}`,
        'lantern-2.4-1.fc40, wick-1.1-1.fc40 has been pushed to the Fedora 40 stable repository. If problems still persist, please make note of it.',
        'lantern-2.4-1.fc40, wick-1.1-1.fc40 has been pushed to the Fedora 40 testing repository.',
      ),
    ).toEqual([
      {
        builds: ['lantern-2.4-1.fc40', 'wick-1.1-1.fc40'],
        release: 'fc40',
        status: 'stable',
        advisory: 'FEDORA-2024-abc123',
        comment: 2,
      },
    ]);
  });

  test.for([
    ['FEDORA-2024-abc123 has been pushed to the Fedora 40 stable repository.', 'stable'],
    ['FEDORA-2024-abc123 has been pushed to the Fedora 40 testing repository.', 'testing'],
    ['FEDORA-2024-abc123 has been unpushed.', 'withdrawn'],
    ['lantern-2.4-1.fc40 has been obsoleted by FEDORA-2024-def456.', 'withdrawn'],
  ])('%j', ([notice, status]) => {
    const submitted =
      'FEDORA-2024-abc123 (lantern-2.4-1.fc40) has been submitted as an update to Fedora 40.';
    expect(updatesIn(submitted, notice)).toMatchObject([
      { builds: ['lantern-2.4-1.fc40'], release: 'fc40', advisory: 'FEDORA-2024-abc123', status },
    ]);
  });

  test('name an EPEL release', () => {
    const notice =
      'FEDORA-EPEL-2024-abc123 has been pushed to the Fedora EPEL 9 stable repository.';
    expect(updatesIn(notice)).toMatchObject([{ release: 'el9', status: 'stable' }]);
  });
});

test('a comment that it is still an issue is a sighting', async () => {
  const bug = await bugWith('It fails.', 'This is still an issue with lantern-2.3-1.fc40');
  expect(builds(bug.seenInBuilds)).toEqual(['lantern-2.3-1.fc40']);
});

describe('the comments on a fixed bug', () => {
  const FACTS = {
    product: 'Fedora',
    components: ['lantern'],
    state: 'fixed',
    closed: '2024-05-02',
  };
  const read = (...comments) =>
    findPackages(
      comments.map((each, index) => ({
        comment: index + 1,
        date: '2024-05-03',
        isMaintainer: true,
        ...each,
      })),
      FACTS,
    );

  test.for([
    ['This is fixed in F39 and Fedora 40.', 'fc39 fc40'],
    ['Released into rawhide and fc40.', 'fc40 rawhide'],
    ['Fixed in Rawhide, F39 to follow.', ''],
    ['Fixed in Rawhide. It will be in the next update.', ''],
    ['It is not fixed in F39.', ''],
    ['Is it fixed in F39?', ''],
    ['Solved on F39 by removing the cache.', ''],
  ])('%j puts the fix in %j', ([text, expected]) => {
    expect(
      read({ text })
        .claimedInReleases.map(({ release }) => release)
        .join(' '),
    ).toBe(expected);
  });

  test('may name a fixing build that is still on its way', () => {
    const text = 'The fix for this problem is in lantern-2.4-1.fc40, which will be out tomorrow.';
    expect(builds(read({ text }).claimedInBuilds)).toEqual(['lantern-2.4-1.fc40']);
  });

  const denial = { text: 'I updated, and it still crashes.' };
  const update = {
    isNotice: true,
    text: 'lantern-2.4-1.fc40 has been pushed to the Fedora 40 stable repository.',
  };
  const reply = { text: 'That is another crash.' };
  test.for([
    ['unanswered', [denial], 1],
    ['answered', [denial, reply], undefined],
    ["someone else's, of an update", [update, denial], undefined],
    ["the reporter's, of an update", [update, { ...denial, isReporter: true }], 2],
    ['about another bug', [{ text: 'The original bug is fixed. It still crashes.' }], undefined],
    ["the reporter's", [{ ...denial, isReporter: true }, reply], 1],
    ['from before the closing', [{ ...denial, date: '2024-05-01' }], undefined],
    ['about another release', [{ text: 'It still crashes on F38.' }], undefined],
  ])('dispute the fix, or not, with a denial that is %s', ([, comments, expected]) => {
    expect(read(...comments).disputedIn).toBe(expected);
  });
});
