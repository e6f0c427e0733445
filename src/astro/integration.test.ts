import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fixedIn, jiraIssue } from '../testing/exports.ts';
import { projectRoot, TestSite } from '../testing/site.ts';

const ASTRO = path.join(projectRoot, 'node_modules/astro/bin/astro.mjs');
const env = {
  PATH: process.env.PATH,
  ASTRO_TELEMETRY_DISABLED: '1',
  ASTRO_DISABLE_UPDATE_CHECK: 'true',
  NO_COLOR: '1',
};
const source = (name) => JSON.stringify(path.join(projectRoot, 'src', name));

const seenIn = (name) => ({ versions: [{ name }] });
const ISSUES = [
  jiraIssue('LF-1', {
    ...fixedIn('1.2.1'),
    ...seenIn('1.2.0'),
    summary: 'Stall <b>',
    comments: ['Wombats saw it.'],
  }),
  jiraIssue('LF-2', { ...seenIn('1.2.0'), summary: 'Quokka overflow' }),
];

async function host(config, options, files) {
  const project = new TestSite({
    'package.json': { type: 'module' },
    'astro.config.mjs': `import mdx from '@astrojs/mdx';
      import bugbook from ${source('astro/integration.ts')};
      export default { ...${JSON.stringify(config)}, integrations: [mdx(), bugbook(${JSON.stringify(options)})] };`,
    'kb/content/sources/a.json': ISSUES,
    ...files,
  });
  fs.mkdirSync(project.path('node_modules'));
  for (const name of fs
    .readdirSync(path.join(projectRoot, 'node_modules'))
    .filter((each) => !each.startsWith('.')))
    fs.symlinkSync(
      path.join(projectRoot, 'node_modules', name),
      project.path(`node_modules/${name}`),
      'junction',
    );
  expect(await project.run('import', '--dir', 'kb')).toMatchObject({ status: 0 });
  return project;
}

function astroBuild(project) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [ASTRO, 'build'], {
    cwd: project.root,
    env,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

const NOTES = `---
import { BugLink, KnownIssues } from ${source('astro/components/index.ts')};
export const getCacheKey = () => 'same';
---
<h1>Notes</h1><KnownIssues version="1.2.0" /><BugLink id="LF-2" title />`;

test('it mounts under a prefix, with the project’s own parts, and takes a withheld bug back', async () => {
  const project = await host(
    {
      site: 'https://example.com',
      base: '/docs',
      cacheDir: '.cache',
      build: { format: 'file' },
      experimental: { incrementalBuild: true },
      vite: { build: { emptyOutDir: false } },
    },
    {
      dir: 'kb',
      prefix: '/known-issues',
      components: { Header: './src/Top.astro', Facts: './src/Facts.astro' },
    },
    {
      'src/pages/index.astro': NOTES,
      'src/pages/stock.astro': `---
import * as components from ${source('astro/mdx/index.ts')};
import { Content } from '../../kb/content/bugs/lf-1.mdx';
---
<Content {components} />`,
      'src/Top.astro': '<header>Our own top</header>',
      'src/Facts.astro': `---
import Facts from ${source('astro/parts/Facts.astro')};
---
<p>Ask us about {Astro.props.view.label}</p><Facts {...Astro.props} />`,
    },
  );
  expect(astroBuild(project)).toMatchObject({ status: 0 });

  const page = project.read('dist/known-issues/bugs/lf-1/index.html');
  for (const html of [
    'Our own top',
    'Ask us about LF-1',
    '<dl class="facts">',
    'href="https://example.com/docs/known-issues/bugs/lf-1/"',
  ])
    expect(page).toContain(html);
  const links = [...page.matchAll(/(?:href|src)="\/docs\/([^"#]*)/g)].map(([, name]) =>
    name.replace(/\/$/, '/index.html'),
  );
  expect(links.length).toBeGreaterThan(5);
  expect(links.filter((name) => !project.has(`dist/${name}`))).toEqual([]);

  const notes = project.read('dist/index.html');
  expect(notes).toMatch(/lf-1\/\?version=1\.2\.0">Stall &lt;b&gt;<\/a> \(LF-1, fixed in 1\.2\.1\)/);
  expect(notes).toContain('LF-2: Quokka overflow</a>');
  expect(notes).not.toMatch(/<link|<style|<script/);
  expect(project.read('dist/stock.html')).toMatch(
    /<article class="comment" id="comment-1">[^]*Wombats saw it/,
  );
  expect(fs.readdirSync(project.path('dist'))).toEqual([
    '_astro',
    'index.html',
    'known-issues',
    'stock.html',
  ]);

  const holders = () =>
    Object.entries(project.contents('dist', '.cache', '.astro', 'kb/.bugbook')).flatMap(
      ([name, text]) => (/quokka/i.test(text) ? name : []),
    );
  expect(holders()).toContain('.cache/dist/index.html');
  project.write({
    'kb/content/sources/a.json': jiraIssue('LF-2', {
      updated: '2026-09-01T00:00:00Z',
      security: { name: 'Staff' },
    }),
  });
  await project.run('import', '--dir', 'kb');
  expect(holders().filter((name) => name.startsWith('kb'))).toEqual([]);
  expect(astroBuild(project)).toEqual({
    status: 0,
    output: expect.stringContaining('there is no page for LF-2'),
  });
  expect(holders()).toEqual([]);
});

test('the dev server has the pages and their data under the prefix', async () => {
  const project = await host(
    { base: '/docs', trailingSlash: 'never' },
    { dir: 'kb', prefix: 'kb' },
    { 'src/pages/notes.astro': NOTES },
  );
  const child = spawn(process.execPath, [ASTRO, 'dev', '--host', '127.0.0.1', '--port', '0'], {
    cwd: project.root,
    env,
  });
  onTestFinished(() => child.kill());
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/127\.0\.0\.1:\d+/);
  const get = async (name) =>
    (await fetch(`http://${/127\.0\.0\.1:\d+/.exec(output)[0]}/docs/${name}`)).text();

  for (const name of ['kb/', 'kb/bugs/', 'kb/bugs/lf-1/', 'kb/api/bugs.jsonl', 'notes'])
    expect([name, (await get(name)).includes('Stall')]).toEqual([name, true]);
  project.write({ 'kb/content/articles/a.md': '---\ncorrects: lf-2\ntitle: Numbat\n---' });
  await expect.poll(() => get('notes'), { timeout: 60_000 }).toContain('Numbat');
});

test('without a prefix it is the whole site, as the command line builds it', async () => {
  const project = await host({}, { dir: 'kb' }, { 'kb/content/site.yaml': { base: '/kb/' } });
  expect(astroBuild(project)).toMatchObject({ status: 0 });
  await project.run('render', '--dir', 'kb');
  const pages = (folder) =>
    Object.keys(project.contents(folder))
      .map((name) => name.slice(folder.length))
      .filter((name) => !name.includes('_astro'));
  expect(pages('dist')).toEqual(pages('kb/dist'));
  expect(project.read('dist/bugs/lf-1/index.html')).toMatch(
    /Content-Security-Policy[^]*href="\/kb\/bugs\/"/,
  );
});

test('a mistaken option is named', async () => {
  const { default: bugbook } = await import('./integration.ts');
  expect(() => bugbook({ components: { Heder: './a.astro' } })).toThrow(
    expect.objectContaining({
      message: 'bugbook(), components.Heder: is not a known key',
      hint: 'Did you mean `Header`?',
    }),
  );
});
