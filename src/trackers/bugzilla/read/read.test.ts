import { describe, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, FIXED } from '../../../testing/exports.ts';
import { imported, importedAsPublic } from '../../../testing/site.ts';

describe('XML', () => {
  test('gives the facts, without placeholders', async () => {
    const fields = {
      ...FIXED,
      priority: 'unspecified',
      target_release: '2.2.0',
      cf_fixed_in: 'lf-2.1-3.fc40 lf-2.1-3.fc41',
      cf_release_notes: 'undefined',
      blocked: 7,
    };
    const bug = (await imported({ 'a.xml': bugzillaXml(bugzillaBug(1, fields)) })).bug();
    expect(bug).toMatchObject({
      id: 'bz-1',
      state: 'fixed',
      created: '2026-03-01T14:00:00Z',
      targets: ['2.2.0'],
      fixedInBuilds: ['lf-2.1-3.fc40', 'lf-2.1-3.fc41'],
      links: [{ type: 'blocks', id: 'bz-7' }],
      sourceUrl: 'https://bugzilla.example.com/show_bug.cgi?id=1',
    });
    expect([bug.priority, bug.releaseNote, bug.fixedIn]).toEqual([undefined, undefined, undefined]);
  });

  test('does not take the first comment for a hidden description', async () => {
    const bug = (
      await imported({
        'a.xml': bugzillaXml(bugzillaBug(1, { comments: [{ number: 2, text: 'Later' }] })),
      })
    ).bug();
    expect(bug).toMatchObject({ report: '', comments: [{ number: 2, text: 'Later' }] });
  });

  test('of chosen fields erases no others, and lifts no restriction', async () => {
    const xml = '<attachment><attachid>1</attachid><filename>broker.log</filename></attachment>';
    const site = await imported({
      'a.xml': bugzillaXml([
        bugzillaBug(1, { ...FIXED, blocked: 7, xml }),
        bugzillaBug(2, { group: 'staff' }),
      ]),
    });
    const chosen = (id) =>
      `<bug><bug_id>${id}</bug_id><short_desc>Renamed</short_desc><delta_ts>2026-04-01 09:00:00 +0000</delta_ts></bug>`;
    await site.import({ 'b.xml': bugzillaXml([chosen(1), chosen(2)]) }, { public: true });
    expect(site.ids()).toEqual(['bz-1']);
    expect(site.bug()).toMatchObject({ title: 'Renamed', state: 'fixed', links: [{ id: 'bz-7' }] });
    expect(site.mdx('bz-1')).toContain('broker.log');
  });

  test('expands no entity', async () => {
    const xml = bugzillaXml(bugzillaBug(1, { comments: ['A @ B'] }))
      .replace('@ B', '&file; B')
      .replace('\n', '\n<!DOCTYPE bugzilla [<!ENTITY file SYSTEM "a.xml"><!ENTITY x "y">]>');
    expect((await imported({ 'a.xml': xml })).bug().report).toBe('A &file; B');
  });
});

describe('REST', () => {
  const bug = (id, fields) => ({
    id,
    summary: `Bug ${id}`,
    product: 'Lanternfish',
    component: ['Broker'],
    version: '2.1 Branch',
    status: 'VERIFIED',
    resolution: '',
    groups: [],
    ...fields,
  });
  const comments = (id, text) => ({
    bugs: {
      [id]: {
        comments: [
          { count: 0, text },
          { count: 1, text: 'Reply', creator: 'someone@example.com' },
        ],
      },
    },
  });

  test.for([
    ['a reply', { bugs: [bug(1), bug(2)] }],
    ['an array', [bug(1), bug(2)]],
    ['JSON Lines', `${JSON.stringify(bug(1))}\r\n\r\n${JSON.stringify(bug(2))}`],
    ['pages one after another', JSON.stringify([bug(1)], null, 2) + JSON.stringify([bug(2)])],
  ])('as %s', async ([, content]) => {
    const site = await imported({ export: content });
    expect(site.ids()).toEqual(['bz-1', 'bz-2']);
    expect(site.bug()).toMatchObject({ state: 'open', components: ['Broker'], foundIn: ['2.1'] });
  });

  test('joins comments with their bug, and withholds those without one', async () => {
    const site = await imported({
      'a.json': comments(1, 'Joined'),
      'b.json': bug(1),
      'c.json': comments(2, 'orphan'),
    });
    expect(site.bug()).toMatchObject({
      report: 'Joined',
      comments: [{ author: 'Participant 1', text: 'Reply' }],
    });
    expect(site.leaks('orphan\n')).toEqual([]);
    expect(site.ids()).toEqual(['bz-1']);
    expect(site.messages).toContain("Withheld 2 comments without their bug's record");
  });
});

test.for([
  'Bug ID,Summary,Status,Resolution,Changed',
  'bug_id,short_desc,bug_status,resolution,changeddate',
])('CSV headed %s', async (header) => {
  const settings = { sources: [{ path: 'a.csv', url: 'https://bugzilla.redhat.com' }] };
  const site = await importedAsPublic(
    { 'a.csv': `${header}\n5,"Slow, then stuck",CLOSED,WONTFIX,2026-07-01 12:00:00\n` },
    settings,
  );
  expect(site.bug()).toMatchObject({
    id: 'bz-5',
    title: 'Slow, then stuck',
    state: 'closed',
    updated: '2026-07-01T16:00:00Z',
  });
});

describe('page text', () => {
  const table = (rows) => `Bug 77 (CVE-2026-1)
| Summary: | Pipe | in a title: | ||
|---|---|---|---|
| Product: | [Other] Lanternfish | Reporter: | Quality team <qe> |
| Component: | Broker | Assignee: | Broker team <bt> |
| Status: | CLOSED DUPLICATE | QA Contact: | |
| Version: | 2.1 | CC: | watcher-one |
| Doc Text: |
Cause: a race.
Fix: a lock.
|
Story Points: | --- |
${rows}`;

  test('as a ragged table, with the description last', async () => {
    const site = await imported({
      page: `${table('| Embargoed: | |||')}\nI agree. *** This bug has been marked as a duplicate of bug 70 *** |\nDescription of problem: It hangs. Actual results: Nothing`,
    });
    expect(site.bug()).toMatchObject({
      id: 'bz-77',
      title: 'Pipe | in a title:',
      product: 'Lanternfish',
      aliases: ['CVE-2026-1'],
      reporter: 'Quality team',
      state: 'duplicate',
      releaseNote: 'Cause: a race.\\\nFix: a lock.',
      links: [{ type: 'duplicate-of', id: 'bz-70' }],
      report: 'Description of problem\nIt hangs.\nActual results\nNothing',
      comments: [{ text: 'I agree.' }, { isNotice: true }],
    });
    expect(site.leaks('watcher-one')).toEqual([]);
  });

  test('under embargo', async () => {
    expect((await imported({ page: table('| Embargoed: | Yes ||') })).ids()).toEqual([]);
  });

  test('with a private comment in an unknown zone, and a restricted bug after it', async () => {
    const fields = 'Status: NEW\nProduct: Lanternfish\nComponent: Broker\n';
    const thread =
      'Quality team 2026-03-01 09:00:00 IST Description\nShown\nBroker team 2026-03-02 09:00:00 IST Comment\u00a01 Private\nhush\n';
    const site = await imported({
      page: `Bug 1 - It hangs\n${fields}${thread}Bug 2 - hush\n${fields}Groups: staff\n`,
    });
    expect([site.ids(), site.bug().report, site.leaks('hush')]).toEqual([['bz-1'], 'Shown', []]);
  });

  test('as copied from a browser', async () => {
    const page = `Bug 78 - It hangs\nStatus:\tRESOLVED FIXED\nProduct:\tLanternfish\nComponent:\nBroker (show other bugs)\n\nDescription Quality team 2026-03-01 09:00:00 UTC\nFirst\nline\nComment 3 Broker team 2026-03-02 09:00:00 UTC\nDone.\n`;
    expect((await imported({ page })).bug()).toMatchObject({
      title: 'It hangs',
      state: 'fixed',
      components: ['Broker'],
      report: 'First\nline',
      comments: [{ number: 3, author: 'Broker team', text: 'Done.' }],
    });
  });
});
