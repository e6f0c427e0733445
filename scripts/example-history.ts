// Usage: npm run example-history -- [SITE_FOLDER]
// Makes up a git history for the example's product, and stores what it shows in content/bugs/git.json.
// The clone is thrown away, so the example builds without one.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from '../src/build/build.ts';
import { openSiteFolder } from '../src/settings/site-folder.ts';
import { readHistories, writeHistories } from '../src/store/git-file.ts';
import { dayNumber, TestRepository } from '../src/testing/repository.ts';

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

function makeHistory(folder: string): void {
  const repository = new TestRepository(folder, dayNumber('2026-01-05'));
  for (const [day, branch, step] of HISTORY) {
    const exists = repository.git('branch', '--list', branch) !== '';
    repository.git('switch', '--quiet', ...(exists ? [branch] : ['-c', branch, `v${branch}.0`]));
    const isTag = /^v\d/.test(step);
    repository.commit(isTag ? `Release ${step}` : step, dayNumber(day));
    if (isTag) repository.git('tag', step);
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
