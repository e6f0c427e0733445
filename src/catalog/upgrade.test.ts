import { describe, expect, test } from 'vitest';
import { openSite } from '../index.ts';
import { fixedIn, jiraIssue } from '../testing/exports.ts';
import { imported } from '../testing/site.ts';

const cite = (number) => `([LF-${number}](https://jira.example.com/browse/LF-${number}))`;
const release = (heading, sections) =>
  [
    `## ${heading}`,
    ...Object.entries(sections).flatMap(([name, entries]) => [
      `### ${name}`,
      Object.entries(entries)
        .map(([number, note]) => `- ${note} ${cite(number)}`)
        .join('\n'),
    ]),
  ].join('\n\n');
const open = async (releases, issues) => {
  const notes = { 'CHANGELOG.md': ['# Lanternfish changelog', ...releases].join('\n\n') };
  return openSite((await imported({ ...notes, ...(issues && { 'a.json': issues }) })).root);
};
const idsIn = (bugs) => bugs.map(({ id }) => id);

const LEAK =
  'Previously, the broker kept a file open for each queue that it had drained, and so ran out of descriptors after some days of heavy use. The broker now closes the file when the last message leaves.';
const REWORDED = LEAK.replace('Previously, the', 'The').replace(
  'The broker now',
  'With this update, it',
);

describe('a plan', async () => {
  const site = await open(
    [
      release('2.1.2 - 2026-05-01', { Fixed: { 5: 'Exports keep their order.', 7: 'Tabs stay.' } }),
      release('2.1.1 - 2026-04-01', { Fixed: { 2: REWORDED }, Added: { 8: 'Quotas are new.' } }),
      release('2.1.0 - 2026-03-01', {
        Fixed: { 3: 'Names may be long.' },
        'Known issues': {
          4: 'The clock drifts.',
          5: 'Exports lose their order. As a workaround, sort them again.',
        },
      }),
      release('2.0.2 - 2026-04-02', { Fixed: { 1: LEAK } }),
      release('2.0.1 - 2026-02-01', { 'Known issues': { 6: 'Logins are slow.' } }),
    ],
    [jiraIssue('LF-9', { versions: [{ name: '2.0.1' }] })],
  );

  test('leads with known issues, and keeps features and doubts apart from fixes', async () => {
    const plan = await site.upgrade('lanternfish', 'v2.0.1', '2.1.1');
    expect(idsIn(plan.knownIssues)).toEqual(['lf-5', 'lf-4', 'lf-9']);
    expect(plan.knownIssues[0]).toMatchObject({
      after: 'affected',
      state: 'fixed',
      fixedIn: '2.1.2',
      note: expect.stringContaining('Exports lose their order'),
    });
    expect(idsIn(plan.fixes).toSorted()).toEqual(['lf-2', 'lf-3']);
    expect(plan.fixes.find(({ id }) => id === 'lf-2').copies).toEqual([
      { id: 'lf-1', reason: 'their release notes are nearly the same' },
    ]);
    expect([plan.features, plan.remaining, plan.unknown].map(idsIn)).toEqual([
      ['lf-8'],
      ['lf-7'],
      ['lf-6'],
    ]);
  });

  test('does not count a fix that the old version has under another id', async () => {
    const plan = await site.upgrade(undefined, '2.0.2', '2.1.1');
    expect([plan.fixes, plan.alreadyFixed].map(idsIn)).toEqual([['lf-3'], ['lf-2']]);
    const notes = await site.notes('lanternfish', '2.1.1', { from: '2.0.2' });
    expect(notes.documented).not.toContain('lf-2');
    expect(notes.skipped).toContainEqual({ id: 'lf-2', reason: 'already fixed' });
  });

  test('warns of a fix that the upgrade loses', async () => {
    const plan = await site.upgrade('lanternfish', '2.0.2', '2.1.0');
    expect(plan.knownIssues).toContainEqual(
      expect.objectContaining({ before: 'fixed', after: 'affected', fixedIn: '2.1.1' }),
    );
    expect(plan.warnings).toEqual([expect.stringContaining('2.1.0 was released before 2.0.2')]);
  });

  test('flags versions that are no known release, and refuses those that make no upgrade', async () => {
    expect((await site.upgrade('lanternfish', '2.0.9', '2.1.9')).warnings).toHaveLength(2);
    await expect(site.upgrade('lanternfish', '2.1.1', '2.1.0')).rejects.toThrow('not come after');
    await expect(site.upgrade('lanternfish', '2.x', '2.1.0')).rejects.toThrow('whole stream');
  });

  test('gives notes their known issues alone, at another heading level', async () => {
    const notes = await site.notes('lanternfish', '2.1.1', { knownIssues: true, headingLevel: 2 });
    expect(notes.documented.toSorted()).toEqual(['lf-4', 'lf-5']);
    expect(notes.write('adoc')).toMatch(/^== Lanternfish 2.1.1\n[^]*\n=== Known issues\n/);
  });
});

const SHORT = 'Fixed a crash when the spool folder is missing at startup.';

test.for([
  ['the same sentence', SHORT, SHORT, 'fixed'],
  ['a reworded note', LEAK, REWORDED, 'fixed'],
  ['a few words', 'Fixed a crash.', 'Fixed a crash.', 'unknown'],
  ['another word in a sentence', SHORT, SHORT.replace('spool', 'cache'), 'unknown'],
  ['another platform', `On Linux: ${LEAK}`, `On Windows: ${REWORDED}`, 'unknown'],
  ['another word in a form', LEAK, LEAK.replaceAll('file', 'socket'), 'unknown'],
  ['the same words years later', LEAK, LEAK, 'unknown', '2029-01-01'],
  ['words that a stream uses twice', SHORT, SHORT, 'unknown', undefined, SHORT],
])('twins: %s', async ([, older, newer, answer, day = '2026-04-01', third = 'Tabs stay.']) => {
  const site = await open([
    release(`2.1.2 - ${day}`, { Fixed: { 3: third } }),
    release(`2.1.1 - ${day}`, { Fixed: { 2: newer } }),
    release('2.0.2 - 2026-04-02', { Fixed: { 1: older } }),
  ]);
  expect((await site.affected('LF-2', '2.0.2')).answer).toBe(answer);
});

test('notes for a release that has not shipped take its targets, open bugs and articles', async () => {
  const meant = (name) => ({ fixVersions: [{ name, released: false }] });
  const site = await imported({
    'a.json': [
      jiraIssue('LF-1', fixedIn('2.1.0')),
      jiraIssue('LF-2', { ...fixedIn('2.1.1'), ...meant('2.1.1') }),
      jiraIssue('LF-3', { ...fixedIn('2.2.0'), ...meant('2.2.0') }),
      jiraIssue('LF-4', { ...meant('2.1.1'), versions: [{ name: '2.1.0' }] }),
    ],
  });
  site.write({
    'content/articles/dust.md':
      '---\nid: dust\ntitle: Dust gets in\nproduct: Lanternfish\nstate: open\nfoundIn: 2.1.0\nworkaround: Shut the lid.\n---\nIt does.',
  });
  const opened = await openSite(site.root);
  const notes = await opened.notes('lanternfish', '2.1.1', { titles: true });
  const { entries } = JSON.parse(notes.write('json'));
  expect(entries.map(({ id, type }) => `${id} ${type}`).toSorted()).toEqual([
    'dust Known issues',
    'lf-2 Bug fixes',
    'lf-4 Known issues',
  ]);
  expect(notes.write('md')).toMatch(/Dust gets in.*\s+Workaround: Shut the lid\./);
  const range = await opened.notes('lanternfish', '2.1.1', { from: '2.0.0', titles: true });
  expect(range.documented).toEqual(expect.arrayContaining(['lf-1', 'lf-2']));
});
