import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { imported, TestSite } from '../../testing/site.ts';

const bz = (id, label = id) =>
  `link:https://bugzilla.example.com/show_bug.cgi?id=${id}[*BZ#${label}*]`;
const settings = {
  sources: [{ path: 'notes', product: 'Lanternfish', attributes: { name: 'Lanternfish' } }],
};
const shipmentsOf = (site) =>
  JSON.parse(site.read('content/bugs/releases.json')).shipments.map(
    ({ listings, ...shipment }) => ({
      ...shipment,
      listed: listings.map(({ kind, bugs, component }) =>
        [kind, bugs.map(({ id }) => id).join(), component].filter(Boolean).join(' '),
      ),
    }),
  );

describe('AsciiDoc', () => {
  const notes = `[id="lf-2-1-notes"]
= {name} {product-version} release notes

== About this release
{name} (LFBA-2026:0100) is now available.

== New features
=== Runs on Java 21.0
It does. For more, see ${bz(1000)} some day.

== Bug fixes
*Storage*

* Previously, a {widget} was lost, as ${bz(1001)} showed. Now it is kept. (${bz(1002)}, ${bz(1003)})
* The label has a digit too many. (${bz(1004, 11004)})
* So has the target. (${bz(11005, 1005)})

== Known issues
* The broker is slow. As a workaround, wait. (${bz(1006)})

== Updates
=== LFBA-2026:0101 - {name} {product-version}.1 bug fix update
Issued: 2 April 2026

==== Bug fixes
include::modules/fixes.adoc[]

=== LFSA-2026:0102 - Moderate: {name} 2.1 security update
Issued: 2026-04-20
`;
  const files = {
    'notes/2.1/index.adoc': notes,
    'notes/2.1/modules/fixes.adoc': `* It is fast again. (${bz(1006)})`,
  };

  test('gives releases, dates, advisories and what each section lists', async () => {
    const site = await imported(files, settings);
    expect(shipmentsOf(site)).toEqual([
      {
        product: 'Lanternfish',
        stream: '2.1',
        version: '2.1',
        advisories: ['LFBA-2026:0100'],
        listed: [
          'fixed bz-1002,bz-1003 Storage',
          'fixed bz-1004 Storage',
          'fixed bz-1005 Storage',
          'known bz-1006',
        ],
      },
      {
        product: 'Lanternfish',
        stream: '2.1',
        version: '2.1.1',
        date: '2026-04-02',
        advisories: ['LFBA-2026:0101'],
        listed: ['fixed bz-1006'],
      },
      {
        product: 'Lanternfish',
        stream: '2.1',
        date: '2026-04-20',
        advisories: ['LFSA-2026:0102'],
        listed: [],
      },
    ]);
  });

  test('makes a page from a note, and reports an undefined attribute', async () => {
    const site = await imported(files, settings);
    expect(site.bug('bz-1002').title).toBe('A {widget} was lost, as BZ#1001 showed');
    expect(site.messages).toContain('{widget} is not defined');
  });

  test("includes nothing from outside the source's folder", async () => {
    const site = new TestSite({
      'content/site.yaml': settings,
      'secret.adoc': `* hush (${bz(9)})`,
      'notes/keep': '',
    });
    fs.symlinkSync(site.path('secret.adoc'), site.path('notes/link.adoc'));
    const includes = ['../secret.adoc', site.path('secret.adoc'), 'link.adoc'].map(
      (target) => `include::${target}[]\n`,
    );
    await site.import({
      'notes/a.adoc': `= Lanternfish 2.1.1\n\n== Bug fixes\n* Kept. (${bz(1)})\n${includes.join('')}`,
    });
    expect(site.ids()).toEqual(['bz-1']);
    expect(site.messages.match(/is outside the source's folder/g)).toHaveLength(3);
  });
});

test('Keep a Changelog', async () => {
  const changelog = `# Changelog

## [Unreleased]
### Fixed
- Not out yet (#9)

## [1.1.0] - 2026-03-05
### Added
- Quotas ([#4](https://github.com/lantern/fish/issues/4), [#8](https://github.com/lantern/fish/pull/8))
### Fixed
- A crash in UTF-8 names (#5)
- LF-6: a slow start

[1.1.0]: https://github.com/lantern/fish/compare/v1.0.0...v1.1.0
`;
  const site = await imported({ 'CHANGELOG.md': changelog });
  expect(shipmentsOf(site)).toMatchObject([
    {
      product: 'lantern/fish',
      version: '1.1.0',
      date: '2026-03-05',
      listed: ['feature gh-lantern-fish-4', 'fixed gh-lantern-fish-5', 'fixed lf-6'],
    },
  ]);
  expect(site.bug('lf-6').title).toBe('A slow start');
});

const releasesIn = async (changelog) =>
  shipmentsOf(await imported({ 'CHANGELOG.md': `# Changelog\n\n${changelog}` })).map(
    ({ version, listed }) => [version, ...listed],
  );

test.for(['[1.2.0] - Unreleased', '1.2.0 (not yet released)', 'v1.2.0 - TBD'])(
  'the heading %s ships nothing',
  async (heading) => {
    const changelog = `## ${heading}\n### Fixed\n- A hang (LF-2)\n\n## 1.1.0\n### Fixed\n- A crash (LF-1)\n`;
    expect(await releasesIn(changelog)).toEqual([['1.1.0', 'fixed lf-1']]);
  },
);

test('a release’s text overrules the advisory in its heading, also one that is stored', async () => {
  const notes = (intro) => ({
    'a.adoc': `= Lanternfish 2.1\n\n== LFBA-2026:0100 - Lanternfish 2.1.2 update\n\nIt is now available. ${intro}`,
  });
  const advisories = (site) =>
    shipmentsOf(site).find(({ version }) => version === '2.1.2').advisories;
  const site = await imported(notes('Its images are provided by LFBA-2026:0102.'));
  expect(advisories(site)).toEqual(['LFBA-2026:0100', 'LFBA-2026:0102']);
  const mistyped =
    'Its fixes are documented in https://example.com/LFBA-2026:0100[LFBA-2026:01001].';
  expect(advisories(await imported(notes(mistyped)))).toContain('LFBA-2026:0100');
  await site.import(notes('Its fixes are documented in LFBA-2026:0102.'));
  expect(advisories(site)).toEqual(['LFBA-2026:0102']);
});

test.for([
  'fail in clusters with several masters in which',
  'fail with a body that is not valid, which was causing',
])('a long note that says "%s" gives a title that ends on a whole phrase', async (middle) => {
  const note = `Upgrades of the broker and of each of its agents could ${middle} ${'many more things '.repeat(6)}`;
  const site = await imported({
    'CHANGELOG.md': `# Changelog\n## 1.1.0\n### Fixed\n- ${note}. (LF-1)`,
  });
  expect(site.bug().title).toMatch(/(?:several masters|not valid)$/);
});

test('an advisory is no bug, though it starts like a key', async () => {
  const changelog = `## 1.1.0
### Fixed
- A crash ([LFSA-2026:2101](https://example.com/errata/LFSA-2026:2101))
- A leak (FEDORA-2026-ab12cd34ef)
- A hang (LF-2)
`;
  expect(await releasesIn(changelog)).toEqual([
    [
      '1.1.0',
      expect.stringMatching(/^fixed note-/),
      expect.stringMatching(/^fixed note-/),
      'fixed lf-2',
    ],
  ]);
});

test('a release keeps its sections when their headings are of its own level', async () => {
  const changelog = `## 1.1.0 (2026-03-05)
### Bug Fixes
* A leak (LF-4)
### 1.0.2 (2026-02-05)
### Features
* Quotas (LF-3)
### Bug Fixes
* A hang (LF-2)
### 1.0.1 (2026-01-05)
### Bug Fixes
* A crash (LF-1)
`;
  expect((await releasesIn(changelog)).toSorted()).toEqual([
    ['1.0.1', 'fixed lf-1'],
    ['1.0.2', 'feature lf-3', 'fixed lf-2'],
    ['1.1.0', 'fixed lf-4'],
  ]);
});
