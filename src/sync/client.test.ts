import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { describe, expect, test } from 'vitest';
import { bugzillaError, BugzillaServer } from '../testing/trackers/bugzilla.ts';
import { GithubServer } from '../testing/trackers/github.ts';
import { BREAK_OFF, DROP, html, json, redirect, STALL, TOKEN } from '../testing/trackers/server.ts';
import { serving, SyncedSite, WITH_TOKEN } from '../testing/trackers/synced-site.ts';
import { waitIn } from './waits.ts';

describe.concurrent('requests', () => {
  test('are repeated after passing faults, with a visible wait', async (context) => {
    const server = await serving(new BugzillaServer(2), context);
    server.fail(/time/, DROP);
    server.fail(/last_change_time/, html(429));
    server.fail(/comment/, html(503, { 'retry-after': '0' }));
    server.fail(/attachment/, BREAK_OFF);
    const site = new SyncedSite(server.settings);
    const messages = await site.sync('--strict');
    expect(messages.match(/the connection was dropped; waiting 1 s/g)).toHaveLength(2);
    expect(messages).toContain('the rate limit was reached; waiting 1 s');
    expect(messages).toContain('status 503; waiting 0 s');
    expect(messages).not.toMatch(/[\r\x1b]/);
    expect(site.ids()).toHaveLength(2);
  });

  test('give up on a stalled tracker, without quoting the key', async (context) => {
    const server = await serving(new BugzillaServer(2), context);
    server.failAlways(/./, STALL);
    const messages = await new SyncedSite({
      ...server.settings,
      ...WITH_TOKEN,
      timeout: 1,
      retries: 0,
    }).failToSync();
    expect(messages).toContain('no reply came within 1 s');
    expect(messages).not.toContain('0123456789');
  });

  test('change nothing during an outage', async (context) => {
    const server = await serving(new BugzillaServer(25), context);
    const site = new SyncedSite({ ...server.settings, retries: 2 });
    await site.fill();
    const before = site.stored();
    for (const [reply, message, attempts] of [
      [bugzillaError(100_500, 'The database is down.', 200), 'an error: The database is down.', 1],
      [html(200), 'a web page or other text instead of JSON', 1],
      [
        json({ error: true, code: 32_000, message: 'You have exceeded the rate limit.' }, 400, {
          'retry-after': '0',
        }),
        'the rate limit was reached: You have',
        3,
      ],
    ]) {
      server.recover();
      server.requests = [];
      server.failAlways(/greaterthan/, reply);
      expect(await site.failToSync()).toContain(message);
      expect(server.requests.filter(({ address }) => address.includes('greaterthan'))).toHaveLength(
        attempts,
      );
      expect(site.stored()).toEqual(before);
    }
  });

  test('are not repeated with a bad key, nor sent without the key', async (context) => {
    const server = await serving(new BugzillaServer(2), context);
    const site = new SyncedSite(
      { ...server.settings, ...WITH_TOKEN },
      { ...server.settings, tokenEnv: 'UNSET' },
    );
    site.env.TRACKER_TOKEN = 'stale';
    const messages = await site.failToSync();
    expect(messages).toContain('TRACKER_TOKEN failed: The API key [token] is invalid.');
    expect(messages).toContain('the environment variable UNSET is not set');
    expect(server.requests).toHaveLength(1);
  });

  test('blank the token in a reply that escapes its characters', async (context) => {
    const server = await serving(new BugzillaServer(1), context);
    const reply = json({ bugs: { 1: { comments: [{ count: 0, text: `My key is ${TOKEN}` }] } } });
    server.fail(/comment/, { ...reply, text: reply.text.replaceAll('/', '\\/') });
    const site = await new SyncedSite({ ...server.settings, ...WITH_TOKEN }).fill();
    expect(site.holds(TOKEN)).toBe(false);
    expect(site.holds('My key is [token]')).toBe(true);
  });

  test('take the token to no other origin, by a redirect or by a link', async (context) => {
    const elsewhere = await serving(new BugzillaServer(), context);
    const bugzilla = await serving(new BugzillaServer(2), context);
    const github = await serving(new GithubServer(25, { linkOrigin: elsewhere.url }), context);
    bugzilla.failAlways(
      /./,
      redirect(`${elsewhere.url}/rest/time?Bugzilla_api_key=${encodeURIComponent(TOKEN)}`),
    );
    const site = new SyncedSite(
      { ...bugzilla.settings, ...WITH_TOKEN },
      { ...github.settings, ...WITH_TOKEN },
    );
    const messages = await site.failToSync();
    expect(messages).toContain(`the tracker points to ${elsewhere.url}, which`);
    expect(messages).toContain('its next page is not at the configured address');
    expect(messages).not.toContain('0123456789');
    expect(elsewhere.requests).toEqual([]);
  });

  test('go through the proxy and trust the CA that the environment names', async (context) => {
    const site = new SyncedSite();
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=tracker -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem';
    execFileSync('openssl', request.split(' '), { cwd: site.root, stdio: 'ignore' });
    const server = await serving(new BugzillaServer(1), context, {
      key: site.read('key.pem'),
      cert: site.read('ca.pem'),
    });
    const tunnels = [];
    const proxy = http.createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url);
      const onward = net.connect(Number(new URL(server.url).port), '127.0.0.1');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      for (const [from, to] of [
        [socket, onward],
        [onward, socket],
      ])
        from.on('error', () => to.destroy()).pipe(to);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    context.onTestFinished(() => void proxy.close());

    site.track(server.settings);
    Object.assign(site.env, {
      HTTPS_PROXY: `127.0.0.1:${proxy.address().port}`,
      NO_PROXY: '127.0.0.1',
    });
    expect(await site.failToSync()).toMatch(/certificate is not trusted.*\n.*NODE_EXTRA_CA_CERTS/);
    expect(tunnels).toEqual([]);

    Object.assign(site.env, { NO_PROXY: '', NODE_EXTRA_CA_CERTS: site.path('ca.pem') });
    await site.sync();
    expect(tunnels[0]).toBe(new URL(server.url).host);
    expect(site.ids()).toEqual(['bz-1']);
  });
});

test.each([
  [{ 'retry-after': '7', 'x-ratelimit-reset': '1' }, 7000],
  [{ 'retry-after': 'Sun, 01 Mar 2026 12:00:30 GMT' }, 31_000],
  [{ 'x-ratelimit-reset': '2026-03-01T12:02Z' }, 121_000],
  [{ 'x-ratelimit-reset': '1772366410', 'x-ratelimit-remaining': '0' }, 11_000],
  [{ 'x-ratelimit-reset': '1772366410', 'x-ratelimit-remaining': '9' }, undefined],
  [{ 'retry-after': 'soon' }, undefined],
])("the wait for %o is counted on the tracker's clock", (headers, wait) => {
  const date = 'Sun, 01 Mar 2026 12:00:00 GMT';
  expect(waitIn({ status: 429, headers: new Headers({ date, ...headers }) })).toBe(wait);
});
