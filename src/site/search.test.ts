import fs from 'node:fs';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { openSite } from '../index.ts';
import { fixedIn, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

const gauge = (fields = {}) =>
  jiraIssue('LF-1', { summary: 'Gauge freezes', description: 'A zebrafish did it.', ...fields });

const twoBugs = () =>
  imported({
    'content/sources/a.json': [
      gauge(fixedIn('2.1.0')),
      jiraIssue('LF-2', { summary: 'Installer ignores the proxy' }),
    ],
  });

const idsFor = async (site, ...query) => (await site.search(...query)).results.map(({ id }) => id);

test('a folder that was never rendered can be searched, and its index is made once', async () => {
  const folder = await twoBugs();
  const site = await openSite(folder.root);
  const kept = () =>
    fs.globSync(`${folder.root}/.bugbook/**/index.json`).map((file) => fs.statSync(file).ino);
  expect(await site.search('zebrafish')).toMatchObject({
    total: 1,
    results: [{ id: 'lf-1', title: 'Gauge freezes', url: '/bugs/lf-1/', match: 'exact' }],
  });
  const first = kept();
  expect(await idsFor(site, 'proxy')).toEqual(['lf-2']);
  expect([first.length, kept()]).toEqual([1, first]);
});

test('a site that is open stops finding a bug once it is withheld', async () => {
  const folder = await twoBugs();
  await folder.build();
  const site = await openSite(folder.root);
  expect(await idsFor(site, 'zebrafish')).toEqual(['lf-1']);
  await folder.import({
    'content/sources/a.json': [
      gauge({ security: { name: 'Staff' }, updated: '2026-12-01T00:00:00.000+0000' }),
    ],
  });
  expect(await idsFor(site, 'zebrafish')).toEqual([]);
});

test('a version gives verdicts, and a filter that no bug has is an error', async () => {
  const site = await openSite((await twoBugs()).root);
  const { results } = await site.search('gauge', { version: '2.1.0', fixed: true });
  expect(results).toMatchObject([{ id: 'lf-1', verdict: 'fixed' }]);
  await expect(site.search('gauge', { component: 'nope' })).rejects.toThrow('component nope');
});

test('the command takes words or standard input, and prints lines or JSON', async () => {
  const folder = await twoBugs();
  expect(await folder.run('search', 'installer', 'proxy')).toMatchObject({
    status: 0,
    stdout: 'lf-2\topen\texact\tInstaller ignores the proxy\n',
  });
  const child = folder.start('search', '-', '--json');
  child.stdin.end('zebrafish\n');
  expect(await json(child.stdout)).toMatchObject({ results: [{ id: 'lf-1' }] });
});
