import { describe, expect, test } from 'vitest';
import { BugzillaServer } from '../../../testing/trackers/bugzilla.ts';
import { TOKEN } from '../../../testing/trackers/server.ts';
import { serving, SyncedSite, WITH_TOKEN } from '../../../testing/trackers/synced-site.ts';
import { narrow, parseSearch } from './query.ts';

describe.concurrent('Bugzilla', () => {
  test.for([{ style: 'stock', omitsGroups: true }, { style: 'mozilla' }, { style: 'redhat' }])(
    'takes a key in the $style way, and publishes nothing more for it',
    async (habits, context) => {
      const server = await serving(new BugzillaServer(1, habits), context);
      server.add(2, { isHidden: true, title: 'Secret bug' });
      server.add(3, {
        comments: [{ text: 'Secret remark', isPrivate: true }, { text: `My key is ${TOKEN}` }],
        attachments: [
          { id: 1, file_name: 'secret.log', is_private: 1 },
          { id: 2, file_name: 'router.log', is_private: 0 },
        ],
      });
      const site = new SyncedSite({ ...server.settings, ...WITH_TOKEN, style: habits.style });
      expect(await site.sync('--strict')).toContain('withheld 1 private bug');
      expect(site.ids()).toEqual(['bz-1', 'bz-3']);
      expect(site.mdx('bz-3')).toContain('router.log');
      expect(site.leaks('secret')).toEqual([]);
      expect([TOKEN, 'form-guard', 'Secret bug'].filter((text) => site.holds(text))).toEqual([]);
    },
  );

  test('pages a search that joins its conditions by OR', async (context) => {
    const server = await serving(new BugzillaServer(9, { cap: 2 }), context);
    const site = new SyncedSite();
    await site.sync(
      `${server.url}/buglist.cgi?j_top=OR&f2=bug_id&o2=equals&v2=1&f7=bug_id&o7=greaterthan&v7=6&order=priority&limit=1&list_id=4`,
    );
    expect(site.ids()).toEqual(['bz-1', 'bz-7', 'bz-8', 'bz-9']);
  });

  test.for([
    ['longdesc=alpha&longdesc_type=notsubstring', ['bz-1', 'bz-4']],
    ['longdesc=alpha+beta&longdesc_type=allwordssubstr', ['bz-3']],
    ['long_desc=beta&long_desc_type=substring&j_top=OR&f1=bug_id&o1=anyexact&v1=2,4', ['bz-4']],
    ['longdesc=&longdesc_type=substring&bug_id=1,2', ['bz-1', 'bz-2']],
  ])('searches comments as the web page does for %s', async ([query, ids], context) => {
    const server = await serving(new BugzillaServer(1, { cap: 1 }), context);
    for (const [index, text] of ['alpha', 'alpha and beta', 'beta'].entries())
      server.add(index + 2, { comments: [{ text }] });
    expect((await new SyncedSite({ ...server.settings, query }).fill()).ids()).toEqual(ids);
  });

  test('finds the API of a server that does not rewrite addresses', async (context) => {
    const server = await serving(new BugzillaServer(2, { api: '/rest.cgi' }), context);
    const site = await new SyncedSite(server.settings).fill();
    expect(site.bug('bz-2').sourceUrl).toBe(`${server.url}/show_bug.cgi?id=2`);
    server.bugs.delete(1);
    expect((await site.fill()).ids()).toEqual(['bz-2']);
  });

  test.for(['mozilla', 'stock'])(
    '%s: rechecks a tenth of the threads in each run, the longest unchecked first',
    async (style, context) => {
      const server = await serving(new BugzillaServer(20, { style }), context);
      server.add(4, { comments: [{ text: 'Hasty words' }, { text: 'Cheap lamps' }] });
      const site = await new SyncedSite(server.settings).fill();
      server.bugs.get(4).comments = [
        { text: 'Calm words' },
        { text: 'Cheap lamps', tags: ['spam'] },
      ];
      server.delivered = [];
      for (let night = 0; night < 3; night++) {
        server.now += 86_400_000;
        await site.fill();
      }
      expect(server.delivered).toEqual([1, 2, 3, 4, 5, 6]);
      expect(site.bug('bz-4').comments).toMatchObject([{ text: 'Calm words' }]);
    },
  );

  test('withholds a bug whose groups go unsaid, even with `publishPrivate`', async (context) => {
    const server = await serving(new BugzillaServer(1, { omitsGroups: true }), context);
    server.add(2, { isHidden: true });
    const site = new SyncedSite({ ...server.settings, ...WITH_TOKEN, publishPrivate: true });
    expect((await site.fill()).ids()).toEqual(['bz-1']);
    expect(site.messages).not.toContain('no field for groups');
  });

  test('fetches the others when a bug turns private in the middle of a run', async (context) => {
    const server = await serving(new BugzillaServer(5), context);
    server.fail(/comment/, () => (server.bugs.get(4).isHidden = true));
    const site = new SyncedSite(server.settings);
    await site.sync('--strict');
    expect(site.ids()).toEqual(['bz-1', 'bz-2', 'bz-3', 'bz-5']);
  });
});

test("a search's unmatched brackets do not pair with ours", () => {
  const search = parseSearch('f1=CP&f3=OP&j3=OR&f4=cc&o4=equals&v4=a%26b&n4=1');
  expect(String(new URLSearchParams(narrow(search, [['bug_id', 'greaterthan', '5']])))).toBe(
    'f1=OP&j1=AND&f2=OP&j2=OR&f3=cc&o3=equals&v3=a%26b&n3=1&f4=CP&f5=CP&f6=bug_id&o6=greaterthan&v6=5',
  );
});

test.each([
  ['product=A&api_key=abc', 'holds a login or a key'],
  ['cmdtype=runnamed&namedcmd=Mine', 'a saved search'],
  ['Lanternfish', 'no search parameters'],
])('the query %s is refused', (query, message) => {
  expect(() => parseSearch(query)).toThrow(message);
});
