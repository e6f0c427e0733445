import { expect, test, vi } from 'vitest';
import { BugzillaServer } from '../../../testing/trackers/bugzilla.ts';
import { html } from '../../../testing/trackers/server.ts';
import { serving, SyncedSite } from '../../../testing/trackers/synced-site.ts';

// A pause moves the server's clock on, and takes no real time.
const clock = vi.hoisted(() => ({}));
vi.mock('node:timers/promises', async (original) => ({
  ...(await original()),
  setTimeout: async (wait) => (clock.server.now += wait),
}));

/** A site at Mozilla's Bugzilla, all of whose bugs but the last have since changed. */
async function afterChange(count, fields, context) {
  const server = await serving(new BugzillaServer(count + 1, { style: 'mozilla' }), context);
  clock.server = server;
  const site = new SyncedSite({ ...server.settings, style: 'mozilla', retries: 1, maxWait: 600 });
  await site.fill();
  for (let number = 1; number <= count; number++) server.change(number, fields);
  return { server, site };
}

test('bugs that leave the query are confirmed by searches, not one by one', async (context) => {
  const { server, site } = await afterChange(80, { isOpen: false }, context);
  expect((await site.fill()).ids()).toEqual(['bz-81']);
  expect(server.lookups).toEqual([]);
});

test('hidden bugs are asked for slowly enough for Mozilla', async (context) => {
  const { server, site } = await afterChange(160, { isHidden: true }, context);
  expect((await site.fill()).ids()).toEqual(['bz-161']);
  expect(server.lookups).toHaveLength(160);
});

test('a run that fails among the missing bugs keeps each answer', async (context) => {
  const { server, site } = await afterChange(9, { isHidden: true }, context);
  server.fail(/bug\/7\?/, html(403));
  await expect(site.fill()).rejects.toThrow('status 403');
  expect((await site.fill()).ids()).toEqual(['bz-10']);
  expect(server.lookups).toHaveLength(9);
});

test("Mozilla's block is not renewed by asking again", async (context) => {
  const { server, site } = await afterChange(1, { isHidden: true }, context);
  server.lookups = Array(75).fill(server.now);
  await expect(site.fill()).rejects.toThrow('a wait of 61 min is over `maxWait`');
  expect(server.requests.filter(({ address }) => address.includes('bug/1?'))).toHaveLength(1);
});
