import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml } from '../testing/exports.ts';
import { projectRoot, TestSite } from '../testing/site.ts';

/** A copy of bugbook with one more folder and one more entry in the table. Gives its command. */
function bugbookWithBurrow() {
  const copy = new TestSite();
  for (const name of ['src', 'public', 'package.json'])
    fs.cpSync(path.join(projectRoot, name), copy.path(name), { recursive: true });
  fs.symlinkSync(path.join(projectRoot, 'node_modules'), copy.path('node_modules'), 'junction');
  fs.renameSync(copy.path('src/testing/burrow'), copy.path('src/trackers/burrow'));
  const table = copy.read('src/trackers/table.ts').replace(/(TRACKERS: .*)\];/, '$1, burrow];');
  copy.write({
    'src/trackers/table.ts': `import { burrow } from './burrow/tracker.ts';\n${table}`,
  });
  return copy.path('src/cli/main.ts');
}

const site = new TestSite({
  'content/sources/dig.json': [
    {
      hole: 1,
      title: 'The roof falls in',
      product: 'Warren',
      status: 'Closed',
      resolution: 'Fixed',
      foundIn: ['1.0.0'],
      fixedIn: ['1.2.0'],
      talk: ['As in hole 3. This report has two bugs, and bug 7 is not one of them.'],
    },
    { hole: 2, title: 'No roof', talk: ['It fell.', 'Filled in, since it leads to 1'] },
  ],
  'content/sources/bugs.xml': bugzillaXml(
    bugzillaBug(7, { comments: ['See https://burrow.example.com/hole/2 too.'] }),
  ),
});

beforeAll(async () => {
  site.cli = bugbookWithBurrow();
  const { status, stderr } = await site.run('sync', 'https://burrow.example.com/hole/3');
  if (status !== 0) throw new Error(stderr);
  await site.build();
});

test("a new tracker's bugs are synced, imported and published under its own names", () => {
  expect(site.ids()).toEqual(['bz-7', 'hole-1', 'hole-2', 'hole-3']);
  const page = site.read('dist/bugs/hole-1/index.html');
  expect(page).toContain('Hole 1');
  expect(page).toContain('href="https://burrow.example.com/hole/1"');
});

test('its mentions, notices and addresses become links, and it is not read as Bugzilla', () => {
  const page = site.read('dist/bugs/hole-1/index.html');
  expect(page).toMatch(/href="\/bugs\/hole-3\/"[^>]*>hole 3</);
  expect(page).toContain('and bug 7 is not');
  expect(site.mdx('hole-1')).not.toMatch(/bz-7|show_bug/);
  expect(site.mdx('hole-2')).toMatch(/type: duplicate-of,?\s+id: hole-1/);
  expect(site.read('dist/bugs/bz-7/index.html')).toContain('href="/bugs/hole-2/"');
});

test.each([
  ['Hole 1', '1.0.0', 'affected'],
  ['https://burrow.example.com/hole/1', '1.2.0', 'fixed'],
])('`affected` answers for %s in %s', async (id, version, answer) => {
  const { stdout } = await site.run('affected', id, version, '--json');
  expect(stdout).toContain(`"${answer}"`);
  expect(stdout).toContain('hole-1');
});

test('messages name it beside the other trackers', async () => {
  const { stderr } = await site.write({ 'dig.pdf': '%PDF-1.7' }).run('import', 'dig.pdf');
  expect(stderr).toContain('a dig log from Burrow');
});
