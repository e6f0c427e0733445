import { describe, expect, test } from 'vitest';
import { githubIssue } from '../../../testing/exports.ts';
import { imported } from '../../../testing/site.ts';

const [WEB, API] = ['https://github.com/lantern/fish', 'https://api.github.com/repos/lantern/fish'];
const CLOSED_AT = '2026-03-02T10:00:00Z';
const closedIssue = (number, fields) =>
  githubIssue(number, {
    state: 'closed',
    state_reason: 'completed',
    closed_at: CLOSED_AT,
    ...fields,
  });
const read = async (fields) => (await imported({ 'a.json': closedIssue(1, fields) })).bug();

describe('labels', () => {
  test.for([
    [
      ['affects/1.2', 'found-in: v1.3.1', 'version/2.0', 'affects-2.1'],
      { foundIn: ['1.2', '1.3.1', '2.0', '2.1'] },
    ],
    [
      ['area/router', 'Component: Auth API', 'area/docs'],
      { components: ['router', 'Auth API', 'docs'] },
    ],
    [['regression-1.2'], { introducedIn: ['1.2'], type: 'Bug' }],
    [['kind/bug', 'question'], { type: 'Bug', state: 'fixed' }],
    [['type: question', 'crash'], { type: 'Question', state: 'closed' }],
    [['kind/support'], { type: 'Question', state: 'closed' }],
    [['❓ Discussion'], { type: 'Question', state: 'closed' }],
    [['bug', 'lifecycle/stale'], { state: 'closed', resolution: 'stale' }],
    [['bug', "Won't fix :no_entry:"], { state: 'closed', resolution: "Won't fix" }],
  ])('%j', async ([labels, facts]) => {
    expect(await read({ labels })).toMatchObject(facts);
  });

  test('that only look like facts give none', async () => {
    const labels = [
      'affects/windows',
      'backport/1.2',
      'regression-from-1.1',
      'fixed-in/1.4',
      'needs: discussion',
      'browser support',
      'area/support',
      'area/stale',
    ];
    const { foundIn, introducedIn, fixedIn, state } = await read({ labels });
    expect([foundIn, introducedIn, fixedIn].flatMap((list) => list ?? [])).toEqual([]);
    expect(state).toBe('fixed');
  });

  test("yield to GitHub's own type", async () => {
    expect(await read({ type: { name: 'Support' }, labels: ['bug'] })).toMatchObject({
      type: 'Support',
      state: 'closed',
    });
  });
});

describe('what closed an issue', () => {
  const closedBy = (commit, created_at = CLOSED_AT, api = API) => ({
    event: 'closed',
    actor: null,
    url: `${API}/issues/events/77`,
    commit_url: commit && `${api}/commits/${commit}`,
    created_at,
  });
  const pull = (number, body, merged_at = '2026-03-02T09:59:58Z') =>
    githubIssue(number, { html_url: `${WEB}/pull/${number}`, body, pull_request: { merged_at } });
  const mention = (issue) => ({ event: 'cross-referenced', actor: null, source: { issue } });

  test.for([
    [
      'issue-1-events.json',
      [closedBy('0ff1ce', '2026-03-01T11:00:00Z'), closedBy('c0ffee')],
      ['commit/c0ffee'],
    ],
    [
      'timeline.json',
      [
        { event: 'commented', actor: null, id: 4, body: 'Yes', issue_url: `${API}/issues/1` },
        closedBy('c0ffee'),
      ],
      ['commit/c0ffee'],
    ],
    [
      'timeline.json',
      [
        mention(pull(5, 'Fixes #1')),
        mention(pull(6, 'See #1')),
        mention(pull(7, 'Fixes #1', null)),
        closedBy(null),
      ],
      ['pull/5'],
    ],
    [
      'events.json',
      [{ ...closedBy('c0ffee'), event: 'merged', issue: pull(5, `Closes: ${WEB}/issues/1`) }],
      ['commit/c0ffee', 'pull/5'],
    ],
    ['pulls.json', [pull(5, 'Fixes deep/other#1, fixes #12')], undefined],
    [
      '1.json',
      [closedBy('c0ffee', CLOSED_AT, 'https://api.github.com/repos/lantern/secret')],
      undefined,
    ],
  ])('is read from %s (%#)', async ([name, reply, paths]) => {
    const site = await imported({ 'a.json': closedIssue(1), [name]: reply });
    expect(site.ids()).toEqual(['gh-lantern-fish-1']);
    expect(site.bug().changes).toEqual(paths?.map((path) => `${WEB}/${path}`));
  });

  const linked = { closedByPullRequestsReferences: [{ url: `${WEB}/pull/5` }] };

  test.for([{}, { state_reason: null }, { labels: ['stale'] }])(
    'shows a fix, given %j',
    async (fields) => {
      expect(await read({ ...linked, ...fields })).toMatchObject({
        state: 'fixed',
        changes: [`${WEB}/pull/5`],
      });
    },
  );

  test('is forgotten when the issue is reopened', async () => {
    const site = await imported({ 'a.json': closedIssue(1, linked) });
    await site.import({
      'a.json': githubIssue(1, { ...linked, updated_at: '2026-04-01T10:00:00Z' }),
    });
    expect(site.bug().changes).toBeUndefined();
  });
});

describe('releases', () => {
  const release = (tag_name, fields) => ({
    tag_name,
    html_url: `${WEB}/releases/tag/x`,
    published_at: '2026-03-05T10:00:00Z',
    ...fields,
  });
  const releasesOn = async (site) =>
    (await site.catalog()).products
      .flatMap(({ releases }) => releases.map(({ version, date }) => `${version} ${date}`))
      .toSorted();

  test('come from the REST API, without drafts and tags that name no version', async () => {
    const site = await imported({
      'a.json': closedIssue(1),
      'releases.json': [
        release('v1.2.0'),
        release('fish@1.2.1'),
        release('v1.3.0-rc.1', { prerelease: true }),
        release('v1.3.0', { draft: true }),
        release('nightly'),
      ],
    });
    expect(JSON.parse(site.read('content/bugs/releases.json')).shipments).toMatchObject([
      { product: 'lantern/fish', version: '1.2.0', date: '2026-03-05' },
      { version: '1.2.1' },
      { version: '1.3.0-rc.1', isPrerelease: true },
    ]);
  });

  test("from gh belong to the input's only product", async () => {
    const releases = [{ tagName: 'v1.2.0', isDraft: false, publishedAt: '2026-03-05T10:00:00Z' }];
    const files = { 'a.json': closedIssue(1), 'releases.json': releases };
    expect(await releasesOn(await imported(files))).toEqual(['1.2.0 2026-03-05']);
    const other = githubIssue(2, { html_url: 'https://github.com/lantern/eel/issues/2' });
    expect((await imported({ ...files, 'b.json': other })).messages).toContain(
      'does not say whose releases',
    );
  });

  test('yield to release notes, and supply the dates that those lack', async () => {
    const notes = `# Changelog\n\n## 1.2.1\n\n### Fixed\n\n- No hang. [#2](${WEB}/issues/2)\n\n## 1.2.0 - 2026-03-01\n\n### Fixed\n\n- No crash. [#1](${WEB}/issues/1)\n`;
    const site = await imported({ 'a.json': closedIssue(1), 'CHANGELOG.md': notes });
    await site.import({ 'releases.json': [release('v1.2.0'), release('v1.2.1')] });
    expect(await releasesOn(site)).toEqual(['1.2.0 2026-03-01', '1.2.1 2026-03-05']);
  });
});
