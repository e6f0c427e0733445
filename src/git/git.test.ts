import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openSite } from '../index.ts';
import { githubIssue } from '../testing/exports.ts';
import { onDay, TestRepository } from '../testing/repository.ts';
import { TestSite } from '../testing/site.ts';

const URL = 'https://github.com/mossworks/kettle';
const STORED = 'content/bugs/git.json';

let site, repository;

const useRepository = (entry) => site.write({ 'content/site.yaml': { repositories: [entry] } });

beforeEach(() => {
  site = new TestSite();
  repository = new TestRepository(site.path('kettle'));
  repository.release('v1.0.0');
  useRepository({ path: 'kettle', url: URL });
});

/** KET-1, which is opened on day 3 and closed on day 20. */
function importBug({ text = 'It leaks.', closed = 20, ...fields } = {}) {
  const issue = {
    key: 'KET-1',
    fields: {
      summary: 'The lid leaks when it boils',
      description: text,
      project: { name: 'Kettle' },
      security: null,
      status: { name: 'Closed' },
      resolution: { name: 'Fixed' },
      created: onDay(3),
      updated: onDay(closed),
      resolutiondate: onDay(closed),
      ...fields,
    },
  };
  return site.import({ 'issues.json': { issues: [issue] } });
}

const lines = () => JSON.parse(site.read(STORED)).repositories.flatMap((each) => each.lines);
const fix = () => lines()[0].fixes['ket-1'];

/** As `1.0.1..1.1.0 1.2.0..`. */
async function fixedRanges(bug) {
  await importBug(bug);
  return fix()
    ?.ranges.map(({ from, until = '' }) => `${from}..${until}`)
    .join(' ');
}

describe('a fix', () => {
  test('does not count once its GitHub issue is reopened', async () => {
    repository.commit('Tighten the hinge\n\nFixes #1');
    repository.release('v1.1.0');
    const issue = githubIssue(1, {
      html_url: `${URL}/issues/1`,
      created_at: onDay(0),
      state_reason: 'reopened',
    });
    await site.import({ 'issues.json': [issue] });
    const { answer, evidence } = await (
      await openSite(site.root)
    ).affected('gh-mossworks-kettle-1', '1.1.0');
    expect([answer, evidence[0]]).toEqual(['unknown', 'The fix was merged in 1.1.0.']);
  });

  test('is in the releases that contain it, and none of its text is stored', async () => {
    const hash = repository.commit('Tighten the hinge\n\nFixes KET-1');
    repository.release('v1.1.0');
    await importBug();
    expect(fix()).toEqual({
      changes: [`${URL}/commit/${hash}`],
      landedOn: '2026-03-04',
      ranges: [{ from: '1.1.0' }],
    });
    expect(site.read(STORED)).not.toMatch(/hinge|committer|site-/i);
  });

  test('that is not released has no range, and one that is not merged is none', async () => {
    repository.onBranch('work', 'main', () => repository.commit('Fixes KET-1'));
    expect(await fixedRanges()).toBeUndefined();
    repository.commit('[KET-1] Tighten the hinge');
    await importBug();
    expect(fix()).toMatchObject({ ranges: [], isOnlyMentioned: true });
  });

  test.each([
    ['a pick with its trailer', (hash) => repository.pick(hash, '-x')],
    ['a pick without', (hash) => repository.pick(hash)],
    ['a squash', () => repository.commit('[1.0] Tighten it (#7) (#9)')],
    ['the key', () => repository.commit('KET-1: another way')],
  ])('is followed to a branch by %s', async (_, backport) => {
    repository.release('v1.1.0');
    const hash = repository.commit('Tighten it (#7)');
    repository.release('v1.2.0');
    repository.onBranch('stable', 'v1.0.0', () => {
      repository.release('v1.0.1');
      backport(hash);
      repository.release('v1.0.2');
    });
    expect(await fixedRanges({ text: `PR: ${URL}/pull/7` })).toBe('1.0.2..1.1.0 1.2.0..');
  });

  test('ends with a revert, and returns with the revert of that', async () => {
    const hash = repository.commit('[KET-1] Tighten the hinge');
    repository.release('v1.1.0');
    const revert = repository.revert(hash);
    repository.release('v1.2.0');
    expect(await fixedRanges()).toBe('1.1.0..1.2.0');
    repository.revert(revert);
    repository.release('v1.3.0');
    expect(await fixedRanges()).toBe('1.1.0..1.2.0 1.3.0..');
    expect(fix().reverted).toEqual([{ from: '1.2.0', until: '1.3.0' }]);
  });

  test.each([
    ['of its merge', (merge) => repository.revert(merge)],
    ['of its pull request', () => repository.commit('Undo it (#9)\n\nReverts mossworks/kettle#7')],
    ['by title', () => repository.commit('Revert "Tighten the hinge"')],
    ['by key', () => repository.commit('Back out KET-1')],
    ['filed under it', (merge) => repository.commit(`KET-1: undo\n\nThis reverts commit ${merge}`)],
  ])('ends with a revert %s', async (_, revert) => {
    const merge = repository.mergePull(7, 'ket-1', 'Oil the hinge', 'Tighten the hinge');
    repository.release('v1.1.0');
    revert(merge);
    repository.release('v1.2.0');
    expect(await fixedRanges({ closed: 5 })).toBe('1.1.0..1.2.0');
    expect(fix().changes).toEqual([`${URL}/pull/7`]);
  });

  test('may itself be a revert', async () => {
    const cause = repository.commit('Loosen the hinge');
    repository.release('v1.1.0');
    repository.commit(`Revert "Loosen the hinge"\n\nThis reverts commit ${cause}.\nFixes KET-1`);
    repository.release('v1.2.0');
    expect(await fixedRanges({ text: `See ${URL}/commit/${cause}` })).toBe('1.2.0..');
  });

  test('of several commits needs all that came before the bug was closed, but no test', async () => {
    repository.commit('KET-1: tighten the hinge');
    repository.release('v1.1.0');
    repository.commit('KET-1: seal the rim too');
    repository.release('v1.2.0');
    repository.commit('KET-1: add a test');
    repository.commit('KET-1: tidy the seal', 25);
    repository.release('v1.3.0');
    expect(await fixedRanges()).toBe('1.2.0..');
    expect(fix().changes).toHaveLength(2);
  });

  test('is whole on the main line without what only a release branch needed', async () => {
    const hash = repository.commit('KET-1: tighten the hinge');
    repository.onBranch('stable', 'v1.0.0', () => {
      repository.pick(hash, '-x');
      repository.release('v1.0.1');
      repository.commit('KET-1: fit the older hinge');
      repository.release('v1.0.2');
    });
    repository.release('v1.1.0');
    expect(await fixedRanges()).toBe('1.0.2..');
  });

  test('is not whole in a backport that lacks its sequel', async () => {
    const hash = repository.commit('KET-1: tighten the hinge');
    repository.onBranch('stable', 'v1.0.0', () => {
      repository.pick(hash, '-x');
      repository.release('v1.0.1');
    });
    repository.commit('KET-1: seal the rim too');
    repository.release('v1.1.0');
    expect(await fixedRanges()).toBe('1.1.0..');
  });

  test('is not a commit long after the bug was closed', async () => {
    repository.commit('KET-1: tidy the seal', 300);
    repository.release('v1.1.0');
    expect(await fixedRanges()).toBeUndefined();
  });

  test.each([
    [`${URL}/pull/7/files`, '1.1.0..'],
    ['https://github.com/former-owner/kettle/pull/7', '1.1.0..'],
    ['https://github.com/mossworks/spout/pull/7', undefined],
    [`Caused by ${URL}/pull/7`, undefined],
    [`${URL}/pull/6`, undefined],
  ])('is found, or not, from the thread: %s', async (text, ranges) => {
    repository.commit('Loosen the hinge (#6)', 2.5);
    repository.mergePull(7, 'patch-1', 'Tighten the hinge');
    repository.release('v1.1.0');
    expect(await fixedRanges({ text })).toBe(ranges);
  });

  test('is the change that the tracker recorded, or the commit that closes its number', async () => {
    const home = 'https://github.com/lantern/fish';
    useRepository({ path: 'kettle', url: home });
    repository.commit('Tighten the hinge (#7)');
    repository.release('v1.1.0');
    repository.commit('Seal the rim (#8)\n\nCloses #2');
    repository.release('v1.2.0');
    const closed = {
      state: 'closed',
      created_at: onDay(1),
      closed_at: onDay(9),
      updated_at: onDay(9),
    };
    const linked = { closedByPullRequestsReferences: [{ url: `${home}/pull/7` }] };
    await site.import({
      'issues.json': [githubIssue(1, { ...closed, ...linked }), githubIssue(2, closed)],
    });
    expect(lines()[0].fixes).toMatchObject({
      'gh-lantern-fish-1': { changes: [`${home}/pull/7`], ranges: [{ from: '1.1.0' }] },
      'gh-lantern-fish-2': { changes: [`${home}/pull/8`], ranges: [{ from: '1.2.0' }] },
    });
  });

  test('in a monorepo belongs to the package that its scope names', async () => {
    repository.commit('fix(lid): tighten the hinge\n\nFixes KET-1');
    for (const tag of ['@moss/lid@2.0.0', '@moss/spout@3.0.0']) repository.release(tag);
    await importBug();
    expect(lines().map(({ prefix, fixes }) => [prefix, fixes['ket-1']?.ranges])).toEqual([
      ['', []],
      ['@moss/lid', [{ from: '2.0.0' }]],
      ['@moss/spout', undefined],
    ]);
  });
});

test('releases have one tag each, dated by an annotation or else by the commit', async () => {
  repository.release('1.1.0-1');
  repository.git('tag', 'v1.1.0-1');
  repository.commit('Work');
  repository.day = 9;
  repository.git('tag', '--message=Out', 'kettle-1.1.0');
  repository.release('v1.2.1');
  for (const tag of ['v1.2', 'latest', 'before-2.0']) repository.git('tag', tag);
  await importBug();
  const [{ product, releases }, ...others] = lines();
  expect([product, others]).toEqual(['Kettle', []]);
  expect(
    Object.fromEntries(releases.map((each) => [each.version, [each.date, each.isPrerelease]])),
  ).toEqual({
    '1.0.0': ['2026-03-03', undefined],
    '1.1.0-1': ['2026-03-04', true],
    '1.1.0': ['2026-03-10', undefined],
    '1.2.1': ['2026-03-11', undefined],
  });
});

describe('a clone', () => {
  const cloneWith = (...options) => {
    repository.git('config', 'uploadpack.allowFilter', 'true');
    const source = pathToFileURL(repository.folder).href;
    repository.git('clone', '--quiet', '--bare', ...options, source, site.path('copy'));
    useRepository({ path: 'copy' });
  };

  beforeEach(() => {
    repository.commit('Fixes KET-1');
    repository.release('v1.1.0');
  });

  test('needs no trees and no remote', async () => {
    cloneWith('--filter=tree:0');
    fs.rmSync(repository.folder, { recursive: true });
    expect(await fixedRanges()).toBe('1.1.0..');
    expect(site.read(STORED)).not.toContain('://');
  });

  test('that is shallow is refused', async () => {
    cloneWith('--depth=1');
    await expect(importBug()).rejects.toThrow('is a shallow clone');
  });

  test.each([
    ['absent', 'no such folder'],
    ['kettle/inside', 'is not a git repository'],
  ])('at %s is refused', async (path, message) => {
    useRepository({ path }).write({ 'kettle/inside/file': '' });
    await expect(importBug()).rejects.toThrow(message);
  });

  test('needs git', async () => {
    vi.stubEnv('PATH', site.root);
    onTestFinished(() => vi.unstubAllEnvs());
    await expect(importBug()).rejects.toThrow('the `git` program could not be started');
  });

  test('starts no program that its settings name', async () => {
    site.write({ program: `#!/bin/sh\ntouch '${site.path('ran')}'\n` });
    fs.chmodSync(site.path('program'), 0o755);
    for (const key of ['core.fsmonitor', 'core.pager', 'pager.rev-list', 'gpg.program'])
      repository.git('config', key, site.path('program'));
    expect(await fixedRanges()).toBe('1.1.0..');
    expect(site.has('ran')).toBe(false);
  });

  test('that has gone leaves its result, without a bug that is withheld since', async () => {
    await importBug();
    fs.rmSync(repository.folder, { recursive: true });
    expect(await fixedRanges()).toBe('1.1.0..');
    expect(site.messages).toContain('read from it earlier are kept');
    await importBug({ security: { name: 'Embargoed' }, updated: onDay(30) });
    expect(site.read(STORED)).not.toContain('ket-1');
    expect(lines()[0].releases).toHaveLength(2);
  });

  test('that has gone loses a fix that only a withheld comment named', async () => {
    const body = `Fixed by ${URL}/commit/${repository.commit('Oil the spout')}`;
    const thread = (fields) => ({ total: 1, comments: [{ id: '1', body, ...fields }] });
    const bug = { summary: 'It drips', security: null };
    const importThread = (updated, comment) =>
      site.import({ 'a.json': { key: 'KET-2', fields: { ...bug, updated, comment } } });
    await importThread(onDay(20), thread());
    fs.rmSync(repository.folder, { recursive: true });
    await importThread(onDay(21), thread());
    expect(lines()[0].fixes).toHaveProperty('ket-2');
    await importThread(onDay(22), thread({ visibility: { type: 'role' } }));
    expect(lines()[0].fixes).not.toHaveProperty('ket-2');
  });

  test('is read with --repo for the pages already stored, and kept until pruned', async () => {
    site.write({ 'content/site.yaml': {} });
    await importBug();
    expect((await site.run('import', '--repo', 'kettle')).status).toBe(0);
    expect(await fixedRanges()).toBe('1.1.0..');
    await site.run('import', '--prune', 'issues.json');
    expect(site.has(STORED)).toBe(false);
  });

  test('that leaves the settings takes its result along', async () => {
    await importBug();
    site.write({ 'content/site.yaml': {} });
    await importBug();
    expect(site.has(STORED)).toBe(false);
  });
});

describe('the clone that the site is in', () => {
  async function askInClone(remote, settings = {}) {
    const own = new TestRepository(site.root);
    own.git('remote', 'add', 'origin', remote);
    own.commit('Tighten the hinge\n\nFixes #1');
    own.release('v1.1.0');
    site.root = site.path('docs/kb');
    site.write({ 'content/site.yaml': settings });
    const issue = githubIssue(1, {
      html_url: `${URL}/issues/1`,
      state: 'closed',
      state_reason: 'completed',
      closed_at: onDay(1),
    });
    await site.import({ 'issues.json': [issue] });
    return site.run('affected', '#1', '1.1.0');
  }

  test('is read unasked for its own issues', async () => {
    expect(await askInClone('git@github.com:MossWorks/kettle.git')).toMatchObject({
      stdout: expect.stringMatching(/^fixed/),
      stderr: '',
    });
  });

  test.each([
    ['for those of another repository', 'https://github.com/mossworks/ket', {}],
    ['if the settings list none', URL, { repositories: [] }],
  ])('is not read %s, and `affected` suggests a clone', async (_, remote, settings) => {
    expect(await askInClone(remote, settings)).toMatchObject({
      stdout: expect.stringMatching(/^unknown/),
      stderr: expect.stringContaining('bugbook import --repo FOLDER'),
    });
  });
});

describe('commits that only name a bug with a fix version', () => {
  const answerFor = async (closed) => {
    repository.commit('[KET-1] Seal the lid', 10);
    repository.day = 24;
    repository.release('v1.1.0');
    repository.release('v1.2.0');
    await importBug({ closed, fixVersions: [{ name: '1.2.0', released: true }] });
    return (await (await openSite(site.root)).affected('ket-1', '1.1.0')).answer;
  };

  test('bring the fix to an earlier release', async () =>
    expect(await answerFor(20)).toBe('fixed'));

  test('do not if the bug stayed open after that release', async () =>
    expect(await answerFor(40)).not.toBe('fixed'));
});

test('a backport that is marked as one needs no long title', async () => {
  repository.commit('Seal lid (#5)\n\nFixes KET-1', 10);
  repository.onBranch('stable', 'v1.0.0', () => {
    repository.commit('[1.0.x] Seal lid (#6)');
    repository.release('v1.0.1');
  });
  repository.release('v1.1.0');
  expect(await fixedRanges()).toBe('1.0.1..');
});

describe('a verdict', () => {
  async function answers(...versions) {
    const opened = await openSite(site.root);
    const verdicts = await Promise.all(versions.map((each) => opened.affected('ket-1', each)));
    return verdicts.map(({ answer }) => answer).join(' ');
  }

  test('with no commit goes by when each tag left the main line', async () => {
    repository.commit('Polish the lid', 10);
    repository.release('v1.1.0');
    repository.commit('Polish the spout', 19);
    repository.onBranch('old', 'v1.1.0', () => {
      repository.commit('Dust the base', 25);
      repository.release('v1.1.1');
    });
    repository.release('v1.2.0');
    await importBug();
    expect(await answers('1.1.1', '1.2.0')).toBe('unknown fixed');
    await importBug({ status: { name: 'Open' }, resolution: null, updated: onDay(30) });
    expect(await answers('1.0.0', '1.1.0')).toBe('unknown affected');
  });

  test('passes over a fix version that was out before the fix landed', async () => {
    repository.commit('Polish the lid', 10);
    repository.release('v1.1.0');
    repository.commit('KET-1 Tighten the hinge', 19);
    repository.release('v1.1.1');
    await importBug({ fixVersions: [{ name: '1.1.0', released: true }] });
    expect(await answers('1.1.0', '1.1.1')).toBe('affected fixed');
  });
});
