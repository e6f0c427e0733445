import { describe, expect, test } from 'vitest';
import { textOf } from '../markup/nodes.ts';
import { verdictOf } from '../versions/verdict.ts';
import { bugzillaBug, bugzillaXml, FIXED, fixedIn, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';
import { bugViewOf } from './bug-view.ts';
import { listPagesOf } from './lists.ts';
import { slugsFor } from './slugs.ts';

const entryOf = async (site, id) => (await site.catalog()).byId.get(id);
const article = (frontmatter, body = '') => ({
  'content/articles/a.md': `---\n${frontmatter}\n---\n${body}`,
});

test('every link shows on the other side, but not on a namesake from another tracker', async () => {
  const bugs = [
    bugzillaBug(1, { blocked: 2 }),
    bugzillaBug(2),
    bugzillaBug(3, { comments: ['Like bug 1.'] }),
  ];
  const site = await imported({
    'a.xml': bugzillaXml(bugs),
    'b.json': jiraIssue('LF-1', { description: 'https://bugs.example.org/show_bug.cgi?id=1' }),
  });
  expect((await entryOf(site, 'bz-1')).relations).toMatchObject([
    { type: 'blocks', id: 'bz-2' },
    { type: 'mentioned-by', id: 'bz-3' },
  ]);
  expect((await entryOf(site, 'bz-2')).relations).toMatchObject([
    { type: 'depends-on', id: 'bz-1' },
  ]);
});

test.for([
  ['Not A Bug', 'unknown'],
  ['Cannot Reproduce', 'unknown'],
  ["Won't Fix", 'affected'],
])('a report closed as %s leaves its version %s', async ([name, answer]) => {
  const fields = { ...fixedIn(), resolution: { name }, versions: [{ name: '2.1.0' }] };
  const catalog = await (await imported({ 'a.json': jiraIssue('LF-1', fields) })).catalog();
  const history = catalog.byId.get('lf-1').histories.get('Lanternfish');
  expect(verdictOf(history, '2.1.0', catalog.products[0].timeline).answer).toBe(answer);
});

describe('joins with the release notes', () => {
  const notes = (version, date, entries = '') =>
    `= Lanternfish ${version}\n\nIssued: ${date}\n\nIt is now available in LFBA-2026:0101.\n\n== Bug fixes\n\n${entries}`;
  const closed = (id, fields) =>
    bugzillaBug(id, { ...FIXED, comments: ['It fails.', 'Fixed in LFEA-2026:0101.'], ...fields });
  const files = {
    'a.adoc': notes('2.0.5', '2026-04-01'),
    'b.adoc': notes('2.1.2', '2026-04-01', '* Only here. (BZ#9)\n* From the notes. (BZ#4)'),
    'c.xml': bugzillaXml([
      closed(1),
      closed(2, { version: '2.0', cf_clone_of: 1, short_desc: '[2.0] Bug number 1' }),
      bugzillaBug(3, { bug_status: 'CLOSED', resolution: 'DUPLICATE', dup_id: 1 }),
      bugzillaBug(4, FIXED),
    ]),
  };

  test("an advisory fixes a bug in the bug's own stream, under any of its prefixes", async () => {
    const site = await imported(files);
    expect((await entryOf(site, 'bz-1')).bug.fixedIn).toEqual(['2.1.2']);
    expect((await entryOf(site, 'bz-2')).bug.fixedIn).toEqual(['2.0.5']);
  });

  test('an update between releases lists its fix once, under any of its prefixes', async () => {
    const site = await imported({
      'a.adoc':
        '= Lanternfish 2.1\n\n== LFBA-2026:0101 - Bug fix update\n\nIssued: 2026-04-01\n\n=== Bug fixes\n\n* Listed. (BZ#2)',
      'c.xml': bugzillaXml([closed(1), closed(2)]),
    });
    const { products, byId } = await site.catalog();
    const [{ fixes }] = products[0].streams[0].updates;
    expect(fixes.map(({ bug }) => bug.id).toSorted()).toEqual(['bz-1', 'bz-2']);
    expect(byId.get('bz-2').histories.get('Lanternfish').fixes).toHaveLength(1);
  });

  test('a backport and a duplicate answer through their relatives', async () => {
    const { byId, products } = await (await imported(files)).catalog();
    const verdict = (id, version) =>
      verdictOf(byId.get(id).histories.get('Lanternfish'), version, products[0].timeline);
    expect(verdict('bz-1', '2.0.5')).toMatchObject({
      answer: 'fixed',
      reasons: [{ text: expect.stringContaining('as BZ#2'), source: { bug: 'bz-2' } }],
    });
    expect(verdict('bz-3', '2.1.2')).toMatchObject({
      answer: 'fixed',
      reasons: [{ text: expect.stringContaining('as BZ#1'), source: { bug: 'bz-1' } }],
    });
  });

  test('a record replaces the page made from its note, in either order', async () => {
    const { 'c.xml': records, ...onlyNotes } = files;
    const [first, second] = [await imported(onlyNotes), await imported({ 'c.xml': records })];
    await Promise.all([first.import({ 'c.xml': records }), second.import(onlyNotes)]);
    expect(first.contents('content/bugs')).toEqual(second.contents('content/bugs'));
    expect((await entryOf(first, 'bz-4')).bug).toMatchObject({
      title: 'Bug number 4',
      fixedIn: ['2.1.2'],
      releaseNote: 'From the notes.',
    });
    expect((await entryOf(first, 'bz-9')).bug).toMatchObject({
      title: 'Only here',
      state: 'fixed',
    });
  });
});

describe("a duplicate's original", () => {
  const DUPLICATE = { bug_status: 'CLOSED', resolution: 'DUPLICATE' };
  const comments = ['It fails.', '*** Bug 2 has been marked as a duplicate of this bug. ***'];
  const originalOf = async (files, id) => {
    const catalog = await (await imported(files)).catalog();
    return bugViewOf(catalog.byId.get(id), { relations: [], similar: [] }, catalog).original?.label;
  };

  test.for([
    [9, 'BZ#9'],
    [undefined, undefined],
  ])('is not its own former duplicate, when the record names %s', async ([dup_id, label]) => {
    const bugs = [bugzillaBug(1, { ...DUPLICATE, dup_id, comments }), bugzillaBug(2, FIXED)];
    expect(await originalOf({ 'a.xml': bugzillaXml(bugs) }, 'bz-1')).toBe(label);
  });

  test('is found through a Jira link made from the wrong side, unless another is named', async () => {
    const type = { name: 'Duplicate', inward: 'is duplicated by', outward: 'duplicates' };
    const backwards = { type, inwardIssue: { key: 'LF-2' } };
    const files = (...issuelinks) => ({
      'a.json': [
        jiraIssue('LF-1', { ...fixedIn(), resolution: { name: 'Duplicate' }, issuelinks }),
        jiraIssue('LF-2', fixedIn('2.1')),
      ],
    });
    const forwards = { type, outwardIssue: { key: 'LF-9' } };
    expect(await originalOf(files(backwards), 'lf-1')).toBe('LF-2');
    expect(await originalOf(files(backwards, forwards), 'lf-1')).toBe('LF-9');
  });
});

test('a moved issue has one page, and its old key and aliases lead there', async () => {
  const moved = {
    ...jiraIssue('NEW-7', { ...fixedIn('2.1'), updated: '2026-05-01T00:00:00Z' }),
    id: '101',
  };
  const site = await imported({
    'a.json': [jiraIssue('LF-1'), moved],
    'b.xml': bugzillaXml(bugzillaBug(1, { alias: 'CVE-2026-1' })),
  });
  const { byId, directory } = await site.catalog();
  expect([...byId.keys()].toSorted()).toEqual(['bz-1', 'new-7']);
  expect(Object.fromEntries(directory.redirects)).toEqual({
    'lf-1': 'new-7',
    'cve-2026-1': 'bz-1',
  });
});

describe('an article', () => {
  const bug = {
    'a.xml': bugzillaXml([bugzillaBug(1), '<bug error="NotPermitted"><bug_id>2</bug_id></bug>']),
  };

  test('corrects a bug and adds a workaround, whatever is imported later', async () => {
    const site = (await imported(bug)).write(
      article('corrects: BZ-1\ntitle: Better\nfixedIn: 3.10', 'Restart it.'),
    );
    await site.import(bug);
    expect((await entryOf(site, 'bz-1')).bug).toMatchObject({
      title: 'Better',
      fixedIn: ['3.10'],
      workaround: 'Restart it.',
    });
  });

  test("keeps its workaround beside the imported bug's own", async () => {
    const site = await imported({
      'a.xml': bugzillaXml(bugzillaBug(1, { comments: ['It fails.\n\nWorkaround: Restart it.'] })),
    });
    site.write(article('id: bz-1\ntitle: Mine', 'Why.\n\n## Workaround\n\nDrain it.'));
    const entry = await entryOf(site, 'bz-1');
    expect([entry.bug.workaround, textOf(entry.article)]).toEqual([
      'Restart it.',
      'Why.\nWorkaround\nDrain it.',
    ]);
  });

  test('gives a bare thread its id, and the old one redirects', async () => {
    const site = await imported({
      'a.txt': 'Description of problem: It hangs on start. Actual results: None',
    });
    const [thread] = site.ids();
    const { byId, directory } = await site
      .write(article(`corrects: ${thread}\nid: bz-50`))
      .catalog();
    expect([[...byId.keys()], directory.byId(thread)]).toEqual([['bz-50'], 'bz-50']);
  });

  test.for([
    ['corrects: bz-2', 'bz-2 is withheld'],
    ['id: bz-2\ntitle: Secret', 'bz-2 is withheld'],
    ['corrects: bz-3', 'bz-3 has no page'],
  ])('with %j is reported and not published', async ([frontmatter, message]) => {
    const site = (await imported(bug)).write(article(frontmatter));
    expect([...(await site.catalog()).byId.keys()]).toEqual(['bz-1']);
    expect(site.messages).toContain(message);
  });

  test.for([
    ['corrects: bz-1\nfixedin: 2.1', 'fixedin'],
    ['corrects: bz-1\nstate: mended', 'state'],
    ['corrects: bz-1\nid: bz-8', 'id'],
    ['id: kb-1', 'title'],
  ])('with %j names its file and the key', async ([frontmatter, place]) => {
    const site = (await imported(bug)).write(article(frontmatter));
    await expect(site.catalog()).rejects.toMatchObject({
      problems: [{ file: expect.stringContaining('a.md'), place }],
    });
  });
});

test('no two names share a folder, and none leaves the site', () => {
  const slugs = [...slugsFor(['C', 'c', 'C++', '../..', 'NUL', 'Web console']).values()];
  expect(new Set(slugs).size).toBe(6);
  expect(slugs.filter((slug) => !/^[a-z\d-]+$/.test(slug) || slug === 'nul')).toEqual([]);
});

test('a chain of duplicates leads to its end, and a loop to no bug itself', async () => {
  const duplicate = ([id, original]) =>
    bugzillaBug(id, { bug_status: 'CLOSED', resolution: 'DUPLICATE', dup_id: original });
  const links = Object.entries({ 2: 4, 3: 2, 4: 1, 5: 3, 6: 7, 7: 8, 8: 6, 9: 6 });
  const site = await imported({ 'a.xml': bugzillaXml([bugzillaBug(1), ...links.map(duplicate)]) });
  const { byId } = await site.catalog();
  expect(links.map(([id]) => byId.get(`bz-${id}`).original.bug.id.slice(3)).join('')).toBe(
    '11118678',
  );
});

test('lists grow in proportion to the components of a bug, and its own page has them all', async () => {
  const sizes = [];
  for (const length of [30, 300]) {
    const components = Array.from({ length }, (_, index) => ({ name: `Part ${index}` }));
    const catalog = await (
      await imported({ 'a.json': jiraIssue('LF-1', { components }) })
    ).catalog();
    const lists = listPagesOf(catalog).map(([, view]) => view());
    sizes.push(JSON.stringify(lists).length);
    expect(lists[0].rows[0].details).toContain(`Part 4 and ${length - 5} more`);
    const view = bugViewOf(catalog.entries[0], { relations: [], similar: [] }, catalog);
    expect(view.components).toHaveLength(length);
  }
  expect(sizes[1] / sizes[0]).toBeLessThan(11);
});
