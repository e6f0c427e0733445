import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EMAIL, JiraGateway, JiraServer } from '../../../testing/trackers/jira.ts';
import { html, json } from '../../../testing/trackers/server.ts';
import {
  comments,
  serving,
  SyncedSite,
  WITH_TOKEN,
} from '../../../testing/trackers/synced-site.ts';
import { jiraAdapter } from './adapter.ts';
import { gatewayFor } from './gateway.ts';
import { bracketed, projectsNamedIn } from './jql.ts';

describe.concurrent('Jira', () => {
  test.for([
    ['Cloud', { isCloud: true, omitsNames: true }, { email: EMAIL }],
    ['a service desk', { isDesk: true }, {}],
    ['a service desk in Cloud', { isCloud: true, isDesk: true }, { email: EMAIL }],
  ])('%s: a token brings field names, and nothing private', async ([, habits, login], context) => {
    const server = await serving(new JiraServer(0, habits), context);
    server.add(1, {
      note: 'The lamp stays lit.',
      comments: [...comments(21), { text: 'Secret remark', isPrivate: true }],
    });
    server.add(2, { isHidden: true, title: 'Secret project' });
    server.add(3, { level: 'Staff', title: 'Secret level' });
    const site = new SyncedSite({ ...server.settings, ...WITH_TOKEN, ...login });
    await site.sync('--strict');
    expect(site.ids()).toEqual(['lantern-1']);
    expect(site.bug().releaseNote).toBe('The lamp stays lit.');
    expect(site.bug().comments).toHaveLength(21);
    expect(site.leaks('secret')).toEqual([]);
  });

  test.for([
    ['the site', (gateway) => ({ gateway: gateway.url })],
    ['the gateway', (gateway) => ({ url: gateway.siteUrl })],
  ])('takes a scoped token with %s as `url`, and links to the site', async ([, reach], context) => {
    const server = await serving(new JiraServer(2, { isCloud: true, isScoped: true }), context);
    const gateway = await serving(new JiraGateway(server), context);
    server.add(3, { isHidden: true, title: 'Secret project' });
    const site = new SyncedSite({
      ...server.settings,
      ...WITH_TOKEN,
      email: EMAIL,
      ...reach(gateway),
    });
    await site.sync('--strict');
    expect(site.ids()).toEqual(['lantern-1', 'lantern-2']);
    expect(site.bug().sourceUrl).toBe(`${server.url}/browse/LANTERN-1`);
    expect(site.mdx('lantern-1')).toContain(`${server.url}/rest/api/3/attachment/content/7`);
    expect(site.leaks('/ex/jira')).toEqual([]);

    server.change(2, { isHidden: true });
    expect((await site.checkOutAfresh().fill()).ids()).toEqual(['lantern-1']);
  });

  test('says what the gateway misses, and spares it a token that the site takes', async (context) => {
    const server = await serving(new JiraServer(1, { isCloud: true }), context);
    const gateway = await serving(new JiraGateway(server, { lacksScope: true }), context);
    const site = new SyncedSite({
      ...server.settings,
      ...WITH_TOKEN,
      email: EMAIL,
      gateway: gateway.url,
    });
    await site.fill();
    expect(gateway.requests).toEqual([]);
    server.habits.isScoped = true;
    expect(await site.failToSync()).toMatch(/scope does not match\n.*read:jira-work/);
  });

  test('removes nothing for a failed login, a short listing or a proxy that refuses', async (context) => {
    const server = await serving(new JiraServer(25), context);
    const site = new SyncedSite({ ...server.settings, ...WITH_TOKEN, allowEmpty: true });
    await site.fill();
    const before = site.stored();

    server.fail(
      /search/,
      json({ total: 0, issues: [] }, 200, { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' }),
    );
    expect(await site.failToSync()).toContain('the login with the token in TRACKER_TOKEN failed');
    server.fail(/startAt=20/, json({ total: 25, issues: [] }));
    expect(await site.failToSync()).toContain('Jira stopped after 20 of 25 issues');
    server.bugs.get(1).isUnindexed = true;
    server.fail(/issue\/LANTERN-1/, html(404));
    expect(await site.failToSync()).toContain('status 404');
    expect(site.stored()).toEqual(before);
  });

  test('stops at a repeated page token', async (context) => {
    const server = await serving(
      new JiraServer(70, { isCloud: true, repeatsToken: true }),
      context,
    );
    expect(await new SyncedSite(server.settings).failToSync()).toContain(
      'Jira repeated a page token',
    );
  });

  test('follows a move and a release, and waits for a search that lags', async (context) => {
    const server = await serving(new JiraServer(2, { isCloud: true }), context);
    server.add(3, { isOpen: false }).add(4, { comments: comments(21), lostComments: 1 });
    server.versions = [{ name: '2.1.0', released: false }];
    const site = new SyncedSite({ ...server.settings, query: 'id in (10001,10002,10003,10004)' });
    expect(await site.sync()).toContain('more comments than it sent for LANTERN-4');
    expect(site.bug('lantern-3').fixedIn).toBeUndefined();

    server.change(1, { movedTo: 'ANGLER-9' });
    server.change(2, { isUnindexed: true });
    server.versions[0].released = true;
    expect(await site.sync()).toContain('left LANTERN-2 for the next run');
    expect(site.ids()).toEqual(['angler-9', 'lantern-2', 'lantern-3', 'lantern-4']);
    expect(site.bug('angler-9').aliases).toEqual(['LANTERN-1']);
    expect(site.bug('lantern-3').fixedIn).toEqual(['2.1.0']);
  });

  test("drops a project's last committed page after the sources were lost", async (context) => {
    const server = await serving(new JiraServer(1), context);
    const site = await new SyncedSite({ ...server.settings, query: 'project = LANTERN' }).fill();
    fs.rmSync(site.path('content/sources'), { recursive: true });
    server.change(1, { isHidden: true });
    expect((await site.fill()).ids()).toEqual([]);
  });

  test("counts the overlap of an anonymous run on the tracker's clock", async (context) => {
    const server = await serving(new JiraServer(), context);
    server.add(1, { updated: server.now - 240_000 });
    const site = await new SyncedSite(server.settings).fill();
    server.bugs.get(1).title = 'Shown late';
    expect((await site.fill()).bug().title).toBe('Shown late');
  });

  test('lists more issues than Server can page through', async (context) => {
    const server = await serving(new JiraServer(10_500, { cap: 1000 }), context);
    const keys = new Set();
    for await (const page of jiraAdapter(server.settings, () => {}).list())
      for (const { key } of page) keys.add(key);
    expect(keys.size).toBe(10_500);
  });
});

test.each([
  ['a = 1 OR b = 2 order  by rank', '(a = 1 OR b = 2)'],
  ['summary ~ "order by \\" (" ORDER BY key', '(summary ~ "order by \\" (")'],
  ["(text ~ 'x')ORDER BY key", "((text ~ 'x'))"],
  ['labels = work_order by', '(labels = work_order by)'],
])('%s is sent as %s', (jql, sent) => {
  expect(bracketed(jql)).toBe(sent);
});

test.each(['a = 1) OR (b = 2', 'summary ~ "open', 'ORDER BY key'])('%s is refused', (jql) => {
  expect(() => bracketed(jql)).toThrow(/unmatched|no condition/);
});

test.each([
  ['project in (lantern, "ANGLER") AND type = Bug', ['LANTERN', 'ANGLER']],
  ['(key = LANTERN-3) OR issuekey IN (ANGLER-1)', ['LANTERN', 'ANGLER']],
  ['project != STAFF AND project not in (LEGAL)', []],
])('%s names the projects %o', (jql, projects) => {
  expect(projectsNamedIn(jql)).toEqual(projects);
});

test.each([
  ['https://lantern.atlassian.net', 'https://api.atlassian.com'],
  ['https://lantern.atlassian.net.example.com', undefined],
  ['https://jira.example.com', undefined],
])('the token for %s may also go to %s', (url, gateway) => {
  expect(gatewayFor({ url })).toBe(gateway);
});
