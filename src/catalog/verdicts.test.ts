import { describe, expect, test } from 'vitest';
import { openSite } from '../index.ts';
import {
  bugzillaBug,
  bugzillaXml,
  FIXED,
  fixedIn,
  githubIssue,
  jiraIssue,
} from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

const released = (name, releaseDate) => ({ name, released: true, releaseDate });
const OLD = released('Release 2.0.0', '2026-01-10');
const [FIRST, PATCH, SECOND] = [
  released('Release 2.1.0', '2026-04-10'),
  released('Release 2.1.1', '2026-05-10'),
  released('Release 2.2.0', '2026-08-10'),
];

async function open(issues, files = {}) {
  const folder = (await imported({ 'a.json': issues })).write(files);
  const site = await openSite(folder.root);
  const answers = async (id, ...versions) =>
    (await Promise.all(versions.map((version) => site.affected(id, version))))
      .map(({ answer }) => answer)
      .join(' ');
  return { folder, site, answers };
}

describe('a clone', () => {
  const original = jiraIssue('LF-1', {
    ...fixedIn(FIRST),
    summary: 'iOS: the gauge sticks',
    versions: [OLD],
  });
  const clone = (fields) =>
    jiraIssue('LF-2', {
      versions: [OLD],
      issuelinks: [{ type: { name: 'Cloners', outward: 'clones' }, outwardIssue: { key: 'LF-1' } }],
      ...fields,
    });
  const backport = fixedIn(released('Release 2.0.1', '2026-04-20'));

  test.for(['[2.0.z] iOS: the gauge sticks', 'CLONE - iOS: The gauge sticks (backport to 2.0)'])(
    'titled %s is a backport',
    async (summary) => {
      const { answers } = await open([original, clone({ ...backport, summary })]);
      expect([await answers('lf-1', '2.0.1'), await answers('lf-2', '2.1.0')]).toEqual([
        'fixed',
        'fixed',
      ]);
    },
  );

  test('for another platform is another bug', async () => {
    const { answers } = await open([
      original,
      clone({ ...backport, summary: 'Android: the gauge sticks' }),
    ]);
    expect(await answers('lf-1', '2.0.1')).toBe('unknown');
  });

  test('that is open stays open, whatever its title', async () => {
    const { answers } = await open([original, clone({ summary: 'iOS: the gauge sticks' })]);
    expect(await answers('lf-2', '2.1.0')).toBe('affected');
  });
});

describe('lines of versions', () => {
  const issues = [
    jiraIssue('LF-1', {
      ...fixedIn(PATCH, released('Console 7.1.0', '2026-05-12')),
      versions: [FIRST],
    }),
    jiraIssue('LF-2', {
      ...fixedIn(released('lanternfish 2.1.0', '2026-11-01')),
      resolutiondate: '2026-03-05T00:00:00Z',
    }),
    jiraIssue('LF-3', { ...fixedIn(SECOND), versions: [OLD] }),
  ];

  test('are kept apart, dates and all, and each is answered for', async () => {
    const { folder, site, answers } = await open(issues);
    const { products, lines } = await folder.catalog();
    expect([products.length, lines.map(({ name }) => name)]).toEqual([
      1,
      ['Lanternfish', 'Lanternfish (Console)', 'Lanternfish (lanternfish)'],
    ]);
    expect(products[0].timeline.release('2.1.0').date).toBe('2026-04-10');
    expect((await site.bug('lf-1')).fixedIn).toEqual(['2.1.1']);
    expect(await answers('lf-1', '2.1.0', '7.1.0', 'Console 7.2.0')).toBe('affected fixed fixed');
    expect((await site.affected('lf-2', '2.2.0')).evidence).toContain(
      'Lanternfish (lanternfish) has the fix in 2.1.0.',
    );
    expect(await answers('lf-2', '2.1.0', '2.2.0', 'lanternfish 2.1.0')).toBe(
      'unknown unknown fixed',
    );
  });

  test('a fix in the release that bundles the product is dated in the product too', async () => {
    const own = [
      released('Lanternfish 1.0.0', '2026-01-10'),
      released('Lanternfish 1.1.0', '2026-09-10'),
    ];
    const { answers } = await open([
      jiraIssue('LF-1', { ...fixedIn(own[1], PATCH), versions: [own[0]] }),
      jiraIssue('LF-2', { ...fixedIn(PATCH), resolutiondate: '2026-03-05T00:00:00Z' }),
    ]);
    expect(await answers('lf-2', '1.0.0', '1.1.0')).toBe('unknown fixed');
  });

  test('a new spelling of the same line is that line', async () => {
    const { folder } = await open([
      issues[2],
      jiraIssue('LF-4', fixedIn(released('Lanternfish 2.3.0', '2026-11-01'))),
    ]);
    expect(
      (await folder.catalog()).lines.map(({ releases }) => releases.map(({ version }) => version)),
    ).toEqual([['2.0.0', '2.2.0', '2.3.0']]);
  });

  test('a number in prose counts only if it fits the line', async () => {
    const seen = (key, version) =>
      jiraIssue(key, { comments: [`Reproduced with Lanternfish ${version}.`] });
    const { site } = await open([issues[2], seen('LF-4', '2.3.0'), seen('LF-5', '19.4.1')]);
    expect([(await site.bug('lf-4')).foundIn, (await site.bug('lf-5')).foundIn]).toEqual([
      ['2.3.0'],
      [],
    ]);
  });
});

test('an article outranks the tracker, and can say where a bug came in', async () => {
  const { answers } = await open([jiraIssue('LF-1', { ...fixedIn(PATCH), versions: [OLD] })], {
    'content/articles/a.md': '---\ncorrects: lf-1\nintroducedIn: 2.1.0\nfixedIn: 2.1.4\n---',
  });
  expect(await answers('lf-1', '2.0.0', '2.1.1', '2.1.4')).toBe('unaffected affected fixed');
});

test('a closed issue’s milestone is its fix once that is a known release', async () => {
  const closed = (number, title) =>
    githubIssue(number, { state: 'closed', state_reason: 'completed', milestone: { title } });
  const folder = await imported(
    {
      'a.json': [
        closed(1, 'v1.3.0'),
        closed(2, 'v1.4.0'),
        githubIssue(3, { milestone: { title: 'v1.3.0' } }),
      ],
      'CHANGELOG.md':
        '# Changelog\n\n## 1.3.0 - 2026-04-01\n\n### Fixed\n\n- Another. (https://github.com/lantern/fish/issues/3000)\n',
    },
    {
      sources: [
        { path: 'a.json', product: 'Fish' },
        { path: 'CHANGELOG.md', product: 'Fish' },
      ],
    },
  );
  const site = await openSite(folder.root);
  expect(
    (await site.list({ version: '1.3.0', verdict: 'fixed' })).map(({ id }) => id).toSorted(),
  ).toEqual(['gh-lantern-fish-1', 'gh-lantern-fish-3000']);
});

test.for([
  ['2026-02-10', 'unknown unknown'],
  ['2027-06-01', 'affected unknown'],
])('a report of February that could not be reproduced on %s gives %s', async ([day, expected]) => {
  const { answers } = await open([
    jiraIssue('LF-1', {
      ...fixedIn(),
      resolution: { name: 'Cannot Reproduce' },
      versions: [OLD],
      created: '2026-02-01T00:00:00.000+0000',
      resolutiondate: `${day}T00:00:00.000+0000`,
    }),
  ]);
  expect(await answers('lf-1', '2.0.0', '2.2.0')).toBe(expected);
});

test('a duplicate has the package updates of its original', async () => {
  const fields = { product: 'Fedora', component: 'lantern', version: '40', ...FIXED };
  const report = 'Version-Release number of selected component:\nlantern-2.3-1.fc40';
  const folder = await imported({
    'a.xml': bugzillaXml([
      bugzillaBug(1, { ...fields, cf_fixed_in: 'lantern-2.3-5.fc40' }),
      bugzillaBug(2, { ...fields, resolution: 'DUPLICATE', dup_id: 1, comments: [report] }),
    ]),
  });
  const site = await openSite(folder.root);
  expect((await site.affected('bz-2', 'lantern-2.3-2.fc40')).answer).toBe('affected');
  const { answer, evidence, sources } = await site.affected('bz-2', 'lantern-2.3-5.fc40');
  expect([answer, evidence[0]]).toEqual([
    'fixed',
    'The tracker records the fix of BZ#1 in lantern-2.3-5.fc40.',
  ]);
  expect(sources[0]).toContain('/bugs/bz-1/');
});

test('a repository’s version may be asked for by the repository’s name', async () => {
  const { answers } = await open([githubIssue(1, { body: '### Version\n\n1.2.0' })]);
  expect(await answers('gh-lantern-fish-1', 'fish 1.2.0', 'wick 1.2.0')).toBe('affected unknown');
});

test('GitHub’s reopened issues and unlabelled questions are told apart', async () => {
  const closed = { state: 'closed', state_reason: 'completed', labels: [] };
  const { site } = await open([
    githubIssue(1, { state_reason: 'reopened' }),
    githubIssue(2, { ...closed, title: 'How do I trim the wick?' }),
    githubIssue(3, { ...closed, title: 'Why does the wick crash?' }),
  ]);
  const bugs = await Promise.all([1, 2, 3].map((number) => site.bug(`gh-lantern-fish-${number}`)));
  expect(bugs.map(({ state, status }) => `${state} ${status}`)).toEqual([
    'open reopened',
    'closed closed',
    'fixed closed',
  ]);
});

test('where nothing records versions, a stream that one bug among many names is dropped', async () => {
  const versions = [...Array.from({ length: 50 }, () => '2.1.0'), '2.2.0', '2.60.1'];
  const { site } = await open(
    versions.map((version, index) => githubIssue(index + 1, { body: `### Version\n\n${version}` })),
  );
  const found = async (number) => (await site.bug(`gh-lantern-fish-${number}`)).foundIn;
  expect([await found(1), await found(51), await found(52)]).toEqual([['2.1.0'], ['2.2.0'], []]);
});

test('an issue that GitHub calls completed is not fixed if its last comment turns it away', async () => {
  const expected = [
    ['Closed after 30 days with no activity.', 'closed'],
    ['Never mind, my proxy was down.', 'closed'],
    ['I can’t reproduce this, so I am closing it.', 'closed'],
    ['That is by design.', 'closed'],
    ['Duplicate of #1', 'duplicate'],
    ['I cannot reproduce this any more.', 'fixed'],
    ['My mistake! Fixed on main.', 'fixed'],
    ['Is this a duplicate of #1?', 'fixed'],
    ['Done, thanks.', 'fixed'],
  ];
  const closed = { state: 'closed', state_reason: 'completed', closed_at: '2026-03-02T10:00:00Z' };
  const issues = expected.map(([body], index) =>
    githubIssue(index + 1, {
      ...closed,
      comments: [{ id: index, body, user: { login: 'someone' }, created_at: closed.closed_at }],
    }),
  );
  const { folder } = await open(issues);
  const states = async () => {
    const site = await openSite(folder.root);
    const bugs = await Promise.all(
      issues.map(({ number }) => site.bug(`gh-lantern-fish-${number}`)),
    );
    return bugs.map(({ state }, index) => [expected[index][0], state]);
  };
  expect(await states()).toEqual(expected);
  await folder.import({ 'a.json': [githubIssue(1, { updated_at: '2026-03-01T11:00:00Z' })] });
  expect(await states()).toEqual(expected);
});

test('without release dates, the closing of its fixes shows when a stream was made', async () => {
  const fixed = (key, name, day) =>
    jiraIssue(key, { ...fixedIn({ name, released: true }), resolutiondate: `${day}T00:00:00Z` });
  const { answers } = await open([
    fixed('LF-1', '2.0.1', '2026-03-05'),
    fixed('LF-2', '2.0.2', '2026-08-20'),
    ...['2026-07-01', '2026-08-01', '2028-01-01'].map((day, index) =>
      fixed(`LF-${index + 3}`, '2.1.0', day),
    ),
  ]);
  expect([await answers('lf-1', '2.1.0'), await answers('lf-2', '2.1.0')]).toEqual([
    'fixed',
    'unknown',
  ]);
});

describe('what a thread adds to the fields', () => {
  const releases = jiraIssue('LF-99', {
    ...fixedIn(FIRST),
    fixVersions: [OLD, FIRST, PATCH, SECOND],
  });
  const closedWith = (key, name, body, fields) => {
    const created = '2026-12-01T10:00:00Z';
    return jiraIssue(key, {
      issuetype: { name: 'Bug' },
      versions: [FIRST],
      created: '2026-04-20T10:00:00Z',
      status: { name: 'Closed' },
      resolution: { name },
      resolutiondate: created,
      comment: { comments: [{ id: '1', author: { name: 'dev' }, body, created }], total: 1 },
      ...fields,
    });
  };

  test('the reason for closing tells a mistake from a bug that stays', async () => {
    const expected = [
      ["Won't Fix", 'You need to close the valve before you read the gauge.', 'unknown'],
      ["Won't Fix", 'This is the intended behaviour.', 'unknown'],
      ["Won't Fix", 'Is this the intended behaviour? We lack the time either way.', 'affected'],
      ["Won't Fix", 'The gauge is no longer supported, so you should use the dial.', 'affected'],
      ['Invalid', 'Closing, as the gauge is no longer maintained.', 'affected'],
      ['Invalid', 'Use the dial instead of the deprecated gauge.', 'unknown'],
    ];
    const { answers } = await open(
      expected.map(([name, body], index) => closedWith(`LF-${index + 1}`, name, body)),
    );
    const given = expected.map(async ([name, body], index) => [
      name,
      body,
      await answers(`lf-${index + 1}`, '2.1.0'),
    ]);
    expect(await Promise.all(given)).toEqual(expected);
  });

  test('a version that works bounds the bug on either side', async () => {
    const { answers, site } = await open([
      releases,
      closedWith('LF-1', 'Cannot Reproduce', 'I cannot reproduce it with 2.2.0.', {
        description: 'The gauge sticks. It worked in 2.0.0.',
      }),
    ]);
    expect(await answers('lf-1', '2.0.0', '2.0.1', '2.1.0', '2.1.1', '2.2.0')).toBe(
      'unaffected unknown affected unknown fixed',
    );
    expect((await site.affected('lf-1', '2.0.0')).evidence).toContain(
      'It is said not to occur in 2.0.0.',
    );
  });
});

test('a release has the work that was done before fixes first went past it', async () => {
  const fixed = (key, day, ...versions) =>
    jiraIssue(key, {
      ...fixedIn(FIRST),
      fixVersions: versions,
      resolutiondate: `${day}T00:00:00Z`,
    });
  const { answers } = await open([
    ...[1, 2, 3].map((number) => fixed(`LF-1${number}`, '2026-04-15', PATCH, SECOND)),
    ...[1, 2, 3].map((number) => fixed(`LF-2${number}`, '2026-04-25', SECOND)),
    fixed('LF-1', '2026-04-20'),
    fixed('LF-2', '2026-04-30'),
  ]);
  expect([await answers('lf-1', '2.1.1'), await answers('lf-2', '2.1.1')]).toEqual([
    'fixed',
    'unknown',
  ]);
});

test('a number in a report is no sighting in a stream that opened years later', async () => {
  const { site } = await open([
    jiraIssue('LF-1', { versions: [OLD], description: 'It crashes with 2.0.1 and 2.2.1.' }),
    jiraIssue('LF-2', fixedIn(released('Release 2.2.0', '2031-01-10'))),
  ]);
  expect((await site.bug('lf-1')).foundIn).toEqual(['2.0.0', '2.0.1']);
});

test("a backport that only a comment tells of leaves its stream's later releases in doubt", async () => {
  const fixed = (key, comment) =>
    jiraIssue(key, {
      ...fixedIn(SECOND),
      versions: [FIRST],
      created: '2026-04-20T10:00:00Z',
      comments: [comment],
    });
  const { answers } = await open([
    fixed('LF-1', 'Merged, and backported to the 2_1_X branch.'),
    fixed('LF-2', 'This will not be backported to 2.1.x.'),
    jiraIssue('LF-3', fixedIn(PATCH)),
  ]);
  expect([await answers('lf-1', '2.1.0', '2.1.1'), await answers('lf-2', '2.1.1')]).toEqual([
    'affected unknown',
    'affected',
  ]);
});
