import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Timeline } from './timeline.ts';
import { effectOfUpgrade } from './upgrade.ts';
import { verdictOf } from './verdict.ts';
import { compareVersions, sortVersions, streamOf } from './version.ts';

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

const historyOf = ({
  seen = [],
  known = [],
  fixed = [],
  tested = [],
  standing = 'settled',
  ...rest
}) => ({
  standing,
  sightings: [
    ...seen.map((version) => ({ version })),
    ...known.map((version) => ({ version, isListed: true })),
  ],
  fixes: fixed.map((version) => ({ version, stream: streamOf(version), date: DATES[version] })),
  testBuilds: tested,
  ...rest,
});
const answer = (facts, version, releases = timeline) =>
  verdictOf(historyOf(facts), version, releases).answer;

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
      { seen: ['2.0.0', '2.1.0'], fixedOn: '2026-03-15' },
      '2.0.2',
      'unknown',
    ],
    [
      'below a package’s number, after the fix',
      { seen: ['2.0.0', '2.0.13'], fixedOn: '2026-01-15' },
      '2.0.2',
      'unknown',
    ],
    [
      'before a release that still had it',
      { seen: ['2.0.0', '2.0.2'], fixedOn: '2026-01-15' },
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
      { seen: ['2.1.0'], fixed: ['2.0.1'], fixedOn: '2026-01-20' },
      '2.1.0',
      'unknown',
    ],
    [
      'seen before its release, and fixed in the next',
      { seen: ['2.1.0'], fixed: ['2.1.1'], fixedOn: '2026-01-20' },
      '2.1.0',
      'affected',
    ],
    [
      'seen, and closed as fixed after its release',
      { seen: ['2.1.0'], fixedOn: '2026-03-20' },
      '2.1.0',
      'affected',
    ],
    ['on a test build', { seen: ['2.1.0'], tested: ['2.1.1-rc.1'] }, '2.1.1-rc.1', 'unknown'],
    ['seen again after the fix', { seen: ['2.1.2'], fixed: ['2.1.1'] }, '2.1.3', 'unknown'],
    ['while it is open', { seen: ['2.0.1'], standing: 'open' }, '2.2.0', 'affected'],
    ['as a known issue of the stream', { known: ['2.1.0'] }, '2.1.3', 'affected'],
    ['as a known issue of another stream', { known: ['2.1.0'] }, '2.2.0', 'unknown'],
    ['for a story', { seen: ['2.1.0'], standing: 'open', isNoDefect: true }, '2.1.0', 'unknown'],
    ['for a whole stream', { fixed: ['2.1.1'] }, '2.1.z', 'unknown'],
    [
      'after an advisory between releases',
      { fixes: [{ stream: '2.1', date: '2026-04-15' }] },
      '2.1.2',
      'fixed',
    ],
    [
      'before an advisory between releases',
      { fixes: [{ stream: '2.1', date: '2026-04-15' }] },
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

  test('there is always evidence, and the order of the facts does not matter', async () => {
    await fc.assert(
      fc.property(facts, release, (bug, version) => {
        expect(verdictOf(historyOf(bug), version, timeline).evidence).not.toEqual([]);
        expect(
          answer({ ...bug, seen: bug.seen.toReversed(), fixed: bug.fixed.toReversed() }, version),
        ).toBe(answer(bug, version));
      }),
    );
  });
});

test.for([
  [{ fixed: ['2.1.1'] }, 'fixed'],
  [{ fixed: ['2.0.1'] }, undefined],
  [{ fixed: ['2.1.3'] }, 'unproven'],
  [{ seen: ['1.0.0'] }, undefined],
  [{ seen: ['2.0.0'], standing: 'open' }, 'remains'],
  [{ known: ['2.2.0'] }, 'new'],
])('an upgrade from 2.1.0 to 2.2.0 with %j', ([facts, effect]) => {
  expect(effectOfUpgrade(historyOf(facts), '2.1.0', '2.2.0', timeline)).toBe(effect);
});
