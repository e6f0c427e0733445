import { describe, expect, test } from 'vitest';
import { BugzillaServer } from '../../testing/trackers/bugzilla.ts';
import { TOKEN } from '../../testing/trackers/server.ts';
import { serving, SyncedSite, WITH_TOKEN } from '../../testing/trackers/synced-site.ts';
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
  expect(String(new URLSearchParams(narrow(search, [['greaterthan', '5']])))).toBe(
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
