import { describe, expect, test } from 'vitest';
import { Masker } from '../privacy/masking/masker.ts';
import { settingsSchema } from '../settings/settings.ts';
import { claimReader } from './claims.ts';
import { findForge } from './forge.ts';
import { parseMessage } from './message.ts';
import { parseTag } from '../versions/tag.ts';
import { threadLinks } from './thread-links.ts';

const page = (id, tracker, key, origin) => ({ bug: { id }, record: { tracker, key, origin } });
const onGitHub = page('gh-12', 'github', 'mossworks/kettle#12', 'https://github.com');

describe('a tag', () => {
  test.each([
    ['v1.2.0', '', '1.2.0'],
    ['7_0_0_GA', '', '7.0.0'],
    ['REL9_6_1', '', '9.6.1'],
    ['rel/2.1', '', '2.1'],
    ['release-2.1.0-rc.1', '', '2.1.0-rc.1'],
    ['“1.4.0-rc3”', '', '1.4.0-rc3'],
    ['v12', '', '12'],
    ['@moss/spout@1.2.0', '@moss/spout', '1.2.0'],
    ['api/s3/v1.2', 'api/s3', '1.2'],
    ['log4k-2.1', 'log4k', '2.1'],
    ['server-v2.1', 'server', '2.1'],
    ['KETTLE_52_0_RELEASE', 'KETTLE', '52.0'],
  ])('%s names a version', (tag, prefix, version) => {
    expect(parseTag(tag)).toEqual({ prefix, version });
  });

  test.each(['latest', 'KET-123', 'build-77', '1_5_X', 'v2.x', 'nightly-2026-03-01'])(
    '%s names none',
    (tag) => expect(parseTag(tag)).toBeUndefined(),
  );
});

describe('a commit message', () => {
  const pages = [
    onGitHub,
    page('ket-7', 'jira', 'KET-7'),
    page('ket-8', 'jira', 'KET-8'),
    page('bz-4455', 'bugzilla', '4455', 'https://bugs.example.com'),
  ];
  const read = claimReader(pages, 'mossworks/kettle');

  test.each([
    ['Mend the lid\n\nFixes #12', 'gh-12 closes'],
    ['Mend the lid\n\nCloses https://github.com/mossworks/kettle/issues/12.', 'gh-12 closes'],
    ['Mend the lid\n\nFixes KET-99, KET-7 and KET-8', 'ket-7 closes, ket-8 closes'],
    ['Mend the lid\n\nResolves: bz#4455', 'bz-4455 closes'],
    ['Bug 4455 - Mend the lid r=someone', 'bz-4455 addresses'],
    ['Mend the lid\n\nBug: 4455', 'bz-4455 addresses'],
    ['Mend the lid\n\nhttps://bugs.example.com/show_bug.cgi?id=4455', 'bz-4455 addresses'],
    ['Mend lids (ket-7,8)', 'ket-7 addresses, ket-8 addresses'],
    ['GH-12: mend the lid', 'gh-12 addresses'],
    ['Merge pull request #30 from fork/ket-7b', 'ket-7 addresses'],
    ["Merge branch 'issue-12-lid'", 'gh-12 addresses'],
    ['Merge pull request #30 from fork/fix-12-hour-clock', 'gh-12 mentions'],
    ['Mend the lid\n\nThis does not fix #12.', 'gh-12 mentions'],
    ['Mend the lid\n\nSee-also: KET-7', 'ket-7 mentions'],
    ['Revert "[KET-7] Mend the lid"\n\nFixes KET-8', 'ket-7 undoes, ket-8 closes'],
    ['Backed out 2 changesets (bug 4455) for failures', 'bz-4455 undoes'],
    ['Fix a regression from KET-7', ''],
    ['Mend it\n\nThe lid has rattled for some weeks now, which is a regression from\nKET-7.', ''],
    ['Mend the lid\n\nFixes mossworks/spout#12', ''],
    ['Mend the lid\n\nhttps://bugs.example.org/show_bug.cgi?id=4455', ''],
    ["Merge branch 'main' into KET-7", ''],
  ])('%j', (message, expected) => {
    const claims = read(parseMessage(message)).map((claim) => claim.join(' '));
    expect([...new Set(claims)].join(', ')).toBe(expected);
  });

  test("means its own repository's issues by a number", () => {
    expect(claimReader(pages, 'mossworks/spout')(parseMessage('Fixes #12'))).toEqual([]);
  });
});

describe('a sentence in a thread', () => {
  const pull = 'https://github.com/mossworks/kettle/pull/30';

  test.each([
    [`PR: [${pull}](${pull})`, 'links'],
    [`Fixed in [#30](${pull}).`, 'credits'],
    ['Fixed by [#30](https://github.com/mossworks/kettle/issues/30).', 'credits'],
    ['Fixed by #30.', 'credits'],
    ['This was resolved with `a1b2c3d`.', 'credits'],
    [`It is a regression. The fix: ${pull}`, 'credits'],
    [`I bisected it to ${pull}`, undefined],
    [`${pull} introduced this.`, undefined],
    [`It is not fixed by ${pull}`, undefined],
    ['Tested with build a1b2c3d, as in #30.', undefined],
  ])('%s', (sentence, role) => {
    expect(threadLinks(onGitHub, `---\n---\n${sentence}\n`)[0]?.role).toBe(role);
  });
});

test.each([
  ['git@github.com:mossworks/kettle.git', 'https://github.com/mossworks/kettle/pull/3'],
  ['https://gitlab.com/moss/a/kettle/', 'https://gitlab.com/moss/a/kettle/-/merge_requests/3'],
  ['https://user:secret@github.com/mossworks/kettle', undefined],
  ['https://token@github.com/mossworks/kettle', undefined],
  ['git@github.example.com:mossworks/kettle.git', undefined],
  ['/srv/git/kettle.git', undefined],
])('the remote %s gives the link %s', (remote, link) => {
  const masker = new Masker(settingsSchema.parse({}).masking);
  expect(findForge(undefined, remote, masker).link('pull', 3)).toBe(link);
});
