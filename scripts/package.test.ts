import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { jiraIssue } from '../src/testing/exports.ts';
import { projectRoot, TestSite } from '../src/testing/site.ts';

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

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

function tarball() {
  fs.symlinkSync(
    path.join(projectRoot, 'node_modules'),
    path.join(repository, 'node_modules'),
    'junction',
  );
  return path.join(repository, run(repository, 'npm', 'pack', '--silent').trim());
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
