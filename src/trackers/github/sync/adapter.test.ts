import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { GithubServer, mergeCommitOf } from '../../../testing/trackers/github.ts';
import { json } from '../../../testing/trackers/server.ts';
import {
  comments,
  serving,
  SyncedSite,
  WITH_TOKEN,
} from '../../../testing/trackers/synced-site.ts';
import { parseQuery } from './query.ts';

describe.concurrent('GitHub', () => {
  test('reads past a page of pull requests, and follows edits, transfers and renames', async (context) => {
    const server = await serving(new GithubServer(), context);
    for (let number = 1; number <= 24; number++)
      server.add(number, { isPull: number <= 20, isOpen: number !== 21, comments: comments(2) });
    server.add(25, { isBare: true });
    const site = new SyncedSite();
    await site.sync(`${server.url}/deep/lantern`);
    expect(site.ids()).toEqual([21, 22, 23, 24, 25].map(server.idOf));
    expect(site.bug(server.idOf(24)).comments).toHaveLength(2);
    // The repository's comments came in one listing.
    expect(server.delivered).toEqual([]);

    server.bugs.get(21).comments[0] = { text: 'Edited', edited: server.now + 1000 };
    server.bugs.get(22).comments.pop();
    server.change(23, { isTransferred: true });
    await site.sync(`${server.url}/deep/lantern/issues`);
    expect(site.ids()).toEqual([21, 22, 24, 25].map(server.idOf));
    expect(site.bug(server.idOf(21)).comments[0].text).toBe('Edited');
    expect(site.bug(server.idOf(22)).comments).toHaveLength(1);

    server.name = 'deep/angler';
    await site.sync(`${server.url}/deep/lantern`);
    expect(site.ids()).toEqual([21, 22, 24, 25].map((number) => `gh-deep-angler-${number}`));
  });

  test('catches up on a comment that was edited while the listing missed its issue', async (context) => {
    const server = await serving(new GithubServer(), context);
    server.add(1, { comments: comments(1) });
    const site = await new SyncedSite(server.settings).fill();
    server.bugs.get(1).comments[0] = { text: 'Edited', edited: server.now + 1000 };
    server.now += 86_400_000;
    server.fail(/issues\?state/, json([]));
    await site.fill();
    expect(site.messages).toContain('left deep/lantern#1 for the next run');
    expect((await site.fill()).bug().comments[0].text).toBe('Edited');
  });

  test('checks the committed pages of a renamed repository after the sources were lost', async (context) => {
    const server = await serving(new GithubServer(3), context);
    const site = await new SyncedSite(server.settings).fill();
    fs.rmSync(site.path('content/sources'), { recursive: true });
    server.name = 'deep/angler';
    server.bugs.delete(2);
    server.change(3, { isOpen: false });
    expect((await site.fill()).ids()).toEqual(['gh-deep-angler-1']);
  });

  test('takes few requests for a filtered query on a fresh checkout', async (context) => {
    const server = await serving(new GithubServer(0, { cap: 100 }), context);
    for (let number = 1; number <= 120; number++)
      server.add(number, { isOpen: number <= 100, comments: comments(number > 100 ? 500 : 2) });
    server.add(1, { comments: comments(101) });
    server.add(2, { comments: [{ text: 'Cheap lamps', isMinimized: true }] });
    const site = await new SyncedSite({ ...server.settings, ...WITH_TOKEN }).fill();
    const page = site.mdx(server.idOf(100));

    for (let number = 51; number <= 90; number++) server.change(number, { isOpen: false });
    server.requests = [];
    await site.checkOutAfresh().fill();
    // Two for the repository, two lists, two to confirm, three for threads, two for the long one.
    expect(server.requests).toHaveLength(11);
    expect(site.ids()).toHaveLength(60);
    expect(site.bug(server.idOf(1)).comments).toHaveLength(101);
    expect(site.leaks('Cheap lamps')).toEqual([]);

    // REST gives the same page, and its long list of all comments is left after one request.
    server.habits.lacksGraphql = true;
    server.requests = [];
    expect((await site.checkOutAfresh().fill()).mdx(server.idOf(100))).toBe(page);
    expect(server.requests.filter(({ address }) => /issues\/comments/.test(address))).toHaveLength(
      1,
    );
  });

  test("without a token, reads a filtered query's comments from the repository's list", async (context) => {
    const server = await serving(new GithubServer(0, { cap: 100 }), context);
    for (let number = 1; number <= 60; number++)
      server.add(number, { isOpen: number <= 40, comments: comments(2) });
    const site = await new SyncedSite(server.settings).fill();
    expect(site.bug(server.idOf(40)).comments).toHaveLength(2);
    expect(server.requests).toHaveLength(5);
  });

  test.for([WITH_TOKEN, {}])(
    'finds releases and what closed each issue, given %j',
    async (login, context) => {
      const server = await serving(new GithubServer(0, { cap: 100 }), context);
      const closed = (closer) => ({ isOpen: false, closer });
      server
        .add(1, closed({ pull: 9 }))
        .add(2, closed({ commit: 'c0ffee' }))
        .add(3, closed());
      server.add(4, closed({ commit: 'decade', privateRepository: 'deep/secret' }));
      server.add(5, { closer: { commit: 'facade' }, comments: comments(100) });
      server.add(9, { isPull: true, isOpen: false, isMerged: true, body: 'Fixes #1' });
      server.releases = [{ tag_name: 'v1.0.0' }, { tag_name: 'v7.7.7', draft: true }];
      const site = await new SyncedSite({
        ...server.settings,
        query: 'deep/lantern',
        ...login,
      }).fill();

      const changesOf = (number) =>
        site
          .bug(server.idOf(number))
          .changes?.map((url) => url.split('/Lantern/')[1])
          .toSorted();
      expect([1, 2, 3, 4, 5].map(changesOf)).toEqual([
        [`commit/${mergeCommitOf(9)}`, 'pull/9'],
        ['commit/c0ffee'],
        undefined,
        undefined,
        undefined,
      ]);
      expect((await site.catalog()).products[0].releases).toMatchObject([
        { version: '1.0.0', date: '2026-02-03' },
      ]);
      expect([site.holds('7.7.7'), site.holds('deep/secret')]).toEqual([false, false]);
      expect(site.mdx(server.idOf(5))).not.toContain('comments: some');
      expect(server.requests).toHaveLength(5);
    },
  );

  test('forgets a fix that did not hold, once the issue is closed again by hand', async (context) => {
    const server = await serving(new GithubServer(), context);
    server.add(1, { isOpen: false, closer: { commit: 'c0ffee' } });
    const site = new SyncedSite({ ...server.settings, query: 'deep/lantern', ...WITH_TOKEN });
    expect((await site.fill()).bug().changes).toHaveLength(1);
    server.change(1, { closer: undefined });
    expect((await site.fill()).bug().changes).toBeUndefined();
  });

  test("finds one issue's pull request in its timeline, and does without releases that it may not read", async (context) => {
    const server = await serving(new GithubServer(), context);
    server.add(1, { isOpen: false, closer: { pull: 2 } });
    server.add(2, { isPull: true, isOpen: false, isMerged: true, body: 'Resolves #1' });
    server.failAlways(/releases/, json({ message: 'Resource not accessible by integration' }, 403));
    const site = await new SyncedSite({ ...server.settings, query: 'deep/lantern#1' }).fill();
    expect(site.bug().changes).toEqual([`${server.url}/Deep/Lantern/pull/2`]);
  });

  test('waits out a 403 rate limit, but not for longer than it may', async (context) => {
    const server = await serving(new GithubServer(1), context);
    const limit = (headers) => json({ message: 'API rate limit exceeded' }, 403, headers);
    server.fail(
      /issues/,
      limit({ 'retry-after': '0' }),
      limit({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': server.now / 1000 }),
      limit(),
    );
    const messages = await new SyncedSite({ ...server.settings, maxWait: 59 }).failToSync();
    expect(messages).toMatch(/waiting 0 s.*\n.*waiting 1 s.*\n.*a wait of 60 s is over `maxWait`/);
  });

  test('takes a "public" repository behind a login to be private', async (context) => {
    const server = await serving(new GithubServer(1, { needsLogin: true }), context);
    const site = new SyncedSite({ ...server.settings, ...WITH_TOKEN });
    expect(await site.failToSync()).toContain('the repository is private');
    expect(site.holds('Fault')).toBe(false);
  });

  test('fetches one issue or one label, and keeps them when the repository is not found', async (context) => {
    const server = await serving(new GithubServer(3), context);
    server.add(4, { labels: ['needs triage & more'] });
    const site = new SyncedSite(
      { ...server.settings, query: 'deep/lantern#2' },
      { ...server.settings, query: 'deep/lantern?labels=needs+triage+%26+more' },
    );
    await site.sync();
    expect(site.ids()).toEqual([2, 4].map(server.idOf));
    const before = site.stored();
    server.isPrivate = true;
    expect(await site.failToSync()).toContain('the repository does not exist or is private');
    expect(site.stored()).toEqual(before);
  });
});

test.each([
  'lantern',
  'deep/..',
  'deep/lantern/pulls',
  'deep/lantern?since=2020',
  'deep/lantern?state=new',
])('the query %s is refused', (query) => {
  expect(() => parseQuery(query)).toThrow('the query is not owner/repo');
});
