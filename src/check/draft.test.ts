import { beforeAll, expect, test } from 'vitest';
import { fixedIn, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

const seen = { versions: [{ name: '2.1.0' }] };
const next = { ...fixedIn('2.1.2'), fixVersions: [{ name: '2.1.2', released: false }] };

let site;
beforeAll(async () => {
  site = await imported(
    {
      'a.json': [
        jiraIssue('LF-1', { ...seen, ...fixedIn('2.1.1') }),
        jiraIssue('LF-2', { ...seen, ...fixedIn('2.1.1') }),
        jiraIssue('LF-3', { ...seen, ...fixedIn('2.1.1') }),
        jiraIssue('LF-4', seen),
        jiraIssue('LF-5', { ...seen, ...next }),
        jiraIssue('LF-6', { ...seen, ...next }),
      ],
    },
    'site: https://kb.example.com/kb/',
  );
  site.write({
    'content/articles/dust.md':
      '---\nid: dust\ntitle: Dust gets in\nproduct: Lanternfish\nstate: open\nfoundIn: 2.1.0\n---\nIt does.',
  });
});

async function findings(name, text) {
  const { stdout } = await site.write({ [name]: text }).run('check', name, '--json');
  return JSON.parse(stdout)
    .diagnostics.filter(({ file }) => file === name)
    .map(({ severity, place = '', message }) => `${severity} ${place}: ${message}`);
}

const page = (id) => `https://kb.example.com/kb/bugs/${id}/`;

test('finds each wrong claim of a draft, however it cites the bug', async () => {
  const draft = [
    '# Lanternfish 2.1.1',
    '## Bug fixes',
    `- It starts. ([LF-1](${page('lf-1')}))`,
    '- It stops. ([LF-4](https://jira.example.com/browse/LF-4))',
    '- It turns. (LF-5)',
    `- No dust. ([dust](${page('dust')}))`,
    '## Known issues',
    `- It hums. ([LF-2](/kb/bugs/lf-2/))`,
    `- It sticks. ([LF-6](${page('lf-6')}))`,
  ];
  expect(await findings('draft.md', draft.join('\n'))).toEqual([
    'error line 4: LF-4 is listed as fixed, but it is still open',
    'warning line 5: LF-5 is listed as fixed, but its fix is meant for 2.1.2',
    'error line 6: dust is listed as fixed, but it is still open',
    'error line 8: LF-2 is listed as a known issue, but 2.1.1 fixes it',
    expect.stringMatching(/^warning : 2.1.1 fixes LF-3, which is left out/),
  ]);
});

test('checks a release that has not shipped', async () => {
  const draft = `= Lanternfish 2.1.2 (unreleased)\n\n== Bug fixes\n\n* It turns. (link:${page('lf-5')}[LF-5])\n`;
  expect(await findings('next.adoc', draft)).toEqual([expect.stringContaining('fixes LF-6')]);
});

test.for([
  ['2.1.1', 'md'],
  ['2.1.2', 'adoc'],
])('passes what `notes` writes for %s in %s', async ([version, format]) => {
  const { stdout } = await site.run(
    'notes',
    'lanternfish',
    version,
    '--titles',
    '--format',
    format,
  );
  expect(stdout).toContain('Known issues');
  expect(await findings(`own.${format}`, stdout)).toEqual([]);
});

test.for([
  ['draft.rst', '`LF-4 <https://kb.example.com/kb/bugs/lf-4/>`_'],
  ['draft.txt', 'LF-4'],
])('checks the facts of %s', async ([name, link]) => {
  const draft = `Lanternfish 2.1.1\n=====\n\nBug fixes\n-----\n\n- It stops. (${link})\n- It runs. (LF-1, LF-2, LF-3)`;
  expect(await findings(name, draft)).toEqual([
    'error line 7: LF-4 is listed as fixed, but it is still open',
  ]);
});
