import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import sirv from 'sirv';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../src/testing/browser.ts';
import { fixedIn, jiraIssue } from '../src/testing/exports.ts';
import { projectRoot, TestSite } from '../src/testing/site.ts';

const env = { ...process.env, VITEST: undefined, NODE_ENV: undefined };
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

let repository;
beforeAll(() => {
  // A repository of the working tree as it is, so that uncommitted work is tested too.
  repository = new TestSite().root;
  const files = run(
    projectRoot,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ).split('\0');
  for (const file of files.filter((name) => name && fs.existsSync(path.join(projectRoot, name)))) {
    fs.cpSync(path.join(projectRoot, file), path.join(repository, file));
  }
  run(repository, 'git', 'init', '--quiet');
  run(repository, 'git', 'add', '.');
  run(
    repository,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '--message',
    'Test',
  );
});

let packed;
function tarball() {
  if (packed) return packed;
  fs.symlinkSync(
    path.join(projectRoot, 'node_modules'),
    path.join(repository, 'node_modules'),
    'junction',
  );
  return (packed = path.join(repository, run(repository, 'npm', 'pack', '--silent').trim()));
}

test.for([
  ['a git URL', () => `git+${pathToFileURL(repository)}`],
  ['a tarball', tarball],
])(
  'installed from %s, it starts and builds a site elsewhere, and leaves its own files alone',
  ([, specifier]) => {
    const tools = new TestSite({ 'package.json': {} });
    run(tools.root, 'npm', 'install', '--prefer-offline', specifier());
    const listing = () =>
      fs.readdirSync(tools.path('node_modules'), { recursive: true }).toSorted();
    const [names, contents] = [listing(), tools.contents('node_modules/bugbook')];

    const site = new TestSite();
    const bugbook = (...args) =>
      run(
        site.root,
        process.execPath,
        fs.realpathSync(tools.path('node_modules/.bin/bugbook')),
        ...args,
      );
    bugbook('init');
    bugbook('build');
    expect(site.has('dist/guides/using-this-site/index.html')).toBe(true);

    // Enough of them to start a second thread.
    site.write({
      'content/sources/a.json': Array.from({ length: 450 }, (_, index) =>
        jiraIssue(`LF-${index + 1}`),
      ),
    });
    bugbook('build', '--strict');
    bugbook('check', '--strict');
    expect(site.read('dist/bugs/lf-450/index.html')).toContain('Issue number 450');
    expect(listing()).toEqual(names);
    expect(tools.contents('node_modules/bugbook')).toEqual(contents);
  },
);

const STARLIGHT = {
  'package.json': { type: 'module' },
  'astro.config.mjs': `import { unified } from '@astrojs/markdown-remark';
    import starlight from '@astrojs/starlight';
    import bugbook from 'bugbook/astro';
    import links from 'bugbook/remark';
    export default {
      markdown: { processor: unified({ remarkPlugins: [[links, { dir: 'kb', url: '/known-issues/' }]] }) },
      integrations: [starlight({ title: 'Manual' }), bugbook({ dir: 'kb', prefix: '/known-issues' })],
    };`,
  'src/content.config.ts': `import { docsLoader } from '@astrojs/starlight/loaders';
    import { docsSchema } from '@astrojs/starlight/schema';
    import { defineCollection } from 'astro:content';
    export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
  'src/content/docs/index.mdx': [
    '---\ntitle: Release notes\n---',
    "import { KnownIssues } from 'bugbook/components';",
    'The aardvark release fixes LF-1.',
    '<KnownIssues version="1.2.0" />',
  ].join('\n\n'),
  'kb/content/sources/a.json': [
    jiraIssue('LF-1', {
      ...fixedIn('1.2.1'),
      versions: [{ name: '1.2.0' }],
      summary: 'Broker stalls',
      description: 'Only on wombat hosts.',
    }),
    jiraIssue('LF-2'),
  ],
  'ask.ts': `import { openSite } from 'bugbook';
    const { answer }: { answer: string } = await (await openSite('kb')).affected('LF-1', '1.2.1');
    console.log(answer);`,
};

test('in a new Starlight site, it is searched and answers beside the site’s own search', async () => {
  const project = new TestSite(STARLIGHT);
  run(
    project.root,
    'npm',
    'install',
    '--prefer-offline',
    tarball(),
    '@astrojs/starlight@0.43',
    '@astrojs/markdown-remark@7',
  );
  run(project.root, 'npx', 'bugbook', 'import', '--dir', 'kb');
  run(project.root, 'npx', 'astro', 'build');
  expect(run(project.root, process.execPath, 'ask.ts')).toBe('fixed\n');
  const tsc = path.join(projectRoot, 'node_modules/typescript/bin/tsc');
  run(
    project.root,
    process.execPath,
    tsc,
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    'ask.ts',
  );

  const server = http.createServer(sirv(project.path('dist'))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await launchBrowser();
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage({ baseURL: `http://127.0.0.1:${server.address().port}` });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));

  await page.goto('/known-issues/search/?q=wombat');
  await page.locator('.results mark', { hasText: 'wombat' }).waitFor();
  await page.locator('a[data-result]', { hasText: 'Broker stalls' }).click();
  await page.getByLabel('Is my version affected?').fill('1.2.1');
  await page.locator('[data-answer=fixed]').waitFor();

  await page.goto('/');
  const linkTo = (name) =>
    page.locator('main').getByRole('link', { name, exact: true }).getAttribute('href');
  expect([await linkTo('LF-1'), await linkTo('Broker stalls')]).toEqual([
    '/known-issues/bugs/lf-1/',
    '/known-issues/bugs/lf-1/?version=1.2.0',
  ]);
  const hostHits = (word) =>
    page.evaluate(
      `import('/pagefind/pagefind.js').then((own) => own.search('${word}')).then(({ results }) => results.length)`,
    );
  expect([await hostHits('aardvark'), await hostHits('wombat'), errors]).toEqual([1, 0, []]);
});
