import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { STRENGTH } from './history.ts';
import { Timeline } from './timeline.ts';
import { PARTS, planUpgrade } from './upgrade.ts';
import { answerOf, verdictOf } from './verdict.ts';
import { compareVersions, sortVersions, streamOf, versionKey } from './version.ts';

const DATES = {
  '2.0.0': '2026-01-01',
  '2.0.1': '2026-02-01',
  '2.1.0': '2026-03-01',
  '2.0.2': '2026-04-01',
  '2.1.1': '2026-04-02',
  '2.1.2': '2026-05-01',
  '2.2.0': '2026-06-01',
  '2.1.3': '2026-07-01',
  '2.2.1': '2026-08-01',
};
const timelineOf = (dates) =>
  new Timeline(Object.entries(dates).map(([version, date]) => ({ version, date })));
const timeline = timelineOf(DATES);

const fixIn = (version, more) => ({
  version,
  stream: streamOf(version),
  date: DATES[version],
  strength: STRENGTH.shipped,
  ...more,
});

const historyOf = ({
  seen = [],
  said = [],
  known = [],
  introduced = [],
  backported = [],
  fixed = [],
  tested = [],
  closedOn,
  standing = closedOn ? 'fixed' : 'settled',
  ...rest
}) => ({
  standing,
  closedOn,
  sightings: [
    ...seen.map((version) => ({ version, strength: STRENGTH.field })),
    ...said.map((version) => ({ version, strength: STRENGTH.prose, comment: 1 })),
    ...known.map((version) => ({ version, kind: 'listed', strength: STRENGTH.shipped })),
    ...introduced.map((version) => ({ version, kind: 'introduced', strength: STRENGTH.field })),
  ],
  fixes: [
    ...fixed.map((version) => fixIn(version)),
    ...backported.map((version) =>
      fixIn(version, { strength: STRENGTH.borrowed, via: { id: 'lf-9', label: 'LF-9' } }),
    ),
    ...tested.map((version) =>
      fixIn(version, { strength: STRENGTH.prose, kind: 'verified', date: undefined }),
    ),
  ],
  ...rest,
});
const answer = (facts, version, releases = timeline) =>
  answerOf(historyOf(facts), version, releases);

describe('the order of versions', () => {
  test('follows the numbers, with builds before their release', () => {
    const ordered = [
      '1.9',
      '1.10.0-0.nightly-2026-01-15-014322',
      '1.10.0-rc.2',
      '1.10.0-rc.10',
      '1.10.0',
      '1.10.0.1',
      '1.10.0.1-3',
      '1.10.0.1-10',
      '1.10.1',
    ];
    expect(sortVersions(ordered.toReversed())).toEqual(ordered);
    expect(compareVersions('3.5', '3.5.0.GA')).toBe(0);
  });

  test.for([
    ['2.0.0-next.2', '2.0.0-next.10', '2.0.0'],
    ['2.0.0-canary.7', '2.0.0-alpha.1', '2.0.0'],
    ['2.5.0.dev1', '2.5.0a1', '2.5.0b2', '2.5.0rc1', '2.5.0-rc.2', '2.5.0', '2.5.0.post1'],
    ['3.1.0.v20130101', '3.1.0', '3.1.0.SP1'],
    ['1.0.2', '1.0.2a', '1.0.2k', '1.0.3'],
  ])('puts %s before %s', (ordered) => {
    expect(sortVersions(ordered.toReversed())).toEqual(ordered);
  });

  test.for([
    ['6.0.4.G.A', '6.0.4'],
    ['2.5.0rc1', '2.5.0-RC.1'],
    ['1.2.0+build.5', '1.2'],
  ])('takes %s for %s', ([a, b]) => {
    expect([compareVersions(a, b), versionKey(a)]).toEqual([0, versionKey(b)]);
  });

  test('follows the dates where the numbering changed, and survives a mistyped one', () => {
    const dates = {
      '1.6.173.0.5': '2026-01-01',
      '1.6.1': '2026-02-01',
      '1.6.173.0.21': '2026-03-01',
      '1.6.173.0.49': '2025-04-01',
    };
    expect(['1.6.173.0.7', ...Object.keys(dates)].toSorted(timelineOf(dates).compare)).toEqual([
      '1.6.173.0.5',
      '1.6.173.0.7',
      '1.6.1',
      '1.6.173.0.21',
      '1.6.173.0.49',
    ]);
  });
});

describe('the verdict', () => {
  test.for([
    ['where it was seen', { seen: ['2.1.0'], fixed: ['2.1.2'] }, '2.1.0', 'affected'],
    [
      'between the sighting and the fix',
      { seen: ['2.1.0'], fixed: ['2.1.2'] },
      '2.1.1',
      'affected',
    ],
    ['after the fix', { seen: ['2.1.0'], fixed: ['2.1.2'] }, '2.1.9', 'fixed'],
    ['before it was first seen', { seen: ['2.1.1'], fixed: ['2.1.2'] }, '2.1.0', 'unknown'],
    ['in an earlier stream than the fix', { fixed: ['2.1.2'] }, '2.0.2', 'unknown'],
    ['in a stream released after the fix', { fixed: ['2.1.2'] }, '2.2.0', 'fixed'],
    ['in a stream released before the fix', { fixed: ['2.1.3'] }, '2.2.1', 'unknown'],
    ['in a stream that needed its own fix', { fixed: ['2.1.2', '2.2.1'] }, '2.2.0', 'affected'],
    [
      'in an old stream, before the fix existed',
      { seen: ['2.0.0'], fixed: ['2.1.0'] },
      '2.0.1',
      'affected',
    ],
    [
      'in an old stream, when a backport was possible',
      { seen: ['2.0.0'], fixed: ['2.1.0'] },
      '2.0.2',
      'unknown',
    ],
    ['between two sightings', { seen: ['2.0.0', '2.1.0'] }, '2.0.2', 'affected'],
    [
      'between them, but released after the fix',
      { seen: ['2.0.0', '2.1.0'], closedOn: '2026-03-15' },
      '2.0.2',
      'unknown',
    ],
    [
      'below a package’s number, after the fix',
      { seen: ['2.0.0', '2.0.13'], closedOn: '2026-01-15' },
      '2.0.2',
      'unknown',
    ],
    [
      'before a release that still had it',
      { seen: ['2.0.0', '2.0.2'], closedOn: '2026-01-15' },
      '2.0.1',
      'affected',
    ],
    [
      'of a report that was rejected',
      { seen: ['2.1.0'], rejectedAs: 'Invalid' },
      '2.1.0',
      'unknown',
    ],
    [
      'of a rejected one that the notes list',
      { known: ['2.1.0'], rejectedAs: 'Invalid' },
      '2.1.0',
      'affected',
    ],
    [
      'seen and fixed before its release',
      { seen: ['2.1.0'], fixed: ['2.0.1'], closedOn: '2026-01-20' },
      '2.1.0',
      'fixed',
    ],
    [
      'seen before its release, and fixed in the next',
      { seen: ['2.1.0'], fixed: ['2.1.1'], closedOn: '2026-01-20' },
      '2.1.0',
      'affected',
    ],
    [
      'seen, and closed as fixed after its release',
      { seen: ['2.1.0'], closedOn: '2026-03-20' },
      '2.1.0',
      'affected',
    ],
    ['on a test build', { seen: ['2.1.0'], tested: ['2.1.1-rc.1'] }, '2.1.1-rc.1', 'unknown'],
    ['listed again after the fix', { known: ['2.1.2'], fixed: ['2.1.1'] }, '2.1.3', 'affected'],
    [
      'when only a comment sees it after a shipped fix',
      { said: ['2.1.2'], fixed: ['2.1.1'] },
      '2.1.3',
      'fixed',
    ],
    [
      'after the build that proved the fix',
      { tested: ['2.1.1-rc.1'], standing: 'fixed' },
      '2.1.2',
      'fixed',
    ],
    [
      'before that build',
      { seen: ['2.1.0'], tested: ['2.1.2-rc.1'], standing: 'fixed' },
      '2.1.0',
      'affected',
    ],
    [
      'seen again after that build',
      { said: ['2.1.2'], tested: ['2.1.1-rc.1'], standing: 'fixed' },
      '2.1.3',
      'unknown',
    ],
    [
      'after that build, while the bug is open',
      { seen: ['2.1.0'], tested: ['2.1.1-rc.1'], standing: 'open' },
      '2.1.2',
      'unknown',
    ],
    [
      'after that build, before its fix version',
      { seen: ['2.1.0'], tested: ['2.1.1-rc.1'], fixed: ['2.1.3'], standing: 'fixed' },
      '2.1.1',
      'affected',
    ],
    [
      'seen and proven on builds that led to it',
      { seen: ['2.1.0'], tested: ['2.1.0-rc.1'], standing: 'fixed' },
      '2.1.0',
      'fixed',
    ],
    [
      'in a stream that opened well after its closing',
      { closedOn: '2026-02-01' },
      '2.2.1',
      'fixed',
    ],
    ['in one that opened soon after', { closedOn: '2026-05-10' }, '2.2.1', 'unknown'],
    [
      'well after its closing, if it was seen there',
      { closedOn: '2026-02-01', said: ['2.2.0'] },
      '2.2.1',
      'unknown',
    ],
    [
      'well after its closing, before the planned version',
      { closedOn: '2026-02-01', planned: '3.0.0' },
      '2.2.1',
      'unknown',
    ],
    [
      'well after its closing, before its fix version',
      { closedOn: '2026-02-01', fixed: ['2.2.1'] },
      '2.2.0',
      'affected',
    ],
    [
      'released between the sighting and the report',
      { seen: ['2.1.0'], reportedOn: '2026-04-20', closedOn: '2026-06-20' },
      '2.1.1',
      'affected',
    ],
    [
      'released before it was abandoned',
      { seen: ['2.0.0'], standing: 'abandoned', closedOn: '2026-05-15' },
      '2.1.1',
      'affected',
    ],
    [
      'released after that',
      { seen: ['2.0.0'], standing: 'abandoned', closedOn: '2026-05-15' },
      '2.2.0',
      'unknown',
    ],
    [
      'with a backport',
      { seen: ['2.0.0'], fixed: ['2.2.0'], backported: ['2.0.1'] },
      '2.0.2',
      'fixed',
    ],
    [
      'between a backport and its own fix',
      { seen: ['2.0.0'], fixed: ['2.2.0'], backported: ['2.0.1'] },
      '2.1.0',
      'unknown',
    ],
    [
      'seen after the fix of its original',
      { seen: ['2.1.2'], backported: ['2.1.1'] },
      '2.1.2',
      'affected',
    ],
    ['older than its introduction', { introduced: ['2.1.1'] }, '2.0.2', 'unaffected'],
    ['at its introduction', { introduced: ['2.1.1'] }, '2.1.1', 'affected'],
    ['before its own stream got it', { introduced: ['2.0.2', '2.1.1'] }, '2.1.0', 'unaffected'],
    [
      'seen before its introduction',
      { introduced: ['2.1.1'], seen: ['2.0.1'] },
      '2.0.1',
      'affected',
    ],
    [
      'on a build that leads to its introduction',
      { introduced: ['2.1.0'] },
      '2.1.0-rc.1',
      'unknown',
    ],
    ['while it is open', { seen: ['2.0.1'], standing: 'open' }, '2.2.0', 'affected'],
    ['as a known issue of the stream', { known: ['2.1.0'] }, '2.1.3', 'affected'],
    ['as a known issue of another stream', { known: ['2.1.0'] }, '2.2.0', 'unknown'],
    ['for a story', { seen: ['2.1.0'], standing: 'open', isNoDefect: true }, '2.1.0', 'unknown'],
    ['for a whole stream', { fixed: ['2.1.1'] }, '2.1.z', 'unknown'],
    [
      'after an advisory between releases',
      { fixes: [{ strength: STRENGTH.shipped, stream: '2.1', date: '2026-04-15' }] },
      '2.1.2',
      'fixed',
    ],
    [
      'before an advisory between releases',
      { fixes: [{ strength: STRENGTH.shipped, stream: '2.1', date: '2026-04-15' }] },
      '2.1.1',
      'affected',
    ],
  ])('%s', ([, facts, version, expected]) => {
    expect(answer(facts, version)).toBe(expected);
  });

  test('does not take a build from before the first release for a later version', () => {
    const releases = timelineOf({ 1.6: undefined, '1.6.173.0.5': '2026-01-01' });
    const facts = { seen: ['1.6.133'], fixed: ['1.6'] };
    expect(
      ['1.6.133', '1.6.140', '1.6', '1.6.173.0.5'].map((version) =>
        answer(facts, version, releases),
      ),
    ).toEqual(['affected', 'unknown', 'fixed', 'fixed']);
  });
});

describe('with git', () => {
  const tags = new Timeline(
    Object.entries(DATES).map(([version, date]) => ({ version, date, isTagged: true })),
  );
  const tagged = (from, until) => fixIn(from, { kind: 'tagged', from, until });
  const facts = {
    seen: ['2.0.0'],
    standing: 'fixed',
    isTraced: true,
    fixes: [tagged('2.0.2', '2.1.0'), tagged('2.1.2')],
  };

  test('each tag has the fix or lacks it, whatever its date', () => {
    const versions = ['2.0.1', '2.0.2', '2.1.0', '2.1.1', '2.1.2', '2.2.0', '3.0.0'];
    expect(versions.map((version) => answer(facts, version, tags)).join(' ')).toBe(
      'affected fixed affected affected fixed fixed fixed',
    );
    expect(answer({ ...facts, fixes: [tagged('2.1.0')] }, '2.0.2', tags)).toBe('affected');
  });

  test('a gap after a fix is a doubt, unless the fix was reverted', () => {
    const fixes = [tagged('2.0.1', '2.1.0')];
    const sightings = [{ version: '2.1.0', kind: 'reverted', strength: STRENGTH.shipped }];
    expect([
      answer({ ...facts, fixes }, '2.2.0', tags),
      answer({ ...facts, fixes, sightings }, '2.2.0', tags),
    ]).toEqual(['unknown', 'affected']);
  });

  test('a fix that no tag has yet is in no release', () => {
    expect(answer({ ...facts, fixes: [], closedOn: '2026-01-05' }, '2.2.1', tags)).toBe('affected');
  });
});

describe('what is typed', () => {
  const releases = new Timeline(timeline.releases, { name: 'Lanternfish', words: ['lanternfish'] });
  const ask = (typed) =>
    verdictOf(historyOf({ seen: ['2.1.0'], fixed: ['2.1.2'] }), typed, releases);

  test.for([
    'v2.1.1',
    ' 2.1.1. ',
    'Lanternfish 2.1.1',
    'Server Version: v2.1.1',
    'lanternfish/2.1.1 (linux)',
    'lanternfish-2.1.1-3.el9.x86_64',
    '２.１.１',
  ])('%s is a version', (typed) => {
    expect(ask(typed)).toMatchObject({
      answer: 'affected',
      advice: { text: expect.stringContaining('Upgrade to 2.1.2') },
    });
  });

  test.for([
    ['2.x', 'is a whole stream'],
    ['kernel 2.1.1', 'is not a version of Lanternfish'],
    ['kernel-2.1.1-3.el9', 'Nothing is known about the package build'],
    ['2,1', 'is not understood'],
  ])('%s is not', ([typed, why]) => {
    expect(ask(typed)).toEqual({
      answer: 'unknown',
      reasons: [{ text: expect.stringContaining(why) }],
    });
  });
});

describe('for any history', () => {
  const release = fc.constantFrom(...Object.keys(DATES));
  const some = fc.uniqueArray(release, { maxLength: 3 });
  const facts = fc.record({
    seen: some,
    known: some,
    fixed: some,
    tested: some,
    standing: fc.constantFrom('open', 'abandoned', 'settled'),
  });

  test('a version is fixed only by a fix that shipped no later than it', async () => {
    await fc.assert(
      fc.property(facts, release, (bug, version) => {
        const hasEarlierFix = bug.fixed.some(
          (fix) => DATES[fix] <= DATES[version] && compareVersions(fix, version) <= 0,
        );
        expect(hasEarlierFix || answer(bug, version) !== 'fixed').toBe(true);
      }),
    );
  });

  test('the release that ships a fix is fixed', async () => {
    await fc.assert(
      fc.property(facts, (bug) => {
        expect(bug.fixed.map((fix) => answer(bug, fix))).toEqual(bug.fixed.map(() => 'fixed'));
      }),
    );
  });

  test('a fix holds for the rest of its stream unless the bug is seen again', async () => {
    await fc.assert(
      fc.property(facts, release, release, (bug, fix, later) => {
        fc.pre(streamOf(fix) === streamOf(later) && compareVersions(fix, later) < 0);
        const isBefore = (version) => compareVersions(version, fix) < 0;
        expect(
          answer(
            {
              ...bug,
              fixed: [fix],
              seen: bug.seen.filter(isBefore),
              known: bug.known.filter(isBefore),
            },
            later,
          ),
        ).toBe('fixed');
      }),
    );
  });

  test('no comment overrides what shipped, and advice names a release with the fix', async () => {
    await fc.assert(
      fc.property(facts, some, release, (bug, said, version) => {
        fc.pre(answer(bug, version) === 'fixed');
        expect(answer({ ...bug, said }, version)).toBe('fixed');
      }),
    );
    await fc.assert(
      fc.property(facts, release, (bug, version) => {
        const advised = verdictOf(historyOf(bug), version, timeline).advice.source?.release;
        fc.pre(advised !== undefined);
        expect([answer(bug, advised), compareVersions(advised, version) > 0]).toEqual([
          'fixed',
          true,
        ]);
      }),
    );
  });

  test('there is always evidence, and the order of the facts does not matter', async () => {
    await fc.assert(
      fc.property(facts, release, (bug, version) => {
        expect(verdictOf(historyOf(bug), version, timeline).reasons).not.toEqual([]);
        expect(
          answer({ ...bug, seen: bug.seen.toReversed(), fixed: bug.fixed.toReversed() }, version),
        ).toBe(answer(bug, version));
      }),
    );
  });
});

test.for([
  [{ fixed: ['2.1.1'] }, 'fixes'],
  [{ fixed: ['2.0.1'] }, undefined],
  [{ fixed: ['2.1.3'] }, 'unknown'],
  [{ seen: ['1.0.0'] }, undefined],
  [{ seen: ['2.0.0'], standing: 'open' }, 'knownIssues'],
  [{ known: ['2.2.0'] }, 'knownIssues'],
])('an upgrade from 2.1.0 to 2.2.0 with %j', ([facts, part]) => {
  const bugs = [{ id: 'a', history: historyOf(facts) }];
  const plan = planUpgrade(bugs, { from: '2.1.0', to: '2.2.0' }, timeline);
  expect(PARTS.find((each) => plan[each].length > 0)).toBe(part);
});

test.for([
  ['FISH_2_1_0', '2.1.0'],
  ['fish==2.1.0', '2.1.0'],
  ['@lantern/fish@2.1.0', '2.1.0'],
  ['fish/2.1.0 linux-x64 node-v20.1.0', '2.1.0'],
  ['Fish v2.1.0, built 2026-03-03', '2.1.0'],
  ['fish-2.1.0-3-g1a2b3c4', '2.1.0-3-g1a2b3c4'],
  ['2.1.0-3-g1a2b3c4', '2.1.0-3-g1a2b3c4'],
  ['2.1.0 or 2.2.0', undefined],
  ['node/20.1.0 linux-x64', undefined],
])('pasted as %s, a version is %s', ([typed, version]) => {
  expect(new Timeline([], { name: 'Fish', words: ['fish'] }).read(typed)).toBe(version);
});

test('a build that leads to a later patch says nothing of this one, whatever the dates', () => {
  const facts = { seen: ['2.0.1'], tested: ['2.1.1.v20260320'], closedOn: '2026-02-20' };
  expect([answer(facts, '2.1.0'), answer(facts, '2.1.1')]).toEqual(['unknown', 'fixed']);
});

test('a numbered build that was tagged before its release speaks for that release', () => {
  const facts = { seen: ['2.1.0-1'], standing: 'open' };
  const tagged = (day) => timelineOf({ '2.1.0': '2026-03-01', '2.1.0-1': day });
  expect(answer(facts, '2.1.0', tagged('2026-02-20'))).toBe('affected');
  expect(answer(facts, '2.1.0', tagged('2026-03-20'))).toBe('unknown');
});

test('a stream with no date of its own has a fix that shipped long before its first update', () => {
  const updatedOn = (day) => timelineOf({ '2.0.2': DATES['2.0.2'], 2.1: undefined, '2.1.8': day });
  expect(answer({ fixed: ['2.0.2'] }, '2.1.8', updatedOn('2026-09-01'))).toBe('fixed');
  expect(answer({ fixed: ['2.0.2'] }, '2.1.8', updatedOn('2026-05-01'))).toBe('unknown');
});

test.for([
  [
    { standing: 'fixed', isTraced: true },
    'The fix is committed, but no release is known to have it yet.',
  ],
  [{ standing: 'abandoned' }, 'No fix is planned.'],
  [{ lapsedOn: '2026-12-01' }, 'Try the latest release.'],
])('with no release to go to, %j is advised: %s', ([facts, advice]) => {
  const history = historyOf({ seen: ['2.0.0'], ...facts });
  expect(verdictOf(history, '2.0.0', timeline).advice.text).toContain(advice);
});

test('with no sighting, a stream that was branched and released while the bug was open has it', () => {
  const facts = { fixed: ['2.2.0'], reportedOn: '2025-12-01', closedOn: '2026-04-20' };
  expect(['2.0.2', '2.1.0', '2.1.1', '2.1.2'].map((version) => answer(facts, version))).toEqual([
    'unknown',
    'affected',
    'affected',
    'unknown',
  ]);
});

test('a backport that a maintainer names stands beside a later stream’s recorded fix', () => {
  const history = historyOf({ seen: ['2.1.0'], fixed: ['2.2.0'], closedOn: '2026-04-20' });
  const withClaim = (version) => ({
    ...history,
    fixes: [...history.fixes, fixIn(version, { strength: STRENGTH.prose, comment: 2 })],
  });
  expect(answerOf(withClaim('2.1.2'), '2.1.2', timeline)).toBe('fixed');
  expect(answerOf(withClaim('2.0.0'), '2.0.0', timeline)).not.toBe('fixed');
});

test('a fix for a whole stream leaves its later updates in doubt', () => {
  const facts = { seen: ['2.1.0'], fixed: ['2.2.0'], closedOn: '2026-04-20', planned: '2.1.x' };
  expect(
    ['2.1.1', '2.1.2'].map((version) => answerOf(historyOf(facts), version, timeline)),
  ).toEqual(['affected', 'unknown']);
});

test('the first tag with a fix does not make an untagged release before it affected', () => {
  const history = historyOf({ seen: ['2.0.0'], closedOn: '2026-03-20' });
  history.fixes.push(fixIn('2.2.0', { kind: 'tagged', from: '2.2.0' }));
  expect(['2.1.0', '2.1.2'].map((version) => answerOf(history, version, timeline))).toEqual([
    'affected',
    'unknown',
  ]);
});

test('a bug that will not be fixed stays in the streams that were out by then', () => {
  const history = historyOf({ seen: ['2.0.0'], closedOn: '2026-03-20', standing: 'abandoned' });
  expect(['2.1.3', '2.2.0'].map((version) => answerOf(history, version, timeline))).toEqual([
    'affected',
    'unknown',
  ]);
});
