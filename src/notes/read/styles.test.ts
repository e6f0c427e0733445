import { expect, test } from 'vitest';
import { imported } from '../../testing/site.ts';

const REPO = 'https://github.com/lantern/fish';
const issue = (number) => `[#${number}](${REPO}/issues/${number})`;
const pull = (number) => `[#${number}](${REPO}/pull/${number})`;
const commit = `([ab12cd3](${REPO}/commit/ab12cd3))`;

const shipmentsOf = (site) => JSON.parse(site.read('content/bugs/releases.json')).shipments;
const shortId = ({ id }) => id.replace('gh-lantern-fish-', '#').replace(/^note-.*/, 'note');
const listed = (site) =>
  shipmentsOf(site).flatMap(({ version, listings }) =>
    listings.map(
      ({ kind, bugs, note }) => `${version} ${kind} ${bugs.map(shortId).join() || '-'}: ${note}`,
    ),
  );
const changelog = (text) =>
  imported({
    'CHANGELOG.md': `# Lanternfish changelog\n\n${text}\n\n[all]: ${REPO}/compare/a...b\n`,
  });

test.for([
  [
    'changesets',
    'CHANGELOG.md',
    `# @lantern/fish\n## 1.1.0\n### Patch Changes\n- ${pull(7)} Thanks [@ann](https://github.com/ann)! - Queues drain.`,
    ['1.1.0 fixed note: Queues drain.'],
  ],
  [
    'release-please',
    'CHANGELOG.md',
    `### [1.1.0](${REPO}/compare/v1.0.0...v1.1.0) (2026-03-05)\n### Bug Fixes\n* drain queues (${issue(7)}) ${commit}, closes ${issue(5)}`,
    ['1.1.0 fixed #5: drain queues'],
  ],
  [
    'github-changelog-generator',
    'CHANGELOG.md',
    `## 1.1.0\n**Fixed bugs:**\n- Queues stall ${issue(5)} [[core](${REPO}/labels/core)]\n\n**Merged pull requests:**\n- Add quotas ${pull(7)} ([LF-9](https://github.com/LF-9))`,
    ['1.1.0 fixed #5: Queues stall', '1.1.0 feature -: Add quotas'],
  ],
  [
    'generated release notes',
    'v1.1.0.md',
    `## What's Changed\n* Fix stalls (#5) by @ann in ${REPO}/pull/7\n\n## New Contributors\n* @ann made a first fix\n\n**Full Changelog**: ${REPO}/compare/v1.0.0...v1.1.0`,
    ['1.1.0 fixed #5: Fix stalls'],
  ],
  [
    'Yetus',
    'CHANGES.md',
    '## Release 1.1.0 - 2026-03-05\n### BUG FIXES:\n| JIRA | Summary | Priority |\n|-|-|-|\n| LF-5 | Queues stall after LF-2 & LF-3 | Major |',
    ['1.1.0 fixed lf-5: Queues stall after LF-2 & LF-3'],
  ],
  [
    'whole numbers',
    'CHANGELOG.md',
    '## Version 43 (unreleased)\n* Fix a hang\n## Release 42 - 2026-03-05\n* Fix stalls (LF-5)\n### Version 2 of the protocol\n* Fix its header\n## v41\n* Fix a leak',
    ['41 fixed note: Fix a leak', '42 fixed lf-5: Fix stalls', '42 fixed note: Fix its header'],
  ],
  [
    'releases grouped by their first number',
    'CHANGELOG.md',
    '## Version 1\n### 1.1.0\n* Fix stalls (LF-5)',
    ['1.1.0 fixed lf-5: Fix stalls'],
  ],
  [
    'tags',
    'CHANGELOG.md',
    '## 1.1.0 / 2026-03-05\n* [BUGFIX] Queues drain. LF-5\n* [FEATURE] Quotas. LF-6',
    ['1.1.0 fixed lf-5: Queues drain.', '1.1.0 feature lf-6: Quotas.'],
  ],
  [
    'towncrier',
    'NEWS.rst',
    `1.1.0 (2026-03-05)\n==================\n\nBugfixes\n--------\n\n- \`\`drain\`\` empties <all>\n  queues. (\`#5 <${REPO}/issues/5>\`_)\n\n.. a comment\n   - Hidden`,
    ['1.1.0 fixed #5: `drain` empties \\<all> queues.'],
  ],
  [
    'plain text',
    'CHANGES.txt',
    '1.1.0\n * Deadlock at start (LF-5)\nMerged from 1.0:\n * Add quotas (LF-6)\n1.0.0\n * Fix a leak',
    [
      '1.0.0 fixed note: Fix a leak',
      '1.1.0 fixed lf-5: Deadlock at start',
      '1.1.0 feature lf-6: Add quotas',
    ],
  ],
  [
    'known issues',
    'known-issues.md',
    '## 1.1.0 [lf-110]\nQueues stall. (LF-5)\n\nAs a workaround, wait.',
    ['1.1.0 known lf-5: Queues stall.\n\nAs a workaround, wait.'],
  ],
  [
    'a heading that names the release before',
    'NEWS.md',
    '### Changes between Fish 1.0.0 and Fish 1.1.0 [5 Mar 2026]\n* Fix stalls',
    ['1.1.0 fixed note: Fix stalls'],
  ],
  [
    'a label that names the release before',
    'ChangeLog',
    '2026.03.05, Version 1.1.0 (Stable)\n\nChanges since version 1.0.0:\n\n* Fix stalls',
    ['1.1.0 fixed note: Fix stalls'],
  ],
  [
    'a centred title, and releases of other streams below it',
    'RELEASE-NOTES.txt',
    '   Lantern Fish\n   Version 1.1.0\n   Release Notes\n\nFixed Bugs\n====\no Stalls\n\nLantern Fish Version 1.0.0\n====\no Fix a leak',
    ['1.0.0 fixed note: Fix a leak', '1.1.0 fixed note: Stalls'],
  ],
  [
    'entries without a usual bullet',
    'NEWS',
    '1.2.0\n\tFixed a hang\n\tFixed a leak\n\n* Version 1.1.0\n\n** core: Fix stalls\n   at start.\n\n1.0.0\n\n    Bug fixes:\n  #11 #12  Drift\n      #13  Hum',
    [
      '1.0.0 fixed note: \\#11 #12  Drift',
      '1.0.0 fixed note: \\#13  Hum',
      '1.1.0 fixed note: core: Fix stalls at start.',
      '1.2.0 fixed note: Fixed a hang',
      '1.2.0 fixed note: Fixed a leak',
    ],
  ],
  ...['NEWS', 'NEWS.md'].map((name) => [
    `a label that ends the one before, in ${name}`,
    name,
    '## 1.1.0\n\nBugfixes:\n- Stalls\n\nBackends:\n- Add a queue',
    ['1.1.0 fixed note: Stalls', '1.1.0 feature -: Add a queue'],
  ]),
  [
    'features as paragraphs',
    'CHANGELOG.md',
    '## 1.1.0\n### New features\nQuotas.\n\nTimers.',
    ['1.1.0 feature -: Quotas.', '1.1.0 feature -: Timers.'],
  ],
  [
    'a fix that only its citation shows',
    'CHANGELOG.md',
    `## 1.1.0\n- Drain queues (fixes ${issue(5)})`,
    ['1.1.0 fixed #5: Drain queues'],
  ],
  [
    "Jira's notes as text",
    'RELEASE-NOTES.txt',
    'Release Notes - Fish - Version 1.1.0\n\n** Bug\n    * [LF-5] - Stalls\n\nRelease Notes - Fish - Version 1.0.0\n\n** Improvement\n    * [LF-6] - Quotas',
    ['1.0.0 feature lf-6: Quotas', '1.1.0 fixed lf-5: Stalls'],
  ],
  [
    'banners',
    'CHANGES.txt',
    'Fish Change Log\n\n======= Fish 1.1.0 =======\n\nBug Fixes\n-----\n* LF-5: Stalls',
    ['1.1.0 fixed lf-5: Stalls'],
  ],
  [
    'a list table with a column of workarounds',
    'notes.rst',
    '1.1.0\n=====\n\nKnown issues\n-----\n\n.. list-table::\n   :header-rows: 1\n\n   * - Bug\n     - Summary\n     - Workaround\n   * - LF-5\n     - Stalls\n     - Wait\n   * - LF-6\n     - Hums\n     - None',
    ['1.1.0 known lf-5: Stalls\n\nWorkaround: Wait', '1.1.0 known lf-6: Hums'],
  ],
])('reads %s', async ([, name, text, expected]) => {
  expect(listed(await imported({ [name]: text }))).toEqual(expected);
});

test.for([
  `### Fixed\n- Log stalls ${commit}, refs ${issue(5)}`,
  `### Fixed\n- Log stalls; the bug itself remains (${issue(5)})`,
  `### Fixed\n- Drain faster, but it still stalls on Windows (#5)`,
  `### Fixed\n- Partial fix for #5`,
  `### Fixed\n- Attempt to fix #5`,
  `### Fixed\n- Log more, to help diagnose #5`,
  `### Planned fixes\n- Drain queues (#5)`,
  `### Fixed\n- Drain queues, which broke with #5 in place`,
  `### Fixed\n- Revert "Drain queues" (#5)`,
  `**Closed issues:**\n- Queues stall ${issue(5)}`,
])('claims no bug for %j', async (section) => {
  const [entry, ...others] = listed(await changelog(`## 1.1.0\n${section}`));
  expect(entry).toMatch(/^1\.1\.0 (?:fixed note|feature -): .*#5/);
  expect(others).toEqual([]);
});

test('a revert brings back the bug whose fix it quotes', async () => {
  const site = await changelog(
    `## 1.1.1\n### Reverts\n- "fix: drain queues" (#8)\n## 1.1.0\n### Fixed\n- drain queues (#5)`,
  );
  expect(listed(site)[1]).toMatch(/^1\.1\.1 known #5: Reverted/);
});

test('a bug that is named within a sentence stays in it', async () => {
  const site = await changelog(
    `## 1.1.0\n### Fixed\n- Queues drain (broken in [${issue(3)}]). (#5)`,
  );
  expect(listed(site)).toEqual([`1.1.0 fixed #5: Queues drain (broken in \\[${issue(3)}]).`]);
});

test('a symptom in the present tense is no bug that remains', async () => {
  const site = await changelog(
    '## 1.1.0\n### Fixed\n- Purge fails. The queue still exists. It is now removed. (#5)',
  );
  expect(site.ids()).toEqual(['gh-lantern-fish-5']);
});

test('a name after a citation does not hide it', async () => {
  const site = await changelog('## 1.1.0\n### Fixed\n- Queues drain #5 (Ann Lee)');
  expect(site.ids()).toEqual(['gh-lantern-fish-5']);
});

test('an entry that cites no bug keeps its page until it is gone', async () => {
  const notes = (more) => ({
    'CHANGELOG.md': `# Lanternfish\n## 1.1.0\n### Known issues\n${more}- Queues stall.`,
  });
  const site = await imported(notes(''));
  const [id] = site.ids();
  await site.import(notes('- Logs fill the disk.\n'));
  expect(site.ids()).toHaveLength(2);
  await site.import(notes(''));
  expect(site.ids()).toEqual([id]);
});

test('an entry is masked, with its title', async () => {
  const secret = 'password=hunter2hunter2';
  const site = await imported({
    'a.adoc': `= Lanternfish 1.1\n\n== Known issues\n\n.Login fails with ${secret}\n\nIt rejects ${secret} too.`,
  });
  expect(site.bug().title).toMatch(/^Login fails with/);
  expect(
    site.read('content/bugs/releases.json') + site.read(`content/bugs/${site.ids()[0]}.mdx`),
  ).not.toContain('hunter2');
});

test('each package of a monorepo is a product', async () => {
  const site = await changelog(
    '## @lantern/cli@2.0.0\n- Fix help\n## @lantern/core@1.1.0\n- Fix stalls',
  );
  expect(shipmentsOf(site).map(({ product, version }) => `${product} ${version}`)).toEqual([
    '@lantern/cli 2.0.0',
    '@lantern/core 1.1.0',
  ]);
});

test('a bare number means a record beside the notes', async () => {
  const record = {
    number: 5,
    title: 'Queues stall',
    state: 'closed',
    html_url: `${REPO}/issues/5`,
    comments: 0,
  };
  const site = await imported({
    'CHANGELOG.md': '## 1.1.0\n### Fixed\n- Queues drain (#5)',
    'issues.json': JSON.stringify([record]),
  });
  expect(listed(site)).toEqual(['1.1.0 fixed #5: Queues drain']);
});

test.for(['2026/3/5', '5th of March 2026', 'Mar. 5, 2026', '05-Mar-2026', '5.3.2026'])(
  'reads the date %s',
  async (day) => {
    expect(shipmentsOf(await changelog(`## 1.1.0 (${day}) [YANKED]\n- Fix stalls`))).toMatchObject([
      { version: '1.1.0', date: '2026-03-05', isYanked: true },
    ]);
  },
);

test.for(['Not fixed in this release', "Won't fix", 'Limitations'])(
  'what is under "%s" is a known issue',
  async (heading) => {
    const site = await changelog(`## 1.1.0\n### ${heading}\n- Queues stall (#5)`);
    expect(listed(site)).toEqual(['1.1.0 known #5: Queues stall']);
  },
);

test('reads a date and a withdrawal below the heading', async () => {
  const site = await imported({
    NEWS: 'Version 1.1.0\n-----\nReleased: Sept 3rd, 2026\n\nThis release was later yanked.',
    'NEWS.md': '## 1.2.0\n### October 9, 2026\n> This version was pulled from the registry.',
  });
  expect(shipmentsOf(site)).toMatchObject([
    { version: '1.1.0', date: '2026-09-03', isYanked: true },
    { version: '1.2.0', date: '2026-10-09', isYanked: true },
  ]);
});

test('a yanked release has its fixes, but the next one is recommended', async () => {
  const site = await changelog(
    '## 1.1.2\n- Add quotas\n## 1.1.1 [YANKED]\n- Fix stalls (#5)\n## 1.1.0\n### Known issues\n- Queues stall (#5)',
  );
  const verdict = async (version) => (await site.run('affected', site.ids()[0], version)).stdout;
  expect(await verdict('1.1.1')).toMatch(/fixed/i);
  expect(await verdict('1.1.0')).toMatch(/upgrade to 1\.1\.2/i);
});

test('says what a file gave, and what it left out', async () => {
  const { messages } = await changelog(
    '## 1.2.0 (TBC)\n- Fix a leak\n## 1.1.0 (03/05/2026)\n- Fix stalls\n## Broker 3.0 support\n### Fixed\n- A hang',
  );
  expect(messages).toContain('gave 1 release, 1 fix, 0 known issues and 0 other changes');
  expect(messages).toContain('"1.2.0 (TBC)" has not shipped');
  expect(messages).toContain('these releases have none: "1.1.0 (03/05/2026)"');
  expect(messages).toContain('not understood as releases: "Broker 3.0 support"');
  expect(messages).toContain('left out 1 fix or known issue under no release');
});

test('a file of known issues adds to a release that is already stored', async () => {
  const site = await imported({ 'index.md': '# Lanternfish\n## 1.1.0\n- Fix a leak (LF-4)' });
  await site.import({ 'known.md': '# Lanternfish known issues\n## 1.1.0\n- Queues stall (LF-5)' });
  expect(site.ids()).toEqual(['lf-4', 'lf-5']);
});
