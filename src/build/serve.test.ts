import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../testing/browser.ts';
import { jiraIssue } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';

const PATIENCE = { timeout: 60_000, interval: 200 };

async function serve(site, ...args) {
  const child = site.start('serve', '--port', '0', ...args);
  onTestFinished(() => child.kill());
  let output = '';
  child.stderr.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output, PATIENCE).toContain('Serving http://127.0.0.1:');
  const port = /127\.0\.0\.1:(\d+)/.exec(output)[1];
  const get = async (path) => {
    const [response] = await once(
      http.get({ host: '127.0.0.1', port, path, agent: false }),
      'response',
    );
    return `${response.statusCode} ${(await response.toArray()).join('')}`;
  };
  return { port, get, output: () => output };
}

test('serve stays inside dist, under its base, and on its port', async () => {
  const site = await new TestSite({
    'content/sources/a.json': jiraIssue('LF-1'),
    'secret.txt': 'hush',
  }).build('--base', '/kb/');
  const { port, get } = await serve(site);
  fs.symlinkSync(site.path('secret.txt'), site.path('dist/link.txt'));
  for (const path of [
    '/kb/../secret.txt',
    '/kb/%2e%2e/secret.txt',
    '/kb/link.txt',
    '/kb/./link.txt?a',
    '/secret.txt',
    '/kb/%',
  ])
    expect(await get(path)).toMatch(/^40[04] (?![^]*hush)/);
  expect(await get('/kb/bugs/lf-9/')).toMatch(/^404 [^]*There is no page here/);
  for (const path of ['/', '/kb/bugs/lf-1/'])
    expect(await get(path)).toMatch(/^200 [^]*Issue number 1/);
  expect((await site.run('serve', '--port', port)).stderr).toContain(`Port ${port} is in use.`);
});

test('serve --watch follows every kind of change', async () => {
  const site = new TestSite({
    'content/sources/a.json': [jiraIssue('LF-1'), jiraIssue('LF-2', { summary: 'Quokka' })],
    'content/guides/old.md': '# Old',
  });
  const { port, get, output } = await serve(site, '--watch');
  const shows = (path, text) => expect.poll(() => get(path).catch(String), PATIENCE).toMatch(text);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}/bugs/lf-1/`, { waitUntil: 'networkidle' });

  const later = { updated: '2026-09-01T00:00:00Z' };
  site.write({
    'content/sources/a.json': [
      jiraIssue('LF-1', { ...later, summary: 'Changed' }),
      jiraIssue('LF-2', { ...later, security: { name: 'Staff' } }),
    ],
  });
  await page.getByRole('heading', { name: 'Changed' }).waitFor(PATIENCE);
  await shows('/bugs/lf-2/', /^404/);
  await shows('/api/bugs.jsonl', /^200 (?![^]*Quokka)/);

  fs.renameSync(site.path('content/guides/old.md'), site.path('content/guides/new.md'));
  await shows('/guides/new/', /<h1>Old/);
  site.write({ 'content/guides/new.md': '# Saved again' });
  await shows('/guides/new/', /<h1>Saved again/);

  site.write({ 'public/robots.txt': 'Allow' });
  await shows('/robots.txt', /^200 Allow/);

  site.write({ 'content/sources/b.json': '{"issues": [' });
  await expect.poll(output, PATIENCE).toMatch(/error: .*b\.json/);

  site.write({ 'content/site.yaml': { base: '/kb/' } });
  await shows('/kb/bugs/lf-1/', /href="\/kb\/bugs\/"/);
  await shows('/kb/robots.txt', /^200 Allow/);
  expect(site.leaks('quokka')).toEqual([]);
});
