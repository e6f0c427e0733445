import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LEFT_OUT } from '../../bug/placeholder.ts';
import { bugzillaBug, bugzillaXml, githubIssue, jiraIssue } from '../../testing/exports.ts';
import { imported } from '../../testing/site.ts';

const SECRET = 'The Hushco payroll export drops every second row once their night job has run';
const OTHER = 'Hushco will cancel the contract unless this is mended by Friday';
const TRACE = [
  'java.lang.IllegalStateException: the pool has been shut down and takes no more tasks',
  '  at org.lantern.Pool.submit(Pool.java:88)',
  '  at org.lantern.Broker.send(Broker.java:12)',
  '  at org.lantern.Broker.run(Broker.java:40)',
  '  at java.lang.Thread.run(Thread.java:745)',
].join('\n');

const day = (n) => `2026-02-${String(n).padStart(2, '0')}T10:00:00.000+0000`;
const stub = (id) => `<bug error="NotPermitted"><bug_id>${id}</bug_id></bug>`;
const banner = (id) => `+++ This bug was initially created as a clone of Bug #${id} +++\n\n`;
const copied = (who, text) =>
  `\n\n--- Additional comment from ${who} on 2026-03-01 09:00:00 EST ---\n\n${text}`;
const xml = (...bugs) => ({ 'bugs.xml': bugzillaXml(bugs) });

/** Issues are created in the order of their numbers. */
const issue = (n, fields) => jiraIssue(`LF-${n}`, { created: day(n), security: null, ...fields });
const restricted = (n, fields) => issue(n, { security: { name: 'Staff' }, ...fields });
const clones = (n) => ({
  issuelinks: [{ type: { outward: 'clones' }, outwardIssue: { key: `LF-${n}` } }],
});
const staffOnly = (body) => ({ body, visibility: { type: 'role' } });

describe('a Bugzilla clone', () => {
  const parent = { short_desc: 'Hushco payroll', comments: [`Description of problem:\n${SECRET}`] };
  const clone = bugzillaBug(2, {
    short_desc: '[2.0] Hushco payroll',
    cf_release_notes: SECRET,
    comments: [`Needed in 2.0 too.\n\n${banner(1)}Description of problem:\n${SECRET}`, 'Merged.'],
  });

  test.each([
    ['is in the input', bugzillaBug(1, { ...parent, group: 'staff' })],
    ['is only a stub', stub(1)],
  ])('keeps just its own text when its restricted parent %s', async (_, record) => {
    const site = await imported(xml(record, clone));
    const { report, comments, title } = site.bug('bz-2');
    expect(site.leaks('hushco')).toEqual([]);
    expect(report).toBe(
      `Needed in 2.0 too.\n${banner(1).trim()}\nDescription of problem\n${LEFT_OUT}`,
    );
    expect([title, comments[0].text]).toEqual([LEFT_OUT, 'Merged.']);
    expect(site.messages).toContain('Withheld 3 passages copied from a withheld bug or comment');
  });

  test('loses the copy when its parent turns private, and has it back when that is lifted', async () => {
    const site = await imported(xml(bugzillaBug(1, parent), clone));
    const before = site.mdx('bz-2');
    expect((await site.import({ 'b.xml': bugzillaXml(stub(1)) })).leaks('hushco')).toEqual([]);
    expect((await site.import({ 'c.xml': bugzillaXml(clone) })).leaks('hushco')).toEqual([]);
    const reopened = bugzillaBug(1, { ...parent, delta_ts: '2099-01-01 00:00:00 +0000' });
    expect((await site.import(xml(reopened, clone))).mdx('bz-2')).toBe(before);
  });

  test.each([
    ['marked private', [{ text: OTHER, isPrivate: true }, 'Seen here too.']],
    ['left out of the export', [{ text: 'Seen here too.', number: 2 }]],
  ])('loses a comment that is %s, with its author', async (_, comments) => {
    const text = `${banner(1)}It fails.${copied('Hushed Person', OTHER)}${copied('Quality team', 'Seen here too.')}`;
    const site = await imported(
      xml(
        bugzillaBug(1, { comments: ['It fails.', ...comments] }),
        bugzillaBug(2, { comments: [text] }),
        bugzillaBug(3, { comments: [banner(2) + text] }),
      ),
    );
    expect(site.leaks('hush')).toEqual([]);
    for (const id of ['bz-2', 'bz-3'])
      expect(site.bug(id).report).toMatch(
        /It fails\.\n\[masked.*\n.*Quality team.*\nSeen here too/,
      );
  });

  test('that is restricted takes nothing from its public parent or from other clones', async () => {
    const text = `${banner(1)}${SECRET}`;
    const site = await imported(
      xml(
        bugzillaBug(1, { comments: [SECRET] }),
        bugzillaBug(2, { group: 'staff', comments: [text] }),
        bugzillaBug(3, { comments: [banner(2) + text] }),
      ),
    );
    expect(site.ids().map((id) => site.bug(id).report.endsWith(SECRET))).toEqual([true, true]);
  });
});

test('a Jira clone loses the fields that it shares with its restricted parent', async () => {
  const fields = {
    environment: 'Hushco staging',
    attachment: [{ id: '1', filename: 'hushco.log' }],
  };
  const site = await imported({
    'a.json': [
      restricted(1, { ...fields, summary: 'Hushco', description: SECRET, labels: ['hushco'] }),
      issue(2, {
        ...fields,
        ...clones(1),
        summary: 'CLONE - Hushco',
        description: `${SECRET}\n\nOnly the backport is tracked here.`,
        labels: ['hushco', 'backport'],
      }),
      issue(3, { ...clones(1), summary: 'Another fault', description: 'Another text.' }),
    ],
  });
  expect(site.leaks('hushco')).toEqual([]);
  expect(site.bug('lf-2')).toMatchObject({
    labels: ['backport'],
    report: expect.stringContaining('Only the backport is tracked here.'),
  });
  expect(site.bug('lf-3')).toMatchObject({ title: 'Another fault', report: 'Another text.' });
});

describe('a quotation', () => {
  test.each([
    `{quote}${SECRET}{quote}\nAgreed.`,
    'bq. Hushco payroll\n\nAgreed.',
    `{code}${SECRET.toUpperCase()}{code}\nAgreed.`,
    `They said "${SECRET}". Agreed.`,
    `||What||\n|${SECRET}|\n\nAgreed.`,
    `[${SECRET}|https://example.com/hushco] Agreed.`,
    `{quote}${SECRET.replace('every', 'each')}{quote}\nAgreed.`,
  ])('of a restricted Jira comment goes from %j', async (body) => {
    const site = await imported({ 'a.json': issue(1, { comments: [staffOnly(SECRET), body] }) });
    expect([...site.leaks('hushco'), ...site.leaks('night job')]).toEqual([]);
    expect(site.bug().comments[0].text).toMatch(/\[masked copy of private text\]\s+Agreed\.$/);
  });

  test('of a minimised GitHub comment goes, and one of a public comment stays', async () => {
    const comments = [
      { id: 1, body: 'It works on **my** machine.' },
      { id: 2, body: `> It works on my machine.\n\n${SECRET}`, isMinimized: true },
      { id: 3, body: `> > It works on my machine.\n>\n> ${SECRET}\n\nAgreed.` },
    ];
    const site = await imported({ 'a.json': githubIssue(1, { comments }) });
    expect(site.bug().comments.map(({ text }) => text)).toEqual([
      'It works on my machine.',
      `It works on my machine.\n${LEFT_OUT}\nAgreed.`,
    ]);
  });

  test('of a comment that Bugzilla omits goes, in that bug and in another', async () => {
    const comments = [
      'It fails.',
      { number: 2, text: `(In reply to Hushed Person from comment #1)\n> ${SECRET}\n\nAgreed.` },
      { number: 3, text: `> ${OTHER}\n\nNoted.` },
      { number: 4, text: '(In reply to Quality team from comment #2)\n> Agreed.\n\nGood.' },
    ];
    const elsewhere = `(In reply to Hushed Person from bug 1 comment #1)\n> ${SECRET}\n\nSame here.`;
    const site = await imported(
      xml(bugzillaBug(1, { comments }), bugzillaBug(2, { comments: ['It fails.', elsewhere] })),
    );
    expect(site.leaks('hush')).toEqual([]);
    expect(site.bug('bz-1').comments.map(({ text }) => text)).toEqual([
      `${LEFT_OUT}\nAgreed.`,
      `${LEFT_OUT}\nNoted.`,
      '(In reply to Quality team from comment #2)\nAgreed.\nGood.',
    ]);
  });

  test('goes when its comment vanishes from the thread, and stays out in later imports', async () => {
    const reply = { id: '2', body: `{quote}${SECRET}{quote}\nAgreed.` };
    const site = await imported({ 'a.json': issue(1, { comments: [SECRET, reply] }) });
    for (const updated of ['2026-04-01T00:00:00Z', '2026-05-01T00:00:00Z']) {
      await site.import({ 'a.json': issue(1, { updated, comments: [reply] }) });
      expect(site.bug().comments).toMatchObject([{ text: `${LEFT_OUT}\nAgreed.` }]);
    }
  });
});

describe('in an unrelated bug', () => {
  test('a copy goes however it is wrapped, styled or masked', async () => {
    const words = `${SECRET} as qe@example.com told us and ${OTHER}`.split(' ');
    const styles = fc.constantFrom('$& ', '$&\n', '*$&* ', '{{$&}} ', '{color:red}$&{color} ');
    const shapes = await fc.sample(fc.array(styles, { minLength: 40, maxLength: 40 }), {
      numRuns: 12,
    });
    const restyle = (shape) =>
      words.map((word, index) => word.replace(/.+/, shape[index])).join('');
    for (const shape of shapes) {
      const site = await imported({
        'a.json': [
          restricted(1, { description: words.join(' ') }),
          issue(2, { description: `Before.\n\n${restyle(shape)}\n\nAfter.` }),
        ],
      });
      expect(site.bug('lf-2').report).toBe(`Before.\n${LEFT_OUT}\nAfter.`);
    }
  });

  test('a routine remark stays, and one that tells more goes', async () => {
    const routine = [
      'The issue still reproduces with versions 2.1 and 2.2.',
      'Closing this ticket, as we are no longer able to reproduce it.',
    ];
    const comments = [...routine, 'The issue still reproduces at Hushco with version 2.2.'];
    const site = await imported({
      'a.json': [restricted(1, { comments }), issue(2, { comments })],
    });
    expect(site.bug('lf-2').comments.map(({ text }) => text)).toEqual([...routine, LEFT_OUT]);
  });

  test('templates, stack traces and text that was public first stay', async () => {
    const form = 'Please attach the logs of the broker and name the release that you run.';
    const report = (text) => `${form}\n\nSteps to Reproduce:\n${text}\n\n{code}${TRACE}{code}`;
    const issues = [
      issue(1, { description: OTHER }),
      issue(3, { description: report('Start it.') }),
      issue(4, { description: `${form}\n\nIt is slow.` }),
      issue(5, { description: `${form}\n\n${OTHER}` }),
    ];
    const secret = restricted(2, { description: report(SECRET), comments: [OTHER] });
    const [site, plain] = await Promise.all(
      [[secret, ...issues], issues].map((all) => imported({ 'a.json': all })),
    );
    expect(site.ids().map((id) => site.mdx(id))).toEqual(plain.ids().map((id) => plain.mdx(id)));
  });
});

test('imports one at a time give the pages of a single import, and keep them', async () => {
  const others = [
    issue(2, { ...clones(1), description: `${SECRET}\n\nOur own words.` }),
    issue(3, { comments: [`Compare: ${SECRET}. Ours differs.`] }),
  ];
  const secret = restricted(1, { description: SECRET, updated: '2026-04-01T00:00:00Z' });
  const cold = await imported({ 'a.json': [secret, ...others] });
  const site = await imported({ 'a.json': [issue(1, { description: SECRET }), ...others] });
  for (const records of [[secret], others, [secret, ...others], others.slice(1)]) {
    await site.import({ 'b.json': records });
    expect(site.contents('content/bugs')).toEqual(cold.contents('content/bugs'));
    expect(site.leaks('hushco')).toEqual([]);
  }
  expect(cold.bug('lf-3').comments[0].text).toBe(`Compare: ${LEFT_OUT} Ours differs.`);
});
