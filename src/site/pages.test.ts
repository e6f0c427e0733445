import { beforeAll, describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, FIXED, githubIssue } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';

const COPIED =
  'Workaround:\nRestart it.\n\n--- Additional comment from Ann on 2017-01-01 ---\n\nHerons nest.';

let site;
beforeAll(async () => {
  site = await new TestSite({
    'content/sources/a.xml': bugzillaXml([
      bugzillaBug(1, { comments: [`It fails.\n\n${COPIED}`] }),
      bugzillaBug(2, { comments: [COPIED] }),
      bugzillaBug(3),
      bugzillaBug(9, {
        comments: [
          'It fails.',
          'Me too.',
          '(In reply to Ann from comment #1)\n\nSee comment 0, bug 3 comment 1, comment 1 of bug 3 and comment 7.',
        ],
      }),
      ...[4, 5, 6].map((id) => bugzillaBug(id, { ...FIXED, cf_release_notes: `Tracker ${id}.` })),
      bugzillaBug(7, { ...FIXED, cf_doc_type: 'No Doc Update' }),
    ]),
    'content/sources/b.json': [githubIssue(1, { comments: 4 })],
    'content/sources/notes.adoc': [
      '= Lanternfish 2.1.1\n\nIssued: 2026-04-01\n\n== Bug fixes\n',
      ...[3, 4, 5, 8].map((id) => `* Published ${id}. (BZ#${id})`),
      ...[6, 7].map((id) => `* link:https://bugzilla.example.com/show_bug.cgi?id=${id}[BZ#${id}]`),
    ].join('\n'),
    'content/articles/5.md': '---\ncorrects: bz-5\nreleaseNote: Article 5.\n---\n',
    'content/articles/7.md': '---\ncorrects: bz-7\nreleaseNote: Article 7.\n---\n',
    'content/articles/8.md': '---\nid: bz-8\ntitle: Mine\nreleaseNote: Article 8.\n---\n',
  }).build();
});

const pageOf = (id) => site.read(`dist/bugs/${id}/index.html`);

test.for(['bz-1', 'bz-2'])('%s keeps the copied comments that follow its workaround', (id) => {
  expect(pageOf(id).match(/Restart it|Herons nest/g)).toEqual(['Restart it', 'Herons nest']);
});

test('a mention of a comment is a link only if it means one on the page', () => {
  const links = [...pageOf('bz-9').matchAll(/<a href="(#comment-\d+)">([^<]*)/g)];
  expect(links.map((link) => link.slice(1))).toEqual([
    ['#comment-1', 'comment #1'],
    ['#comment-0', 'comment 0'],
  ]);
});

test('a page says when its export has none of the comments', () => {
  expect(pageOf('gh-lantern-fish-1')).toContain('holds no comments');
  expect(pageOf('bz-3')).not.toContain('Discussion');
});

describe("an article's note comes first, then the published one, then the tracker's", () => {
  test.for([
    ['on the page', () => site.read('dist/products/lanternfish/releases/2.1.1/index.html')],
    ['in the JSON', () => site.read('dist/api/products/lanternfish/releases/2.1.1.json')],
    ['in `notes`', async () => (await site.run('notes', 'Lanternfish', '2.1.1')).stdout],
  ])('%s', async ([, read]) => {
    expect((await read()).match(/(?:Article|Published|Tracker) \d/g).toSorted()).toEqual([
      'Article 5',
      'Article 7',
      'Article 8',
      'Published 3',
      'Published 4',
      'Tracker 6',
    ]);
  });
});

test('a description names the release of a fix only if the bug is fixed', () => {
  expect(pageOf('bz-3')).toContain('content="Open. Bug number 3"');
  expect(pageOf('bz-4')).toContain('content="Fixed in 2.1.1. Bug number 4"');
});
