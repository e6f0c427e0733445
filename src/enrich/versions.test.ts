import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, FIXED, githubIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';
import { parseMarkup } from '../markup/parse.ts';
import { textOf } from '../markup/nodes.ts';
import { findVersions } from './versions.ts';

/** The facts in a thread of Markdown, whose comments are a maintainer's. */
function read(thread, { name = 'lantern/fish', ...facts } = {}) {
  const passages = thread.map((source, comment) => {
    const blocks = parseMarkup({ syntax: 'markdown', source }, { people: new Map() });
    return { comment, blocks, text: textOf(blocks), isNotice: false, isMaintainer: true };
  });
  return findVersions(passages, { state: 'fixed', ...facts }, [name]).map(
    ({ fact, value }) => `${fact} ${value}`,
  );
}

const sightings = (report) => read([report]).filter((fact) => !fact.startsWith('absentIn'));

const OTHERS = '\n\n### Node.js version\n\nv20.11.1\n\n### Operating system\n\n14.2.1';

describe('a report', () => {
  test.for([
    '### What version of Fish are you using?\n\nv3.7.2',
    '### Which version are you running?\n\n3.7.2',
    '### In which version of `fish` does the bug occur?\n\n3.7.2',
    '### Version\n\n3.7.2 (latest)',
    '### Affected version(s)\n\n3.7.2',
    '### Version\n\nlatest (3.7.2)',
    '### Version\n\n3.7.2 Windows',
    '### Which release did you notice this in?\n\n3.7.2',
    '### Version or commit hash\n\n3.7.2',
    '### Version\n\nIf you are not running the latest version, please upgrade first, because your issue may have been fixed.\n\n3.7.2',
    '### Version\n\n```\nfish/3.7.2 darwin-arm64 node-v18.1.0\n```',
    '- Last working version: none\n- Fish version: 3.7.2',
    '### Did this work in a previous version?\n\n3.6.0\n\n### Fish release\n\n3.7.2',
    '### Fish version\n\nI am on 3.7.2, installed with Homebrew',
    '### Fish version (`fsh -v`)\n\n```\nFSH v3.7.2\nLuaJIT 2.1.0\n```',
    '### Output of `fish --version`\n\n```\nfish, version 3.7.2\n```',
    '### Last working version\n\n3.6.0\n\n### Version\n\n3.7.2',
    '### What was the last version of Fish that worked?\n\n3.6.0\n\n### Version\n\n3.7.2',
    '### Version\n\n- [ ] 3.6.0\n- [x] 3.7.2',
    '### Version\n\n~~3.6.0~~ 3.7.2',
    '### Version\n\n3.7.2 (3.6.0 works)',
    '**Fish version:** 3.7.2\n**Python version:** 3.7.9',
    '**Version of Fish**\n3.7.2',
    '**What version are you using?** 3.7.2',
    '- Fish version (run `fish -v`): 3.7.2\n- OS (e.g. Ubuntu 22.04): Debian 12.5',
    '- OS: Windows 11\n- Version [e.g. 1.0.0]: 3.7.2',
    '- Browser: Firefox\n- Version: 121.0.1\n- Fish: 3.7.2',
    '| Software | Version |\n|-|-|\n| Fish | 3.7.2 |\n| Redis | 3.7.0 |',
    '| Q | A |\n|-|-|\n| Fish version | 3.7.2 |\n| PHP version | 8.1.2 |',
    '| OS | Fish | Shell |\n|-|-|-|\n| 12.5 | 3.7.2 | 5.1.0 |',
    '```\n$ fish --version\n3.7.2\n$ node -v\nv18.1.0\n```',
    '```\nSystem:\n  Memory: 3.7 GB\nnpmPackages:\n  fish: ^3.6.0 => 3.7.2\n  fish-food: 3.7.0\n  @types/fish: 3.1.0\n```',
    '```\nOperating System\n  Name = Mac OS X\n  Version = 10.14.6\n  Memory = 8.0GB\nFish\n  Version = 3.7.2\n```',
    '<details><summary>Environment</summary>\n\n@lantern/fish@3.7.2\n\n</details>',
    'Environment: Fish 3.7.2.G.A on a Nexus 4 (4.4.2)',
    '### Environment\n\nFish 3.7.2\nHandset 4G (3.2.6)\n3.1.4 tablet',
    'I am using Fish 3.7.2 and the pool never drains.',
    'It crashes with Fish 3.7.2 but works in Fish 3.6.0.',
    'After upgrading Fish from 3.6.0 to 3.7.2 the pool never drains.',
    '- Fish version: version.Info{Major:"3", Minor:"7", GitVersion:"v3.7.2", GoVersion:"go1.20.4"}',
    'Fish 3.6.0 was fine, Fish 3.7.2 does not work.',
  ])('%j gives 3.7.2 alone', (body) => {
    expect(sightings(body + OTHERS)).toEqual(['foundIn 3.7.2']);
  });

  test.for([
    'This does not occur using Fish 3.7.2.',
    'Works in Fish 3.7.2.',
    'A regression since Fish 3.7.2.',
    'I upgraded from Fish 3.7.2.',
    'Tested with Fish 3.7.2. No problem there.',
    'Works with:\n\n- Fish 3.7.2',
    'It would be good to have this in Fish 3.7.2.',
    'It crashes at 30.527807, so call 555.123.4567.',
    '### Version\n\n3.x',
    '### System\n\n14.2.1',
    '### Python version\n\nI use 3.7.2',
    'The crash disappears when using Fish 3.7.2.',
    '### Configuration\n\n```yaml\nversion: 3.8.1\n```',
    'See https://example.com/search?version=3.7.2',
    '### Version\n\ne.g. 3.7.2',
    '```\n[WARN] No plugin id=lamp.fish version=1.0\n```',
    'After upgrading Node from 18.1.0 to 20.1.0 it crashes.',
    'The parser can be updated from 1.0.1 to 1.1.5.',
    '### Fish plugin version\n\n3.7.2',
    '### What version of libfin are you using?\n\n3.7.2',
  ])('%j gives nothing', (body) => {
    expect(read([body + OTHERS])).toEqual([]);
  });

  test.for([
    '2.5.0rc1',
    '2.5.0-next.2',
    '2.5.0b3',
    '2.5.0.dev0',
    '2.5.0.v20260301120000',
    '2026.3.1',
  ])('keeps all of %s', (version) =>
    expect(read([`### Version\n\n${version}`])).toEqual([`foundIn ${version}`]),
  );

  test.for([
    ['lantern/fish-tank', 'Fish: 1.2.0\nFish Tank: 3.7.2'],
    ['lantern/fish-python', 'Python: 3.9.1\nFish: 3.7.2'],
    ['docker/cli', 'Docker version: 3.7.2\nlibfin: 1.2.0'],
    ['lantern/fish-cli', 'CLI version: 3.7.2'],
    ['lantern/terraform-provider-fish', 'Terraform version: 1.5.0\nFish provider version: 3.7.2'],
    ['lanternjs/core', 'Lantern version: 3.7.2'],
    ['Lantern SDK/CLI', 'Lantern CLI 3.7.0\niOS SDK 7.1.2\nSDK: 3.7.2.GA\nlantern@3.7.1'],
  ])('knows %s by its name', ([name, body]) => {
    expect(read([body], { name })).toEqual(['foundIn 3.7.2']);
  });
});

describe('a fix in a comment', () => {
  test.for([
    'Fixed in v1.3.0.',
    'Fixed in #12 (v1.3.0).',
    'Fixed in 1.3.0 and later, 1.2.0 will not get it.',
    'Published v1.3.0 with the fix.',
    'It was fixed in #25 and released as part of Fish 1.3.0.',
    'This has been released in `fish@1.3.0`.',
    'Thanks! Released in [1.3.0](https://example.com/1.3.0).',
    ':tada: This issue has been resolved in version 1.3.0 :tada:',
    'The fix is included in Fish 1.3.0, please upgrade.',
    'Fixed by #12, released in 1.3.0. Can you confirm?',
    'v1.3.0 is out with the fix.',
    'I just published 1.3.0, which fixes this.',
    'Please upgrade to 1.3.0, where this is fixed.',
    'Fixed on main and backported to 1.3.0.',
    'Fixed in https://github.com/lantern/fish/releases/tag/v1.3.0',
    'Fixed in 1.3.0 by moving to libfin 1.4.2.',
  ])('%j', (comment) => expect(read(['It fails.', comment])).toEqual(['fixedIn 1.3.0']));

  test.for([
    'Is this fixed in 1.3.0?',
    'This will be fixed in 1.3.0.',
    'I think this was fixed in 1.3.0.',
    "It wasn't included in 1.3.0.",
    'Partially fixed in 1.3.0.',
    'libfin fixed this in 1.3.0.',
    'It was fixed in version 1.3.0 of libfin.',
    'The typo was fixed in 1.3.0 but the crash remains.',
    'The parser that causes it was released in 1.3.0.',
    'Fixed in libfin 1.3.0.',
    'Fixed upstream in 1.3.0.',
    '#7 was fixed in 1.3.0.',
    'Fixed in main, and planned for 1.3.0.',
    'Fixed in the upcoming 1.3.0.',
    'I thought this was fixed in 1.3.0.',
    'We plan to have it fixed in 1.3.0.',
    'Pinning 1.3.0 fixes it.',
    'Going back to 1.3.0 fixes this.',
    'libfin 1.3.0 fixes this.',
    '1.3.0 has a fix for the other crash.',
    'Fixed in https://github.com/wick/libfin/releases/tag/v1.3.0',
    '> Fixed in 1.3.0\n\nNo.',
  ])('%j is none', (comment) => expect(read(['It fails.', comment])).toEqual([]));

  test('is not verified on the version that the test upgraded from', () => {
    expect(read(['Fish 1.2.0', 'Verified on 1.3.0 by upgrading three nodes from 1.2.1.'])).toEqual([
      'foundIn 1.2.0',
      'verifiedIn 1.3.0',
    ]);
  });

  test('is none on an open bug, or once the bug is seen there', () => {
    expect(read(['It fails.', 'Fixed in 1.3.0.'], { state: 'open' })).toEqual([]);
    expect(read(['It fails.', 'Fixed in 1.3.0.', 'Still happens on 1.3.0.'])).toEqual([
      'foundIn 1.3.0',
    ]);
  });

  const closedWith = (comment) =>
    githubIssue(1, {
      state: 'closed',
      comments: [{ id: 1, body: 'Fixed in v1.3.0.', user: { login: 'someone' }, ...comment }],
    });

  test.for([
    [{ author_association: 'MEMBER' }, ['1.3.0']],
    [{ authorAssociation: 'OWNER' }, ['1.3.0']],
    [{ author_association: 'NONE', user: { login: 'releases[bot]', type: 'Bot' } }, ['1.3.0']],
    [{ author_association: 'CONTRIBUTOR' }, undefined],
  ])('on GitHub, from %j', async ([comment, fixedIn]) => {
    const site = await imported({ 'issue.json': closedWith(comment) });
    expect(site.bug().fixedIn).toEqual(fixedIn);

    const evidence = site.bug().evidence;
    await site.import({
      'issue.json': {
        ...closedWith(comment),
        comments: 1,
        title: 'Renamed',
        updated_at: '2026-04-01T10:00:00Z',
      },
    });
    expect(site.bug().title).toBe('Renamed');
    expect([site.bug().fixedIn, site.bug().evidence]).toEqual([fixedIn, evidence]);
  });

  test.for([
    ['the assignee', { assigned_to: 'qe@example.com' }, ['2.1.5']],
    ['whoever closes it', { cf_last_closed: '2026-03-01 09:00:00 -0500' }, ['2.1.5']],
    ['anyone else', { assigned_to: 'dev@example.com' }, undefined],
  ])('in Bugzilla, from %s', async ([, fields, fixedIn]) => {
    const bug = bugzillaBug(1, { ...FIXED, ...fields, comments: ['It fails.', 'Fixed in 2.1.5.'] });
    expect((await imported({ 'bug.xml': bugzillaXml(bug) })).bug().fixedIn).toEqual(fixedIn);
  });
});

test.for([
  ['It crashes with fish 2.4.1 / 3.9.1.', ['2.4.1']],
  ['It crashes with fish 2.4.1 / 2.5.0.', ['2.4.1', '2.5.0']],
  ['### Environment\n\n- ❌ Fish 2.5.0\n- ✅ Fish 2.4.1', ['2.5.0']],
  ['### Environment\n\n- ✅ Fish 2.4.1', ['2.4.1']],
  [
    'It crashes with Fish 2.5.0. There is no crash when using 2.4.1.\n\n```\nFish version: 2.4.1\n```',
    ['2.5.0'],
  ],
  ['It crashes: Screen Shot 2026-08-13 at 2.17.28.png', []],
  ['It crashes with the latest Fish (07.08.2026).', []],
])('the report %j was seen in %j', ([report, versions]) => {
  expect(sightings(report)).toEqual(versions.map((version) => `foundIn ${version}`));
});

test.for([
  'Same here on 2.4.3.',
  'Ran into this on 2.4.3 today.',
  'It is back in 2.4.3.',
  'I can confirm this on 2.4.3.',
  'It still does not work in 2.4.3.',
])('the comment %j is a sighting', (comment) =>
  expect(read(['Fish 2.4.1', comment])).toEqual(['foundIn 2.4.1', 'foundIn 2.4.3']),
);

test('what is confirmed after a fix is no sighting', () =>
  expect(read(['Fish 2.4.1', 'The PR was merged.', 'Confirmed on 2.4.3.'])).toEqual([
    'foundIn 2.4.1',
  ]));

test.for([
  [['It crashes with Fish 3.7.2 but works in Fish 3.6.0.'], 'open', ['absentIn 3.6.0']],
  [['It crashes with Fish 3.7.2. I am not using Fish 3.6.0.'], 'open', []],
  [['It crashes with Fish 3.7.2 but works in Fish 3.8.0.'], 'open', []],
  [['It works in Fish 3.6.0.'], 'open', []],
  [
    ['It crashes with Fish 3.7.2.', 'Cannot reproduce with Fish 3.8.0.'],
    'closed',
    ['absentIn 3.8.0'],
  ],
  [
    ['It crashes with Fish 3.7.2.', 'Cannot reproduce with Fish 3.8.0.', 'Fixed by a lock.'],
    'fixed',
    [],
  ],
  [
    ['It crashes with Fish 3.7.2.', 'Fixed by a lock.', 'It works with Fish 3.8.0.'],
    'fixed',
    ['absentIn 3.8.0'],
  ],
])('%j, when %s, gives %j', ([thread, state, expected]) => {
  expect(read(thread, { state }).filter((fact) => fact.startsWith('absentIn'))).toEqual(expected);
});
