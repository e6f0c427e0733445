import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { jiraIssue } from '../testing/exports.ts';
import { CLI, TestSite } from '../testing/site.ts';

const issues = (month, count = 30) =>
  Array.from({ length: count }, (_, index) =>
    jiraIssue(`LF-${index + 1}`, {
      summary: `Month ${month}`,
      updated: `2026-0${month}-01T00:00:00Z`,
    }),
  );
const built = (files = {}) =>
  new TestSite({ 'content/sources/a.json': issues(1), ...files }).build();
const published = (site) => site.contents('dist', 'content/bugs');

test('a build killed before it commits changes nothing', async () => {
  const site = await built();
  const before = published(site);
  site.write({ 'content/sources/a.json': issues(2) });

  for (const sign of ['work', 'work/pages', 'work/rendered/snapshot', 'work/astro/dist/bugs']) {
    fs.rmSync(site.path('.bugbook/work'), { recursive: true, force: true });
    const child = site.start('build');
    const exit = once(child, 'exit');
    while (child.exitCode === null && !site.has(`.bugbook/${sign}`)) await sleep(1);
    child.kill('SIGKILL');
    expect([sign, ...(await exit)]).toEqual([sign, null, 'SIGKILL']);
    expect(published(site)).toEqual(before);
  }
});

test('a build killed while it commits leaves whole pages, and the next one recovers', async () => {
  const site = await built();
  site.write({
    'content/sources/a.json': issues(2),
    'die.cjs': `const fs = require('node:fs'), { renameSync } = fs;
      fs.renameSync = (from, to) => to.endsWith('lf-15.mdx') ? process.kill(process.pid, 'SIGKILL') : renameSync(from, to);`,
  });
  const child = spawn(process.execPath, ['--require', './die.cjs', CLI, 'build'], {
    cwd: site.root,
  });
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  expect(new Set(site.ids().map((id) => site.bug(id).title))).toEqual(
    new Set(['Month 1', 'Month 2']),
  );

  const cold = await built({ 'content/sources/a.json': issues(2) });
  expect(published(await site.build())).toEqual(published(cold));
});

test('a run that ended between the two renames is undone by the next, even one that fails', async () => {
  const site = await built();
  const before = published(site);
  fs.mkdirSync(site.path('.bugbook/work'));
  fs.renameSync(site.path('dist'), site.path('.bugbook/work/previous'));
  expect(await site.run('build', 'missing.xml')).toMatchObject({ status: 1 });
  expect(published(site)).toEqual(before);
});

test.skipIf(process.platform === 'win32')('a disk that takes no more changes nothing', async () => {
  const site = await built();
  const before = published(site);
  site.write({
    'content/sources/a.json': [
      ...issues(2),
      jiraIssue('LF-99', { description: 'A long text. '.repeat(40_000) }),
    ],
  });
  // A limit on the size of a file fails a write as a full disk does, and needs no privileges.
  const script = 'ulimit -f 200; "$0" "$1" build 2>&1; echo "status $?"';
  const output = execFileSync('sh', ['-c', script, process.execPath, CLI], {
    cwd: site.root,
    encoding: 'utf8',
  });
  expect(output).toMatch(/error: .*file too large[^]*status 1/i);
  expect(published(site)).toEqual(before);
});

test('two builds at once take turns', async () => {
  const site = new TestSite({ 'a.json': jiraIssue('LF-1'), 'b.json': jiraIssue('LF-2') });
  const runs = await Promise.all([site.run('build', 'a.json'), site.run('build', 'b.json')]);
  expect(runs.map(({ status }) => status)).toEqual([0, 0]);
  expect(Object.keys(site.api()).toSorted()).toEqual(['lf-1', 'lf-2']);
});

test("someone else's file is never deleted", async () => {
  const site = await built();
  for (const name of ['dist/bugs/lf-1/mine.html', 'dist/.git/HEAD', 'content/bugs/mine.mdx']) {
    const { status, stderr } = await site.write({ [name]: 'Mine' }).run('build', '--prune');
    expect([status, site.read(name)]).toEqual([1, 'Mine']);
    expect(stderr).toContain(`${name}: was not made by bugbook`);
    fs.rmSync(site.path(name));
  }
});

test('no name in a record leads out of the site or into another name’s folder', async () => {
  const names = ['../../escaped', 'Case', 'case', 'C++', '日本語', '..'];
  const records = names.map((name, index) =>
    jiraIssue(`LF-${index + 1}`, {
      project: { name },
      components: [{ name }],
      versions: [{ name: `1.0-${name}` }],
    }),
  );
  const site = await new TestSite({ 'a.json': records }).build('a.json');
  const files = Object.keys(site.contents('dist'));
  expect(new Set(files.map((name) => name.toLowerCase())).size).toBe(files.length);
  expect(fs.readdirSync(site.root).toSorted()).toEqual(['.bugbook', 'a.json', 'content', 'dist']);
  expect(await site.run('check')).toMatchObject({ status: 0 });
});

describe('a second build', () => {
  test('writes nothing when nothing changed, repeats its warnings, and notices each kind of change', async () => {
    const site = await built({ 'content/sources/todo.txt': 'Buy tea' });
    const identity = () =>
      fs.statSync(site.path('dist/index.html')).ino +
      fs.statSync(site.path('dist/index.html')).mtimeMs;
    const first = identity();
    expect((await site.run('build')).stderr).toContain('todo.txt');
    expect(identity()).toBe(first);

    await site.write({ 'content/site.yaml': { masking: { patterns: ['Month'] } } }).build();
    expect(site.api()['lf-1'].title).toBe('[masked text] 1');
    await site
      .write({ 'content/articles/a.md': '---\ncorrects: lf-1\ntitle: Corrected\n---' })
      .build();
    expect(site.api()['lf-1'].title).toBe('Corrected');
    fs.rmSync(site.path('dist/404.html'));
    expect((await site.build()).has('dist/404.html')).toBe(true);
  });
});
