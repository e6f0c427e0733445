import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, FIXED, fixedIn, jiraIssue } from '../testing/exports.ts';
import { imported, projectRoot, TestSite } from '../testing/site.ts';

const on = (month, fields, id = 1) =>
  bugzillaXml(bugzillaBug(id, { delta_ts: `2026-0${month}-10 09:00:00 +0000`, ...fields }));

test('the committed pages of the example site are current', async () => {
  const site = TestSite.example();
  const committed = site.contents('content/bugs');
  fs.rmSync(site.path('content/bugs'), { recursive: true });
  expect(await site.run('import', '--strict')).toMatchObject({ status: 0 });
  execFileSync(process.execPath, [path.join(projectRoot, 'scripts/example-history.ts'), site.root]);
  expect(await site.run('import', '--strict')).toMatchObject({ status: 0 });
  expect(site.contents('content/bugs')).toEqual(committed);
});

describe('records of one bug', () => {
  const exports = [
    [
      'march.xml',
      on(3, {
        bug_severity: 'low',
        keywords: 'old',
        comments: ['It fails.', 'Hidden later', 'Verified on 2.1.4.'],
      }),
    ],
    [
      'april.xml',
      on(4, {
        ...FIXED,
        bug_severity: 'high',
        keywords: '',
        comments: ['It fails.', { number: 2, text: 'Verified on 2.1.5. See bug 3.' }],
      }),
    ],
    ['may.csv', 'Bug ID,Summary,Changed\n1,A better title,2026-05-10 09:00:00\n'],
    ['february.csv', 'Bug ID,Summary,Priority,Changed\n1,The first title,P2,2026-02-10 09:00:00\n'],
  ];

  test('merge field by field, and the newest whole thread replaces the others', async () => {
    const bug = (await imported(Object.fromEntries(exports))).bug();
    expect(bug).toMatchObject({
      title: 'A better title',
      severity: 'high',
      priority: 'P2',
      verifiedIn: ['2.1.5'],
      comments: [{ number: 2 }],
    });
    expect(bug.labels).toBeUndefined();
  });

  test('give the same page in any order, in one run or in several', async () => {
    const expected = (await imported(Object.fromEntries(exports))).mdx('bz-1');
    await fc.assert(
      fc.property(fc.shuffledSubarray(exports, { minLength: exports.length }), async (order) => {
        const site = new TestSite();
        for (const [name, content] of order)
          await site.import({ [name]: content }, { public: true });
        expect(site.mdx('bz-1')).toBe(expected);
      }),
      { numRuns: 24 },
    );
  });

  test('a thin row that reopens a bug takes its fix away and keeps its thread', async () => {
    const site = await imported({
      'a.json': jiraIssue('LF-1', { ...fixedIn('2.1.1'), comments: ['Done.'] }),
    });
    await site.import(
      {
        'b.csv': 'Key,Summary,Status,Updated\nLF-1,Back again,Reopened,2026-06-01\n',
      },
      { public: true },
    );
    expect(site.bug()).toMatchObject({ state: 'open', comments: [{ text: 'Done.' }] });
    expect([site.bug().fixedIn, site.bug().resolution]).toEqual([undefined, undefined]);
  });
});

test('a page stays until it is pruned', async () => {
  const site = await imported({ 'a.xml': on(3, {}, 1) });
  await site.import({ 'b.xml': on(3, {}, 2) });
  expect(site.ids()).toEqual(['bz-1', 'bz-2']);
  await site.import({ 'b.xml': on(3, {}, 2) }, { prune: true });
  expect(site.ids()).toEqual(['bz-2']);
});

test('one id from two trackers stops the import, until one has a prefix', async () => {
  const files = {
    'a.xml': on(3),
    'b.xml': bugzillaXml(bugzillaBug(1, { blocked: 2 }), 'https://bugs.example.org/'),
  };
  await expect(imported(files)).rejects.toMatchObject({
    problems: [{ hint: expect.stringContaining('`prefix`') }],
  });
  const site = await imported(files, { sources: [{ path: 'b.xml', prefix: 'org' }] });
  expect(site.ids()).toEqual(['bz-1', 'org-1']);
  expect(site.bug('org-1').links).toMatchObject([{ id: 'org-2' }]);
});

describe('a page changed by hand', () => {
  test('is set aside, with advice', async () => {
    const site = await imported({ 'a.xml': on(3) });
    const generated = site.mdx('bz-1');
    await site
      .write({ 'content/bugs/bz-1.mdx': `${generated}\nMy {edit\n` })
      .import({ 'a.xml': on(3) });
    expect(site.mdx('bz-1')).toBe(generated);
    expect(Object.values(site.contents('content/edited-pages'))).toEqual([
      '*\n',
      expect.stringContaining('My {edit'),
    ]);
    expect(site.messages).toContain('belongs in an article');
  });

  test('is not one whose line ends git changed', async () => {
    const site = await imported({ 'a.xml': on(3) });
    await site
      .write({ 'content/bugs/bz-1.mdx': site.mdx('bz-1').replaceAll('\n', '\r\n') })
      .import({ 'b.xml': on(4) });
    expect(site.has('content/edited-pages')).toBe(false);
  });
});

describe('bad input', () => {
  test.for([
    [
      'cut.xml',
      on(3).slice(0, 200),
      /cut\.xml, line 3, column \d+: is not valid XML: the file ends too early/,
    ],
    [
      'cut.json',
      '{\n"issues": [{"key": "private text',
      /cut\.json, line 2, column \d+: is not valid JSON: the file ends too early/,
    ],
    [
      'cut.csv',
      'Key,Summary\nLF-1,A\nLF-2,"private text',
      /cut\.csv, line 3: is not valid CSV: a quote is never closed/,
    ],
    ['deep.xml', `<bugzilla>${'<a>'.repeat(200)}`, /nested over 100 levels/],
    [
      'comma.json',
      '{"issues": [],}',
      /comma\.json, line 1, column 15: is not valid JSON: property name expected/,
    ],
    [
      'wide.json',
      Buffer.from([0xff, 0xfe, 0, 0, 0x5b, 0, 0, 0, 0x5d, 0, 0, 0]),
      /wide\.json: is text in UTF-32/,
    ],
    ['empty.xml', '', /empty\.xml: is empty/],
    ['missing.xml', undefined, /missing\.xml: no such file/],
  ])('%s is named with its cause, and changes nothing', async ([name, content, message]) => {
    const site = await imported({ 'good.xml': on(3) });
    const before = site.contents('content/bugs');
    site.write({
      'newer.xml': on(4, { short_desc: 'Changed' }),
      ...(content !== undefined && { [name]: content }),
    });
    const { status, stderr } = await site.run('import', 'newer.xml', name);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/\n\s+at |private text/);
    expect(site.contents('content/bugs')).toEqual(before);
  });

  test('a binary file that passes for UTF-32 does not stop the import of its folder', async () => {
    const numbers = Uint32Array.from({ length: 100 }, (_, index) => 200 + index);
    const site = new TestSite({
      'in/a.json': [jiraIssue('LF-1')],
      'in/counts.dat': Buffer.from(numbers.buffer),
    });
    const { status, stderr } = await site.run('import', 'in');
    expect([status, site.ids()]).toEqual([0, ['lf-1']]);
    expect(stderr).toContain('counts.dat: shows no sign of coming from a tracker');
  });

  test('one odd record is a warning, which --strict makes a failure', async () => {
    const site = new TestSite({
      'in/a.json': [jiraIssue('LF-1'), { key: '../x', fields: {} }],
      'in/.DS_Store': 'x',
    });
    expect(await site.run('import', 'in', '--strict')).toMatchObject({ status: 1 });
    expect(site.ids()).toEqual([]);
    const { status, stdout } = await site.run('import', 'in', '--json');
    expect([status, site.ids()]).toEqual([0, ['lf-1']]);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { severity: 'warning', place: 'record 2' },
    ]);
  });

  test('no input is an error that deletes nothing', async () => {
    const site = await imported({ 'a.xml': on(3) });
    expect(await site.run('import', '--prune')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no bug records'),
    });
    expect(site.ids()).toEqual(['bz-1']);
  });

  test('a file over the limit is refused unread', async () => {
    const site = new TestSite({ 'huge.json': '[' });
    fs.truncateSync(site.path('huge.json'), 600e6);
    expect((await site.run('import', 'huge.json')).stderr).toContain(
      '600 MB, over the limit of 500 MB',
    );
  });

  test('every mistake in the settings is named by its key', async () => {
    const site = new TestSite({ 'content/site.yaml': 'titel: A\nsources:\n  - url: nowhere\n' });
    const { status, stderr } = await site.run('import');
    expect(status).toBe(1);
    for (const key of ['titel', 'sources[0].path', 'sources[0].url'])
      expect(stderr).toContain(`site.yaml, ${key}:`);
  });

  test('wrong usage has status 2', async () => {
    expect(await new TestSite().run('import', '--prun')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--prune'),
    });
  });
});
