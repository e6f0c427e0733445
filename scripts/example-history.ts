// Usage: npm run example-history -- [SITE_FOLDER]
// Makes up a git history for the example's product, and stores what it shows in content/bugs/git.json.
// The clone is thrown away, so the example builds without one.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from '../src/build/build.ts';
import { openSiteFolder } from '../src/settings/site-folder.ts';
import { readHistories, writeHistories } from '../src/store/git-file.ts';

/** In order of time. Each step is a day, a branch, and a commit's subject or a tag. */
const HISTORY = [
  ['2026-01-20', 'main', 'v2.0.0'],
  ['2026-02-24', '2.0', 'v2.0.1'],
  ['2026-04-14', 'main', 'v2.1.0'],
  ['2026-05-19', '2.0', 'v2.0.2'],
  ['2026-05-19', '2.1', 'v2.1.1'],
  ['2026-06-23', 'main', 'Fix LF-201: bound the buffer of each connection (#412)'],
  ['2026-06-24', '2.1', 'Fix LF-201: bound the buffer of each connection (#415)'],
  ['2026-07-07', '2.1', 'v2.1.2'],
  ['2026-09-15', 'main', 'v2.2.0'],
  ['2026-10-14', 'main', 'Fix LF-244: lock the index while a snapshot is taken (#468)'],
  ['2026-10-27', 'main', 'v2.2.1'],
] as const;

/** Runs git on a given day, with none of the user's settings, so that the hashes never change. */
function git(cwd: string, day: string, ...args: string[]): string {
  const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  for (const role of ['AUTHOR', 'COMMITTER']) {
    env[`GIT_${role}_NAME`] = 'Broker team';
    env[`GIT_${role}_EMAIL`] = 'broker@example.com';
    env[`GIT_${role}_DATE`] = `${day}T12:00:00Z`;
  }
  return execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

function makeHistory(folder: string): void {
  git(folder, HISTORY[0][0], 'init', '--initial-branch=main');
  const branches = new Set<string>();
  for (const [day, branch, step] of HISTORY) {
    if (branches.has(branch)) git(folder, day, 'switch', branch);
    else if (branch !== 'main') git(folder, day, 'switch', '--create', branch, `v${branch}.0`);
    branches.add(branch);
    const isTag = /^v\d/.test(step);
    git(folder, day, 'commit', '--allow-empty', '--message', isTag ? `Release ${step}` : step);
    if (isTag) git(folder, day, 'tag', step);
  }
}

const site = openSiteFolder(process.argv[2] ?? '.');
const clone = fs.mkdtempSync(path.join(os.tmpdir(), 'lanternfish-'));
try {
  makeHistory(clone);
  const url = 'https://github.example.com/lanternfish/server';
  site.settings.repositories = [{ path: clone, url, product: 'Lanternfish' }];
  await build({ site, report: () => {} }, { import: { inputs: [] }, render: false });
} finally {
  fs.rmSync(clone, { recursive: true });
}

// Tied to no setting, the result is kept by later imports, as one from `--repo` is.
const file = path.join(site.pages, 'git.json');
const histories = readHistories(fs.readFileSync(file, 'utf8'), file);
fs.writeFileSync(file, writeHistories(histories.map(({ root, lines }) => ({ root, lines }))));
