import { describe, expect, test } from 'vitest';
import { judgePackages } from './packages.ts';
import { packageFacts } from '../catalog/package-facts.ts';

const update = (build, status = 'stable', comment = 5) => ({
  builds: build.split(' '),
  release: /\.((?:fc|el)\d+)/.exec(build)[1],
  status,
  advisory: `FEDORA-2024-abc${comment}`,
  comment,
  date: '2024-05-02',
});
const seen = (build, comment = 0) => ({ build, comment });

const BUG = {
  product: 'Fedora',
  components: ['lantern'],
  state: 'fixed',
  closed: '2024-05-02T10:00:00Z',
  foundIn: ['39'],
  seenInBuilds: [seen('lantern-2.3-1.fc39')],
  updates: [update('lantern-2.4-3.fc39')],
};
const judge = (typed, changes = {}) => judgePackages(packageFacts({ ...BUG, ...changes }), typed);
const wrongAnswers = (changes, expected) =>
  Object.entries(expected)
    .map(([typed, right]) => ({ typed, right, given: judge(typed, changes)?.answer }))
    .filter(({ right, given }) => given !== right);

describe('a build', () => {
  test('is compared within its package and release', () =>
    expect(
      wrongAnswers(
        {},
        {
          'lantern-2.2-1.fc39': 'unknown',
          'lantern-2.3-1.fc39.x86_64': 'affected',
          'lantern-2.4~rc1-9.fc39': 'affected',
          'lantern-2.4-3.fc39': 'fixed',
          'lantern.noarch 1:2.4-10.fc39 @updates': 'fixed',
          '2.4^20240601git1-1.fc39': 'fixed',
          'lantern-2.4': 'unknown',
          'lantern-2.5': 'fixed',
          'lantern-devel-2.6-1.fc39': 'fixed',
          'lantern-gui-2.4-3.fc39': 'fixed',
          'lantern-themes-9.0-1.fc39': 'unknown',
          'wick-9.0-1.fc39': 'unknown',
          'lantern-2.5-1.fc38': 'unknown',
          'lantern-2.5-1.el9': 'unknown',
          '2.4.1': undefined,
        },
      ),
    ).toEqual([]));

  test('gets its evidence and the update to install', () => {
    const { reasons, advice } = judge('lantern-2.3-2.fc39');
    expect(reasons.map(({ source }) => source)).toEqual([
      { comment: 0 },
      { comment: 5 },
      undefined,
    ]);
    expect(advice.text).toBe('Update to lantern-2.4-3.fc39 (FEDORA-2024-abc5) or later.');
  });

  test('just before the fix has the bug, though nobody reported it', () =>
    expect(
      wrongAnswers(
        { seenInBuilds: [] },
        { 'lantern-2.4-2.fc39': 'affected', 'lantern-2.4-1.fc39': 'unknown' },
      ),
    ).toEqual([]));

  test('for a later release inherits the fix', () =>
    expect(
      wrongAnswers(
        {},
        {
          'lantern-2.4-3.fc40': 'fixed',
          'lantern-2.4-2.fc40': 'unknown',
          'lantern-2.3-1.fc40': 'affected',
          'lantern-2.4-1.fc42': 'fixed',
        },
      ),
    ).toEqual([]));

  test("does not inherit a branch's own patch, or one that a still later release lacked", () => {
    expect(
      wrongAnswers(
        { updates: [update('lantern-2.4-3.12.fc39')] },
        { 'lantern-2.4-8.fc40': 'unknown' },
      ),
    ).toEqual([]);
    expect(
      wrongAnswers(
        { updates: [...BUG.updates, update('lantern-3.1-2.fc41')] },
        { 'lantern-3.0-1.fc40': 'unknown' },
      ),
    ).toEqual([]);
  });

  test('is not disputed by a sighting in another release', () =>
    expect(
      wrongAnswers(
        { seenInBuilds: [seen('lantern-2.4-9.fc40')] },
        { 'lantern-2.4-4.fc39': 'fixed' },
      ),
    ).toEqual([]));

  test('does not decide when the fix is in another package', () =>
    expect(
      wrongAnswers(
        { updates: [update('wick-1.1-1.fc39')] },
        { 'lantern-9-1.fc39': 'unknown', 'wick-1.1-1.fc39': 'fixed' },
      ),
    ).toEqual([]));
});

describe('an update', () => {
  test('that a later one replaced is no proof', () =>
    expect(
      wrongAnswers(
        { updates: [update('lantern-2.4-1.fc39'), update('lantern-2.4-3.fc39')] },
        { 'lantern-2.4-1.fc39': 'unknown', 'lantern-2.4-3.fc39': 'fixed' },
      ),
    ).toEqual([]));

  test('that was withdrawn fixes nothing', () =>
    expect(
      wrongAnswers(
        { updates: [update('lantern-2.4-3.fc39', 'withdrawn')] },
        { 'lantern-2.4-3.fc39': 'unknown', 39: 'unknown' },
      ),
    ).toEqual([]));

  test('of a reopened bug is neither a fix nor advised', () => {
    expect(wrongAnswers({ state: 'open' }, { 'lantern-2.4-3.fc39': 'unknown' })).toEqual([]);
    const seenInBuilds = [seen('lantern-2.4-3.fc39', 6)];
    expect(judge('lantern-2.4-3.fc39', { state: 'open', seenInBuilds })).toMatchObject({
      answer: 'affected',
      advice: undefined,
    });
  });

  test('in testing is offered for an open bug', () => {
    const changes = { state: 'open', updates: [update('lantern-2.4-3.fc39', 'testing')] };
    expect(wrongAnswers(changes, { 'lantern-2.4-3.fc39': 'unknown', 39: 'affected' })).toEqual([]);
    expect(judge('39', changes).advice.text).toMatch(/^Try lantern-2.4-3.fc39/);
  });

  test('that names only its advisory takes its build from the field', () => {
    const changes = {
      updates: [{ ...BUG.updates[0], builds: undefined }],
      fixedInBuilds: ['lantern-2.4-3.fc39'],
    };
    expect(judge('lantern-2.3-1.fc39', changes).advice.text).toContain(
      '2.4-3.fc39 (FEDORA-2024-abc5)',
    );
  });
});

describe('a release', () => {
  test('has the fix by an update, or by branching after it', () =>
    expect(
      wrongAnswers(
        {},
        {
          39: 'fixed',
          f39: 'fixed',
          'Fedora release 39 (Thirty Nine)': 'fixed',
          38: 'unknown',
          40: 'unknown',
          'Fedora 41': 'fixed',
          'EPEL 9': undefined,
        },
      ),
    ).toEqual([]));

  test('that got no update is told where the fix is', () =>
    expect(judge('38', { foundIn: ['38'] })).toMatchObject({
      answer: 'affected',
      advice: { text: expect.stringMatching(/^Upgrade to Fedora 39, with lantern-2.4-3/) },
    }));
});

describe('Fixed In Version alone', () => {
  const rhel = (build) => ({
    product: 'Red Hat Enterprise Linux 7',
    foundIn: ['7.3'],
    updates: undefined,
    seenInBuilds: [seen('lantern-2.3-1.el7')],
    fixedInBuilds: [build],
    advisories: ['RHBA-2024:1234'],
  });

  test('links its erratum', () =>
    expect(judge('lantern-2.3-9.el7', rhel('lantern-2.3-8.el7')).reasons[0].source).toEqual({
      path: 'advisories/rhba-2024-1234/',
    }));

  test('keeps minor releases and module streams apart', () => {
    expect(
      wrongAnswers(rhel('lantern-2.3-8.el7'), {
        'lantern-2.3-2.el7': 'affected',
        'lantern-2.3-2.el7_3.1': 'unknown',
        'lantern-2.3-8.el7_4.1': 'fixed',
        'lantern-3.0-1.el8': 'unknown',
        7.4: undefined,
      }),
    ).toEqual([]);
    expect(
      wrongAnswers(rhel('lantern-2.3-2.el7_3.2'), {
        'lantern-2.3-2.el7_3.1': 'affected',
        'lantern-2.3-2.el7_3.10': 'fixed',
        'lantern-2.3-5.el7': 'unknown',
      }),
    ).toEqual([]);
    expect(
      wrongAnswers(rhel('lantern-12.4-1.module+el8.4.0+10+ab'), {
        'lantern-12.5-1.module+el8.5.0+20+cd': 'fixed',
        'lantern-14.0-1.module+el8.4.0+11+ef': 'unknown',
      }),
    ).toEqual([]);
  });

  test('without a tag stands for every release', () =>
    expect(
      wrongAnswers(
        { updates: undefined, fixedInBuilds: ['2.4-3'] },
        { 'lantern-2.4-3.fc38': 'fixed', 'lantern-2.4-2.fc39': 'affected' },
      ),
    ).toEqual([]));

  test("leaves a product's own versions alone", () => {
    const product = { ...rhel('lantern-2.3-8.el7'), product: 'Lanternfish' };
    expect(
      wrongAnswers(product, {
        '2.3.0-1': undefined,
        7: undefined,
        'lantern 2.3': undefined,
        'lantern-2.3-8.el7': 'fixed',
      }),
    ).toEqual([]);
    expect(
      packageFacts({ state: 'fixed', product: 'Lanternfish', fixedInBuilds: ['2.3.0-1'] }),
    ).toBeUndefined();
  });
});

test.for([
  [{ closed: '2024-01-20' }, 'fixed'],
  [{ closed: '2024-02-20' }, 'unknown'],
  [{ updates: [], resolution: 'CURRENTRELEASE' }, 'fixed'],
  [{ updates: [], resolution: 'NEXTRELEASE' }, 'unknown'],
  [{ updates: [], resolution: 'CURRENTRELEASE', closed: '2024-12-01' }, 'unknown'],
])('Fedora 40, with no update of its own, after %j is %s', ([changes, answer]) =>
  expect(judge('Fedora 40', changes).answer).toBe(answer),
);

test('an update of many other packages is named once', () => {
  const updates = [update('wick-1-1.fc39 oil-1-1.fc39 glass-1-1.fc39')];
  expect(judge('Fedora 39', { updates }).advice.text).toBe('Update to FEDORA-2024-abc5.');
});

describe('a bug that names no update', () => {
  const inRawhide = {
    updates: [],
    resolution: 'RAWHIDE',
    created: '2024-03-01',
    claimedInReleases: [{ release: 'rawhide', comment: 2 }],
  };
  test.for([
    [inRawhide, 'affected'],
    [{ ...inRawhide, claimedInReleases: [] }, 'unknown'],
    [{ ...inRawhide, created: '2023-06-01' }, 'unknown'],
    [{ ...inRawhide, claimedInReleases: [{ release: 'fc39', comment: 2 }] }, 'fixed'],
  ])('is, in the release of its report, after %j, %s', ([changes, answer]) =>
    expect(judge('Fedora 39', changes).answer).toBe(answer),
  );

  test('is fixed in the release that was current at its closing', () =>
    expect(
      wrongAnswers(
        { updates: [], resolution: 'CURRENTRELEASE', closed: '2024-12-01' },
        { 'Fedora 39': 'unknown', 'Fedora 41': 'fixed' },
      ),
    ).toEqual([]));
});

test('a fix that is disputed gets no verdict, and links the comment', () => {
  const { answer, reasons } = judge('lantern-2.4-3.fc39', { disputedIn: 7 });
  expect([answer, reasons.at(-1).source]).toEqual(['unknown', { comment: 7 }]);
  expect(judge('lantern-2.3-1.fc39', { disputedIn: 7 }).answer).toBe('affected');
});
