import fs from 'node:fs';
import { expect, test } from 'vitest';
import { jiraIssue } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';

test('public/ is published without hidden files, or links to what is not meant for it', async () => {
  const elsewhere = new TestSite({ 'key.txt': 'qzmark' });
  const site = await new TestSite({
    'content/sources/a.json': jiraIssue('LF-1', { customfield_1: 'qzmark' }),
    '.env': 'qzmark',
    'art/logo.txt': 'Ours',
  }).build();
  site.write({
    'public/.nojekyll': '',
    'public/.well-known/security.txt': 'Contact',
    'public/.well-known/.env': 'qzmark',
    'public/.env': 'qzmark',
    'public/docs/.git/config': 'qzmark',
  });
  const links = {
    'key.txt': elsewhere.path('key.txt'),
    other: elsewhere.root,
    'env.txt': '../.env',
    exports: '../content/sources',
    up: '..',
    loop: '.',
    broken: 'nothing',
    art: '../art',
    'logo.txt': '../art/logo.txt',
  };
  for (const [name, target] of Object.entries(links))
    fs.symlinkSync(target, site.path(`public/${name}`));

  const { status, stderr } = await site.run('build', '--strict');
  expect([status, site.leaks('qzmark')]).toEqual([0, []]);
  expect(
    ['.nojekyll', '.well-known/security.txt', 'art/logo.txt', 'logo.txt'].filter(
      (name) => !site.has(`dist/${name}`),
    ),
  ).toEqual([]);
  expect([...stderr.matchAll(/public\/(\S+): .* left out/g)].map(([, name]) => name)).toEqual([
    '.env',
    '.well-known/.env',
    'broken',
    'docs/.git',
    'env.txt',
    'exports',
    'key.txt',
    'loop',
    'other',
    'up',
  ]);
});
