import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { describe, expect, test } from 'vitest';
import { BugzillaServer } from '../testing/trackers/bugzilla.ts';
import { GithubServer } from '../testing/trackers/github.ts';
import { JiraServer } from '../testing/trackers/jira.ts';
import { html, TOKEN } from '../testing/trackers/server.ts';
import { comments, serving, SyncedSite, WITH_TOKEN } from '../testing/trackers/synced-site.ts';

describe.concurrent('every tracker', () => {
  test.for([
    ['Bugzilla', () => new BugzillaServer(3)],
    ['Jira', () => new JiraServer(3)],
    ['GitHub', () => new GithubServer(3)],
  ])('%s: a copy goes with its hidden original, and stays out', async ([, make], context) => {
    const server = await serving(make(), context);
    const text = 'The Hushco payroll export drops every second row once their night job has run';
    server.add(1, { comments: [{ text }] });
    server.add(2, { comments: [{ text: `As said elsewhere: ${text}` }] });
    const site = await new SyncedSite(server.settings).fill();
    server.change(1, { isHidden: true });
    expect((await site.fill()).leaks('hushco')).toEqual([]);
    server.change(2, { title: 'Retitled' });
    expect((await site.checkOutAfresh().fill()).leaks('hushco')).toEqual([]);
    expect(site.bug(server.idOf(2)).comments[0].text).toMatch(/^As said elsewhere/);
  });

  test.for([
    ['Bugzilla', () => new BugzillaServer(45), [5, 6, 7, 8, 9]],
    ['Jira Server', () => new JiraServer(45)],
    ['Jira Cloud', () => new JiraServer(45, { isCloud: true })],
    ['GitHub', () => new GithubServer(45)],
  ])(
    '%s: all pages and comments, then only what changed or went',
    async ([, make, rechecked = []], context) => {
      const server = await serving(make(), context);
      server.add(1, { comments: comments(120) }).add(7, { comments: comments(2) });
      const site = new SyncedSite(server.settings);
      expect(await site.sync('--strict')).toContain('has 45 bugs: 45 added, 0 changed, 0 removed.');
      expect(site.ids()).toHaveLength(45);
      expect(site.bug(server.idOf(1)).comments.map(({ text }) => text)).toEqual(
        comments(120).map(({ text }) => text),
      );
      expect(site.bug(server.idOf(45))).toMatchObject({
        report: 'Report 45',
        sourceUrl: expect.stringContaining(server.url),
      });
      expect(site.read('content/sources/synced/.gitignore')).toBe('*\n');

      server.delivered = [];
      server.change(1, { title: 'Retitled', comments: comments(1) });
      server.change(2, { isHidden: true, title: 'Embargoed flaw' });
      server.change(3, { isOpen: false });
      server.bugs.delete(4);
      server.add(46, { comments: comments(1) });
      expect(await site.sync('--strict')).toContain('has 43 bugs: 1 added, 1 changed, 3 removed.');
      expect(server.delivered).toEqual([1, ...rechecked, 46]);
      expect(site.bug(server.idOf(1))).toMatchObject({
        title: 'Retitled',
        comments: [{ text: 'Remark 1' }],
      });
      expect([2, 3, 4].filter((number) => site.ids().includes(server.idOf(number)))).toEqual([]);
      expect(site.ids()).toHaveLength(43);
      const restricted = Object.keys(
        JSON.parse(site.read('content/bugs/restrictions.json')).restricted,
      );
      expect(restricted).toContain(server.idOf(2));
      expect(restricted).not.toContain(server.idOf(3));

      server.change(2, { isHidden: false, title: 'Disclosed' });
      server.change(3, { isOpen: true });
      await site.fill();
      expect(site.bug(server.idOf(2)).title).toBe('Disclosed');
      expect(site.ids()).toContain(server.idOf(3));
    },
  );

  test.for([
    ['Bugzilla', BugzillaServer],
    ['Jira', JiraServer],
    ['GitHub', GithubServer],
  ])(
    '%s: what only the token can read is published only on purpose',
    async ([, Server], context) => {
      const server = await serving(new Server(2), context);
      server.isPrivate = true;
      const site = new SyncedSite({ ...server.settings, ...WITH_TOKEN });
      expect(await site.failToSync()).toMatch(/is private, so nothing.*\n.*publishPrivate: true/);
      expect(site.holds('Fault')).toBe(false);

      await site.track({ ...server.settings, ...WITH_TOKEN, publishPrivate: true }).fill();
      expect(site.ids()).toHaveLength(2);
      expect(site.holds(TOKEN)).toBe(false);

      expect(await site.track({ ...server.settings, ...WITH_TOKEN }).sync()).toMatch(
        /warning: .*is private/,
      );
      expect(site.holds('Fault')).toBe(false);
    },
  );
});

describe.concurrent('a run', () => {
  test('brings back unchanged bugs when their project opens again, unless they have a level', async (context) => {
    const server = await serving(new JiraServer(2), context);
    const site = await new SyncedSite({ ...server.settings, ...WITH_TOKEN }).fill();
    const page = site.mdx('lantern-1');
    server.isPrivate = true;
    expect((await site.fill()).ids()).toEqual([]);
    server.change(2, { level: 'Staff' });
    server.isPrivate = false;
    await site.sync();
    expect(site.ids()).toEqual(['lantern-1']);
    expect(site.mdx('lantern-1')).toBe(page);
    expect(site.read('content/bugs/restrictions.json')).toContain('lantern-2');
  });

  test('catches a second change within the second of the first', async (context) => {
    const server = await serving(new BugzillaServer(2), context);
    server.add(1, { updated: server.now - 240_000 });
    const site = new SyncedSite(server.settings);
    await site.fill();
    server.bugs.get(1).title = 'Changed at once';
    server.now += 86_400_000;
    await site.sync();
    expect(site.bug('bz-1').title).toBe('Changed at once');
    expect(server.delivered).toEqual([1, 2, 1, 2]);
  });

  test('goes on where a failed or a killed one stopped', async (context) => {
    const server = await serving(new BugzillaServer(250, { cap: 1000 }), context);
    const site = new SyncedSite({ ...server.settings, retries: 0 });
    server.fail(/bug\/101\/comment/, html(503));
    expect(await site.failToSync()).toContain('stopped early: 100 added');
    server.fail(/comment.*ids=250/, () => void site.process.kill('SIGKILL'));
    expect(await site.run('sync')).toMatchObject({ status: 'SIGKILL' });

    server.delivered = [];
    server.change(5, { title: 'Changed meanwhile' });
    await site.sync();
    // The others up to 100 that come again are the run's share of rechecks.
    expect(server.delivered.filter((number) => number <= 100).length).toBeLessThanOrEqual(26);
    expect(site.ids()).toHaveLength(250);
    expect(site.bug('bz-5').title).toBe('Changed meanwhile');
  });

  test('starts afresh for a changed query, unless that finds nothing', async (context) => {
    const server = await serving(new BugzillaServer(3), context);
    server.add(4, { isOpen: false });
    const site = new SyncedSite(server.settings);
    await site.fill();
    site.track({ ...server.settings, query: 'product=Lanternfsih' });
    expect(await site.failToSync()).toContain('would remove 3 bugs; they were kept');
    const checkout = new SyncedSite().write(site.contents('content')).checkOutAfresh();
    await expect(checkout.fill()).rejects.toThrow('would remove 3 bugs; they were kept');

    server.delivered = [];
    await site.track({ ...server.settings, query: 'id=3,4' }).sync('--strict');
    expect(server.delivered).toEqual([3, 4]);
    expect(site.ids()).toEqual(['bz-3', 'bz-4']);
  });

  test('does not believe that every bug has vanished, until told to', async (context) => {
    const server = await serving(new JiraServer(3), context);
    const site = new SyncedSite(server.settings);
    await site.fill();
    const before = site.stored();
    server.isPrivate = true;
    expect(await site.failToSync()).toContain('allowEmpty: true');
    expect(site.stored()).toEqual(before);
    await site.track({ ...server.settings, allowEmpty: true }).fill();
    expect(site.ids()).toEqual([]);
  });

  test('keeps a bug while any query finds it, whichever comes first', async (context) => {
    const server = await serving(new BugzillaServer(3), context);
    server.add(4, { isOpen: false }).add(5, { isOpen: false, product: 'Other' });
    const site = new SyncedSite(
      { ...server.settings, query: 'bug_status=NEW' },
      { ...server.settings, query: 'product=Lanternfish' },
    );
    await site.fill();
    server.change(1, { isOpen: false });
    server.change(2, { isOpen: false, product: 'Other' });
    server.change(4, { isOpen: true, product: 'Other' });
    await site.sync();
    expect(site.ids()).toEqual(['bz-1', 'bz-3', 'bz-4']);
  });

  test('drops hidden bugs from committed pages after the sources were lost', async (context) => {
    const server = await serving(new JiraServer(3), context);
    const site = new SyncedSite(server.settings);
    await site.fill();
    fs.rmSync(site.path('content/sources'), { recursive: true });
    server.change(1, { isHidden: true });
    server.change(2, { isOpen: false });
    await site.sync();
    expect(site.ids()).toEqual(['lantern-3']);
  });

  test.for([
    ['Bugzilla', BugzillaServer, 'id=4'],
    ['Jira', JiraServer, 'key = LANTERN-4'],
    ['GitHub', GithubServer, 'deep/lantern#4'],
  ])(
    '%s: a fresh checkout drops what left the query, and no other page',
    async ([, Server, query], context) => {
      const server = await serving(new Server(3), context);
      server.add(4, { isOpen: false });
      const site = await new SyncedSite({ ...server.settings, query }).fill();
      // The page of bug 4 is now like one from an export.
      fs.rmSync(site.path('content/bugs/synced.json'));
      await site.checkOutAfresh().track(server.settings).fill();
      server.change(1, { isOpen: false });
      expect((await site.checkOutAfresh().fill()).ids()).toEqual([2, 3, 4].map(server.idOf));
      expect(site.messages).toContain('kept 1 earlier page');

      for (const number of [2, 3]) server.change(number, { isOpen: false });
      expect((await site.checkOutAfresh().fill()).ids()).toEqual([server.idOf(4)]);
    },
  );

  test('on a fresh checkout, keeps a bug while any query finds it, and follows a changed query', async (context) => {
    const server = await serving(new BugzillaServer(5), context);
    const byQuery = (...queries) => queries.map((query) => ({ ...server.settings, query }));
    const site = await new SyncedSite(...byQuery('bug_status=NEW', 'product=Lanternfish')).fill();
    server.change(1, { isOpen: false });
    server.change(2, { product: 'Other' });
    server.change(3, { isOpen: false, product: 'Other' });
    expect((await site.checkOutAfresh().fill()).ids()).toEqual([1, 2, 4, 5].map(server.idOf));
    server.change(1, { product: 'Other' });
    expect((await site.checkOutAfresh().fill()).ids()).toEqual([2, 4, 5].map(server.idOf));
    await site
      .checkOutAfresh()
      .track(...byQuery('id=4'))
      .fill();
    expect(site.ids()).toEqual(['bz-4']);
  });

  test('fetches every bug again with --full', async (context) => {
    const server = await serving(new JiraServer(3), context);
    const site = await new SyncedSite(server.settings).fill();
    server.bugs.get(3).title = 'Changed in silence';
    expect(await site.sync('--full')).toContain('0 added, 1 changed');
    expect(server.delivered).toEqual([1, 2, 3, 1, 2, 3]);
  });

  test('goes on from the state that 0.3.0 stored', async (context) => {
    const server = await serving(new BugzillaServer(3), context);
    const site = await new SyncedSite(server.settings).fill();
    const state = Object.keys(site.stored()).find((name) => name.endsWith('.state.json'));
    fs.rmSync(site.path('content/bugs/synced.json'));
    site.write({
      [state]: {
        formatVersion: 1,
        subject: server.settings,
        isOneOff: false,
        hasFinished: true,
        cursor: '2026-03-01T12:00:00.000Z',
        stamps: { 1: '6d34cab07bd52f70', 2: '6d34cab07bd52f70', 3: '6d34cab07bd52f70' },
      },
    });
    server.delivered = [];
    server.change(3, { isOpen: false });
    expect((await site.fill()).ids()).toEqual(['bz-1', 'bz-2']);
    // Only the run's one recheck.
    expect(server.delivered).toEqual([1]);
    server.change(2, { isOpen: false });
    expect((await site.checkOutAfresh().fill()).ids()).toEqual(['bz-1']);
  });

  test('drops a hidden bug whose committed page has a damaged body', async (context) => {
    const server = await serving(new BugzillaServer(2), context);
    const site = await new SyncedSite(server.settings).fill();
    fs.rmSync(site.path('content/sources'), { recursive: true });
    fs.appendFileSync(site.path('content/bugs/bz-1.mdx'), '\n<Unclosed>\n');
    server.change(1, { isHidden: true });
    expect((await site.fill()).ids()).toEqual(['bz-2']);
  });

  test('drops a committed page whose bug is hidden after it was listed', async (context) => {
    const server = await serving(new BugzillaServer(3), context);
    const site = await new SyncedSite(server.settings).fill();
    fs.rmSync(site.path('content/sources'), { recursive: true });
    server.fail(/comment/, () => (server.bugs.get(2).isHidden = true));
    expect((await site.fill()).ids()).toEqual(['bz-1', 'bz-3']);
  });

  test('goes on to the next tracker after one fails, and applies its settings', async (context) => {
    const server = await serving(new JiraServer(), context);
    server.names = { customfield_20001: 'Docs Text' };
    server.add(1, { note: 'Restart {product}.' });
    const site = new SyncedSite(
      { ...server.settings, query: 'nonsense' },
      {
        ...server.settings,
        prefix: 'lab',
        product: 'Angler',
        fields: { 'Docs Text': 'Release Note Text' },
        attributes: { product: 'the lamp' },
      },
    );
    const { status, stdout, stderr } = await site.run('sync', '--json');
    expect(status).toBe(1);
    expect(stderr).toContain(
      '(nonsense): the tracker answered with status 400: Error in the JQL Query.',
    );
    expect(JSON.parse(stdout).synced).toMatchObject({
      added: 1,
      trackers: [{ isComplete: false }, { isComplete: true, bugs: 1 }],
    });
    await site.import({});
    expect(site.bug('lab-lantern-1')).toMatchObject({
      product: 'Angler',
      releaseNote: 'Restart the lamp.',
    });
  });

  test('sends no token to an http:// address unless that is allowed', async (context) => {
    let connections = 0;
    const proxy = net.createServer((socket) => {
      connections++;
      socket.once('data', () =>
        socket.end('HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n'),
      );
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    context.onTestFinished(() => void proxy.close());
    const url = 'http://jira.example.test';
    const tracker = { type: 'jira', url, query: 'project = LANTERN', retries: 0, ...WITH_TOKEN };
    const site = new SyncedSite(tracker);
    site.env.HTTP_PROXY = `127.0.0.1:${proxy.address().port}`;
    expect(await site.failToSync()).toContain('its token would travel unencrypted');
    expect(connections).toBe(0);
    await site.track({ ...tracker, allowHttp: true }).failToSync();
    expect(connections).toBeGreaterThan(0);
  });

  test('needs no settings for an address, and keeps what it fetched', async (context) => {
    const bugzilla = await serving(new BugzillaServer(3), context);
    const jira = await serving(new JiraServer(3), context);
    const site = new SyncedSite();
    fs.rmSync(site.path('content'), { recursive: true });
    await site.sync(`${bugzilla.url}/show_bug.cgi?id=2#c1`);
    await site.sync(`${jira.url}/browse/LANTERN-3`);
    expect(site.ids()).toEqual(['bz-2', 'lantern-3']);
    expect(site.bug('bz-2').sourceUrl).toBe(`${bugzilla.url}/show_bug.cgi?id=2`);

    jira.change(3, { isHidden: true });
    await site.sync(`${jira.url}/browse/LANTERN-3`);
    expect(site.ids()).toEqual(['bz-2']);
  });
});
