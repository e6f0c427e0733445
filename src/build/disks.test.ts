import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { jiraIssue } from '../testing/exports.ts';
import { CLI, TestSite } from '../testing/site.ts';

const UNSHARE = ['--map-root-user', '--mount'];
const canMount = spawnSync('unshare', [...UNSHARE, 'mount', '--bind', '.', '.']).status === 0;

const EXPORT = 'content/sources/a.json';
const before = { [EXPORT]: [jiraIssue('LF-1'), jiraIssue('LF-2', { summary: 'Quokka overflow' })] };
const withheld = { updated: '2026-09-01T00:00:00Z', security: { name: 'Staff' } };
const after = { [EXPORT]: [jiraIssue('LF-1'), jiraIssue('LF-2', withheld), jiraIssue('LF-3')] };
const published = (site) => site.contents('dist', 'content/bugs');

/** Builds while the folder is a mount point of its own, which only that process sees. */
function buildWithMount(site, folder, options = 'rw') {
  fs.mkdirSync(site.path(folder), { recursive: true });
  const script = `mount --bind -o ${options} ${folder} ${folder} && "$0" "$1" build`;
  return spawnSync('unshare', [...UNSHARE, 'sh', '-c', script, process.execPath, CLI], {
    cwd: site.root,
    encoding: 'utf8',
  });
}

test.skipIf(!canMount).for(['dist', 'content'])(
  'with %s mounted, a withheld bug leaves the site',
  async (folder) => {
    const site = new TestSite(before);
    expect(buildWithMount(site, folder)).toMatchObject({ status: 0 });
    expect(site.leaks('quokka')).toContain('dist/bugs/lf-2/index.html');

    expect(buildWithMount(site.write(after), folder)).toMatchObject({ status: 0 });
    expect([site.leaks('quokka'), site.has('dist/bugs/lf-2')]).toEqual([[], false]);
    expect(published(site)).toEqual(published(await new TestSite(after).build()));
    expect(fs.readdirSync(site.path('content'))).toEqual(['bugs', 'sources']);
  },
);

test.skipIf(!canMount).for(['dist', 'content/bugs'])(
  'with %s read-only, a build fails and changes nothing',
  async (folder) => {
    const site = await new TestSite(before).build();
    const earlier = published(site);
    const { status, stderr } = buildWithMount(site.write(after), folder, 'ro');
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${folder}: is read-only`)]);
    expect(published(site)).toEqual(earlier);
  },
);
