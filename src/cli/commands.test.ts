import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  bugzillaBug,
  bugzillaXml,
  FIXED,
  fixedIn,
  githubIssue,
  jiraIssue,
} from '../testing/exports.ts';
import { CLI, imported, TestSite } from '../testing/site.ts';

const issue = (key, version, fields) =>
  jiraIssue(key, {
    ...fixedIn(version),
    versions: [{ name: '2.1.0' }],
    components: [{ name: 'Broker' }],
    ...fields,
  });
const link = (id, label) => `link:https://jira.example.com/browse/${id}[${label}]`;

let site;
beforeAll(async () => {
  site = new TestSite({
    'content/site.yaml':
      'site: https://kb.example.com/kb/\nproducts: [{name: Lanternfish, aliases: [lf]}]',
    'content/sources/a.json': {
      names: { customfield_1: 'Release Note Text', customfield_2: 'Release Note Type' },
      issues: [
        issue('LF-1', '2.1.1', {
          customfield_1: 'It no longer runs <script>include::x[]</script>.',
        }),
        issue('LF-2', '2.1.1'),
        issue('LF-3', '2.1.1', { customfield_1: 'Cause:\nFix:' }),
        issue('LF-4', '2.1.1', {
          customfield_1: 'Minor.',
          customfield_2: 'Release Note Not Required',
        }),
        issue('LF-5', '2.1.1', { customfield_1: 'hush', security: { name: 'Staff' } }),
        issue('LF-6', '2.1.2', { customfield_1: 'Quotas are new.', issuetype: { name: 'Story' } }),
      ],
    },
  });
  await site.build();
});

describe('affected', () => {
  test.for([
    ['lf-1', '2.1.0', 'affected\nSeen in 2.1.0.\n'],
    ['LF-1', 'v2.1.1', 'fixed\nFixed in 2.1.1.\n'],
    ['https://jira.example.com/browse/LF-1', '2.0.9', 'unknown\n'],
  ])('%s %s', async ([id, version, opening]) => {
    expect((await site.run('affected', id, version)).stdout.slice(0, opening.length)).toBe(opening);
  });

  test('names the builds with the fix where no release is known', async () => {
    const bug = bugzillaBug(1, { ...FIXED, cf_fixed_in: 'broker-5.7-1.fc26' });
    const packaged = await imported({ 'a.xml': bugzillaXml(bug) });
    expect((await packaged.run('affected', '1', '26')).stdout).toMatch(
      /^unknown\n[^]*Builds with the fix: broker-5\.7-1\.fc26\.\n/,
    );
  });

  test('links each fact, and ends with what to do', async () => {
    expect((await site.run('affected', 'LF-1', 'Lanternfish', '2.1.0')).stdout.split('\n')).toEqual(
      [
        'affected',
        'Seen in 2.1.0.',
        '  https://jira.example.com/browse/LF-1',
        'Fixed in 2.1.1.',
        '  https://kb.example.com/kb/products/lanternfish/releases/2.1.1/',
        'Upgrade to 2.1.1, the nearest release with the fix.',
        '',
      ],
    );
  });

  test('answers each line of standard input, also after a bad one', () => {
    const input = '\uFEFFlf-1 2.1.0\r\n\nlf-99 2.1.0\nLF-1\tLanternfish 2.1.1\nlf-1 9.x';
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, 'affected', '-'], {
      cwd: site.root,
      input,
      encoding: 'utf8',
    });
    const answers = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(answers.map(({ id, answer }) => `${id} ${answer}`)).toEqual([
      'lf-1 affected',
      'lf-99 unknown',
      'lf-1 fixed',
      'lf-1 unknown',
    ]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringContaining('line 3: There is no page for lf-99'),
    ]);
  });

  test('takes a bare number only while one repository could be meant', async () => {
    const own = await new TestSite().import({ 'a.json': [githubIssue(12)] });
    expect((await own.run('affected', '12', '1.0.0')).status).toBe(0);
    const html_url = 'https://github.com/lantern/oil/issues/3';
    await own.import({ 'b.json': [githubIssue(3, { html_url })] });
    expect((await own.run('affected', '12', '1.0.0')).stderr).toContain('give its whole id');
  });

  test('tells a bug that is not here from a version that is not one', async () => {
    expect(await site.run('affected', 'lf-99', '2.1.0')).toMatchObject({ status: 1, stdout: '' });
    expect(await site.run('affected', 'lf-1', 'latest')).toMatchObject({ status: 2, stdout: '' });
  });
});

describe('list', () => {
  test('gives the verdicts for a version', async () => {
    const { stdout } = await site.run(
      'list',
      '--version',
      'v2.1.0',
      '--verdict',
      'affected',
      '--component',
      'broker',
    );
    expect(stdout.split('\n').toSorted()).toEqual([
      '',
      ...[1, 2, 3, 4].map((number) => `lf-${number}\tfixed\taffected\tIssue number ${number}`),
    ]);
    expect((await site.run('list', '--state', 'open')).stdout).toBe('');
  });

  test.for([
    [['--version', '2.x'], 1, 'is a whole stream. Name one version, such as 2.1.2'],
    [['--component', 'Brokr'], 1, 'Did you mean Broker?'],
    [['--verdict', 'fixed'], 2, "needs '--version'"],
  ])('with %j gives no false all-clear', async ([args, status, message]) => {
    expect(await site.run('list', ...args)).toEqual({
      status,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('notes', () => {
  test('link into the site, and account for every bug of the release', async () => {
    const { stdout, stderr } = await site.run('notes', 'lf', '2.1.1');
    expect(stdout).toBe(
      '# Lanternfish 2.1.1\n\n## Bug fixes\n\n### Broker\n\n- It no longer runs \\<script>include::x\\[]\\</script>. ([LF-1](https://kb.example.com/kb/bugs/lf-1/))\n',
    );
    for (const line of [
      'documented  lf-1',
      'lf-2: no text',
      'lf-3: placeholder',
      'lf-4: not required',
      'lf-5: withheld',
    ])
      expect(stderr).toContain(line);
  });

  test('cover a range, by type', async () => {
    const { entries } = JSON.parse(
      (await site.run('notes', 'Lanternfish', '2.1.2', '--from', '2.1.0', '--format', 'json'))
        .stdout,
    );
    expect(entries.map(({ id, type }) => `${id} ${type}`).toSorted()).toEqual([
      'lf-1 Bug fixes',
      'lf-6 New features and enhancements',
    ]);
  });

  test('report a fix that the last stream of a range is not known to have', async () => {
    const streams = await imported({
      'a.json': [jiraIssue('LF-1', fixedIn('1.0.2')), jiraIssue('LF-2', fixedIn('2.0.1'))],
    });
    const { stderr } = await streams.run(
      'notes',
      'Lanternfish',
      '2.0.1',
      '--from',
      '1.0.1',
      '--titles',
    );
    expect(stderr).toContain('documented  lf-2\nskipped     lf-1: unproven\n');
  });

  test('date each advisory of a release that was updated', async () => {
    const section = (advisory, day) =>
      `== ${advisory} - Lanternfish 2.1.1 update\n\nIssued: ${day}\n\n`;
    const updated = await imported({
      'a.adoc': `= Lanternfish 2.1\n\n${section('LFBA-2026:0101', '2026-04-01')}${section('LFBA-2026:0202', '2026-05-02')}`,
    });
    expect((await updated.run('notes', 'Lanternfish', '2.1.1')).stdout).toContain(
      'released on 1 Apr 2026 in LFBA-2026:0101, and updated on 2 May 2026 in LFBA-2026:0202.',
    );
  });

  test('are the result under --json', async () => {
    const { stdout } = await site.run('notes', 'lf', '2.1.2', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ entries: [{ note: 'Quotas are new.' }] });
  });

  test.for(['html', 'adoc'])('keep tracker text as text in %s', async (format) => {
    const { stdout } = await site.run('notes', 'lf', '2.1.1', '--format', format);
    expect(stdout).toContain('https://kb.example.com/kb/bugs/lf-1/');
    expect(stdout).not.toContain('<script');
  });

  test('name the nearest releases to an unknown one', async () => {
    expect(await site.run('notes', 'lf', '2.1.7')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('2.1.1, 2.1.2'),
    });
  });
});

test('a release has JSON, and its stream a feed', () => {
  expect(
    JSON.parse(site.read('dist/api/products/lanternfish/releases/2.1.2.json')).fixes,
  ).toMatchObject([{ url: 'https://kb.example.com/kb/bugs/lf-6/' }]);
  expect(site.read('dist/products/lanternfish/streams/2.1/feed.xml')).toContain(
    '<id>https://kb.example.com/kb/bugs/lf-1/</id>',
  );
});

describe('check', () => {
  test('passes a sound site', async () => {
    expect(await site.run('check', '--strict')).toMatchObject({ status: 0 });
  });

  test('finds each kind of bad link in release notes, with its line', async () => {
    const lines = [
      link('LF-1', '*LF-1*'),
      link('LF-1', 'LF-2'),
      link('LF-', 'LF-1'),
      link('LF-77', 'LF-77'),
      'https://kb.example.com/kb/bugs/lf-88/[x]',
      `// ${link('LF-1', 'LF-9')}`,
    ];
    const { status, stdout } = await site
      .write({ 'notes.adoc': lines.join('\n') })
      .run('check', 'notes.adoc', '--json');
    expect(status).toBe(1);
    expect(
      JSON.parse(stdout).diagnostics.map(({ place, message }) => `${place} ${message}`),
    ).toEqual([
      'line 2 the label says LF-2, but the link goes to LF-1',
      expect.stringMatching(/^line 3 .* malformed/),
      expect.stringMatching(/^line 4 LF-77 is unknown/),
      expect.stringMatching(/^line 5 .* not a page of the site/),
    ]);
  });

  test('does not pass a named file that it cannot read as notes', async () => {
    expect(await site.write({ 'notes.html': '<p>Fixed' }).run('check', 'notes.html')).toMatchObject(
      {
        status: 1,
        stderr: expect.stringContaining('notes.html: is not release notes'),
      },
    );
  });

  test('finds a broken link in the site', async () => {
    const copy = new TestSite();
    fs.cpSync(site.root, copy.root, { recursive: true });
    fs.rmSync(copy.path('dist/bugs/lf-2'), { recursive: true });
    expect(await copy.run('check')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('links to /kb/bugs/lf-2/, which is not in the site'),
    });
  });
});

test('render needs no exports', async () => {
  const copy = new TestSite();
  fs.cpSync(site.path('content'), copy.path('content'), {
    recursive: true,
    filter: (file) => !file.endsWith('sources'),
  });
  expect(await copy.run('render')).toMatchObject({ status: 0 });
  expect(copy.api()).toEqual(site.api());
});
