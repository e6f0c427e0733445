import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { browse } from '../../testing/browser.ts';
import { bugzillaBug, bugzillaXml } from '../../testing/exports.ts';
import { TestSite } from '../../testing/site.ts';

const HOSTILE = '<img src=x onerror=alert(1)> zebrafish';

const open = browse(() => {
  const site = TestSite.example();
  const source = '{ path: content/sources/glowworm.adoc, product: Glowworm }';
  return site
    .write({
      'content/site.yaml': site
        .read('content/site.yaml')
        .replace(/^sources:/m, `css: [own.css]\n$&\n  - ${source}`),
      'own.css': 'footer { font-size: 15px }',
      'content/guides/tasks.md': '# Tasks\n\n- [ ] Open\n- [x] Shut',
      'content/articles/tasks.md': '---\ncorrects: bz-4998\n---\n- [ ] Open\n- [x] Shut',
      'content/sources/hostile.xml': bugzillaXml(
        bugzillaBug(4999, { short_desc: HOSTILE, comments: [HOSTILE] }),
      ),
      'content/sources/glowworm.adoc': [
        '= Glowworm 7.0.1\n\nIssued: 2026-04-01\n\n== Bug fixes\n',
        '* It is mended. (link:https://bugzilla.example.com/show_bug.cgi?id=4998[BZ#4998])',
        '\n== Known issues\n',
        '* It flickers. (link:https://bugzilla.example.com/show_bug.cgi?id=4997[BZ#4997])',
      ].join('\n'),
      'content/sources/codes.xml': bugzillaXml(
        bugzillaBug(4998, {
          comments: [
            'It ends with -4101, or -1073741819, that is 0xC0000005.',
            'See weir.sluice(open) too.',
          ],
        }),
      ),
    })
    .build('content/sources', '--base', '/kb/');
});

const settled = (page) =>
  page.waitForSelector('[data-results][aria-busy="false"]', { state: 'attached' });
const results = async (page) =>
  (await settled(page)) &&
  page.$$eval('a[data-result]', (links) => links.map((link) => link.pathname.split('/').at(-2)));
const textAt = (page, selector) =>
  expect.poll(() => page.textContent(selector), { timeout: 20_000 });

describe('search', () => {
  test('goes from the home page to a bug by keyboard, and the query reaches no request', async () => {
    const page = await open('');
    expect(page.seenRequests.map((request) => request.url()).join()).not.toMatch(/search/);
    await page.keyboard.press('/');
    await page.keyboard.type('zebrafish');
    await page.keyboard.press('Enter');
    expect(await results(page)).toEqual(['bz-4999']);
    await textAt(page, '[role=status][data-count]').toBe('1 bug with every word.');
    await textAt(page, '[data-results] mark').toContain('zebrafish');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await page.waitForURL('**/kb/bugs/bz-4999/');
    await textAt(page, 'h1').toBe(HOSTILE);

    const sent = await Promise.all(
      page.seenRequests.map(async (request) =>
        JSON.stringify([request.url().split('#')[0], await request.allHeaders()]),
      ),
    );
    expect(sent.join()).not.toContain('zebra');
    expect(new Set(page.seenRequests.map((request) => new URL(request.url()).hostname))).toEqual(
      new Set(['127.0.0.1']),
    );
    expect([await page.locator('main img').count(), page.seenErrors]).toEqual([0, []]);
  });

  test('shows a dotted name in an excerpt as it was written', async () => {
    const page = await open('search/?q=sluice');
    expect(await page.textContent('[data-results] p')).toContain('weir.sluice(open)');
  });

  test('finds the start of a word, and nothing for nonsense', async () => {
    expect(await results(await open('search/?q=zebraf'))).toEqual(['bz-4999']);
    expect(await results(await open('search/?q=zqxwvk'))).toEqual([]);
  });

  test.for(['-4101', '-1073741819', '0xc0000005'])('finds the code %s as text', async (code) => {
    expect(await results(await open(`search/?q=${code}`))).toContain('bz-4998');
  });

  test('says that a number is no id here, and offers to find it as text', async () => {
    const page = await open('search/?q=1073741819');
    expect(await results(page)).toEqual([]);
    await textAt(page, '[data-count]').toContain('No bug with this id');
    await page.getByRole('link', { name: 'Search for 1073741819 as text' }).click();
    await expect.poll(() => results(page)).toEqual(['bz-4998']);
  });

  test('filters with counts, keeps its state in the fragment, and goes back', async () => {
    const page = await open('search/?q=broker');
    const all = await results(page);
    expect(page.url()).toMatch(/search\/#q=broker$/);
    const count = Number(
      /\((\d+)\)/.exec(await page.textContent('[name=state] option[value=Open]'))[1],
    );
    await page.selectOption('[name=state]', 'Open');
    expect(await results(page)).toHaveLength(count);
    await page.goBack();
    await expect.poll(() => results(page)).toEqual(all);
  });

  test('never lets a slow earlier query replace a later one', async () => {
    const page = await open('search/');
    await settled(page);
    const gate = Promise.withResolvers();
    await page.route('**/texts/*', (route) => gate.promise.then(() => route.continue()));
    await Promise.all([
      page.waitForRequest('**/texts/*'),
      page.fill('[data-search-input]', 'zebrafish'),
    ]);
    await page.fill('[data-search-input]', 'bz-4101');
    expect(await results(page)).toEqual(['bz-4101']);
    gate.resolve();
    await page.waitForResponse('**/texts/*');
    await page.waitForTimeout(200);
    expect(await results(page)).toEqual(['bz-4101']);
  });
});

describe('my version', () => {
  test('gives the verdict, is shared in the address, and is remembered by lists and search', async () => {
    const page = await open('bugs/bz-4101/');
    await page.fill('#my-version', 'v2.1.0');
    await textAt(page, '[data-verdict]').toMatch(/^2\.1\.0 is affected .*Fixed in 2\.1\.1/);
    expect(page.url()).toContain('?version=2.1.0');

    await page.goto('products/lanternfish/bugs/');
    await page.waitForSelector('[data-narrowed] a[href$="/bz-4101/"]');
    await page.fill('#my-version', '2.1.1');
    await textAt(page, '[data-narrowed] [role=status]').toContain('known to affect 2.1.1');
    expect(await page.locator('[data-narrowed] a[href$="/bz-4101/"]').count()).toBe(0);

    await page.goto('search/#product=Lanternfish');
    await textAt(page, '[data-count]').toContain('fixed in 2.1.1, and hidden');
  });

  test('can be typed in search as soon as the results are of one product', async () => {
    const page = await open('search/');
    await settled(page);
    expect(await page.isDisabled('[name=mine]')).toBe(true);
    await page.fill('[data-search-input]', 'bz-4101');
    await page.fill('[name=mine]', '2.1.0');
    await textAt(page, '[data-results]').toContain('2.1.0 is affected');
    expect(page.url()).toContain('product=Lanternfish');
  });

  test('is of a named product when the notes of several list the bug', async () => {
    const page = await open('bugs/bz-4998/');
    expect(await page.locator('.ask option:checked').textContent()).toBe('Lanternfish');
    await page.fill('#my-version', '2.1');
    await textAt(page, '[data-verdict]').toContain('2.1 is affected');
    await page.getByLabel('Product').selectOption('Glowworm');
    await textAt(page, '[data-verdict]').toBe('');
    await page.fill('#my-version', '7.0.1');
    await textAt(page, '[data-verdict]').toContain('7.0.1 has the fix');

    const shared = await open(page.url());
    await textAt(shared, '[data-verdict]').toContain('7.0.1 has the fix');
    await page.getByLabel('Product').selectOption('Lanternfish');
    await textAt(page, '[data-verdict]').toContain('2.1 is affected');
  });

  test('compare shows what an upgrade fixes, by component', async () => {
    const page = await open('compare/?product=lanternfish&from=2.1.0&to=2.1.1');
    await page.waitForSelector('#fixed details a[href$="/bz-4101/"]');
    expect(await page.locator('[data-row=bz-4107]').count()).toBe(0);
    await textAt(page, '[data-row=bz-4101]').toContain('The same bug as BZ#4107');
    await page.click('.tabs >> text=Known issues');
    await textAt(page, ':target h2').toContain('Known issues');
    await page.fill('[name=from]', '2.2.0');
    await textAt(page, '[data-summary]').toContain('2.1.1 does not come after 2.2.0');
    expect(page.url()).toContain('from=2.2.0');
  });

  test('compare shows a bug that the target still has by its verdict, with its workaround', async () => {
    const page = await open('compare/?product=lanternfish&from=2.0.0&to=2.1.0');
    const row = page.locator('#new [data-row=bz-4101]');
    await textAt(page, '#new [data-row=bz-4101]').toMatch(
      /2\.1\.0 is affected.*Fixed later, in 2\.1\.1.*Workaround/s,
    );
    expect(await row.locator('.badge.fixed').count()).toBe(0);

    const inPlan = await page.locator(':is(#new, #remains) [data-answer=affected]').count();
    await page.goto('products/lanternfish/bugs/?version=2.1.0');
    await textAt(page, '[aria-pressed=true]').toBe(`Affected ${inPlan}`);
  });

  test.for([
    ['compare/?product=lanternfish&from=2.0.0&to=2.2.0', '#fixed .group > summary'],
    ['products/lanternfish/bugs/?version=2.1.0&sort=title', 'button[value=unknown]'],
  ])(
    '%s keeps its choices and its place through Back, and in its address',
    async ([path, control]) => {
      const viewport = { width: 800, height: 200 };
      const page = await open(path, { viewport });
      const rowsOf = (each) => each.locator('[data-row]:visible > a').allTextContents();
      const topOf = async (each, id) =>
        (await each.locator(`[data-row=${id}]:visible`).boundingBox()).y;
      await page.waitForSelector(control);
      const untouched = await rowsOf(page);
      await page.click(control);
      const rows = await rowsOf(page);
      expect(rows).not.toEqual(untouched);

      const last = page.locator('[data-row]:visible').last();
      const id = await last.getAttribute('data-row');
      await last.evaluate((row) => row.scrollIntoView());
      const top = await topOf(page, id);
      await last.locator('> a').click();
      await page.waitForURL(`**/bugs/${id}/**`);
      await page.goBack();
      await expect.poll(() => rowsOf(page)).toEqual(rows);
      await expect.poll(() => topOf(page, id)).toBeCloseTo(top, -1);

      const shared = await open(page.url(), { viewport });
      await expect.poll(() => rowsOf(shared), { timeout: 20_000 }).toEqual(rows);
      await expect.poll(() => topOf(shared, id)).toBeLessThan(viewport.height);
    },
  );

  test('a component’s list has states, and leads to the bugs that have no component', async () => {
    const page = await open('products/lanternfish/components/broker/?sort=title');
    await page.waitForSelector('[data-narrowed] li');
    await page.click('.tabs >> text=Open');
    await page.waitForURL('**/components/broker/states/open/?sort=title');
    const link = page.locator('.note a');
    const count = Number.parseInt(await link.innerText());
    await link.click();
    await textAt(page, 'h1').toBe('Bugs with no component');
    await expect.poll(() => page.locator('[data-narrowed] li').count()).toBe(count);
  });

  test('is marked in a picture of the streams, and its verdict links to the evidence', async () => {
    const page = await open('bugs/bz-4101/?version=2.1.0');
    await textAt(page, '.picture .mine').toContain('Yours, 2.1.0: affected');
    await textAt(page, '.picture .fixed >> nth=0').toMatch(/^✓.*: fixed$/);
    await page.getByRole('link', { name: 'Upgrade to 2.1.1' }).click();
    expect(await page.innerText('h1')).toBe('Lanternfish 2.1.1');
  });

  test('is questioned by a list when it is not one version', async () => {
    const page = await open('products/lanternfish/bugs/?version=9.x');
    await textAt(page, '[data-narrowed]').toMatch(/^“9\.x” is a whole stream/);
    expect(await page.isVisible('[data-whole]')).toBe(false);
  });

  test('compare names the bugs that have no verdict after the upgrade', async () => {
    const page = await open('compare/?product=glowworm&from=7.0.1&to=8.0.0');
    await textAt(page, '[data-summary]').toContain('For 2 bugs, nothing shows');
    expect(await page.isVisible('#unproven a[href$="/bz-4997/"]')).toBe(true);
  });
});

test.for([
  ['search/#q=zebrafish', '[data-results] li'],
  ['bugs/?sort=title', '[data-narrowed] li'],
  ['compare/?product=lanternfish&from=2.1.0&to=2.1.1', '#fixed li'],
])('skipping to the content of %s keeps what it shows', async ([path, rows]) => {
  const page = await open(path);
  await page.waitForSelector(rows);
  const before = await page.locator(rows).allTextContents();
  await page.press('.skip', 'Enter');
  await page.keyboard.press('Tab');
  expect([await page.locator('main :focus').count(), page.url()]).toEqual([
    1,
    expect.stringContaining(path),
  ]);
  expect(await page.locator(rows).allTextContents()).toEqual(before);
});

test('a list can be sorted', async () => {
  const page = await open('bugs/');
  await page.selectOption('[data-sort]', 'title');
  await page.waitForSelector('[data-narrowed] li');
  const titles = await page.locator('[data-narrowed] li a').allTextContents();
  expect(titles).toEqual(titles.toSorted(new Intl.Collator('en', { numeric: true }).compare));
});

test('the list of all products is reversed from one file', async () => {
  const page = await open('bugs/');
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.selectOption('[data-sort]', 'oldest');
  await page.waitForSelector('[data-narrowed] li');
  const titlesIn = (part) => page.locator(`${part} li a`).allTextContents();
  expect(await titlesIn('[data-narrowed]')).toEqual((await titlesIn('[data-whole]')).toReversed());
  expect(fetched.filter((url) => /rows\.json|bugs\.json/.test(url))).toHaveLength(1);
});

test.for(['bugs/', 'products/lanternfish/bugs/'])('sorting %s changes no row', async (path) => {
  const page = await open(`${path}?sort=id`);
  await page.waitForSelector('[data-narrowed] li');
  const rowsIn = async (part) =>
    (await page.locator(`${part} li > *`).allTextContents()).toSorted();
  expect(await rowsIn('[data-narrowed]')).toEqual(await rowsIn('[data-whole]'));
});

test('a search result has the details of its row in a list', async () => {
  const details = 'li:has(> a[href$="/bz-4101/"]) > small';
  expect(await (await open('search/?q=bz-4101')).textContent(details)).toBe(
    await (await open('bugs/')).textContent(details),
  );
});

test('an old address leads to the same comment at the new one', async () => {
  const page = await open('bugs/thread-f3e6e5b7da/#comment-1');
  await page.waitForURL(/bugs\/bz-\d+\/#comment-1$/);
  expect(await page.isVisible('#comment-1')).toBe(true);
});

test.for([true, false])(
  'a link opens a folded comment (scripts: %s)',
  async (javaScriptEnabled) => {
    const page = await open('bugs/lf-244/', { javaScriptEnabled });
    expect(await page.isVisible('#comment-5 .cited')).toBe(true);
    expect(await page.isVisible('#comment-3')).toBe(false);
    const linked = await open('bugs/lf-244/#comment-3', { javaScriptEnabled });
    expect(await linked.isVisible('#comment-3 .prose')).toBe(true);
    const notice = await open('bugs/lf-201/#comment-1', { javaScriptEnabled });
    const height = async (id) => (await notice.locator(id).boundingBox()).height;
    expect(await height('#comment-1')).toBeGreaterThan((await height('#comment-1 summary')) + 25);
  },
);

test.for(['', 'products/lanternfish/'])(
  '/%s leads with featured and current issues',
  async (path) => {
    const page = await open(path);
    expect((await page.locator('main h2').allTextContents()).slice(0, 2).join()).toMatch(
      /Featured,\s*Known to affect Lanternfish 2\.2\.1/,
    );
    const current = await page.textContent('[aria-labelledby=affects-lanternfish]');
    expect(current).toContain('Follower stops replicating');
    expect(current).not.toContain('snapshot');
  },
);

test('a phone shows the button that copies code', async () => {
  const page = await open('bugs/lf-244/', { viewport: { width: 360, height: 800 } });
  expect(await page.$eval('.copy', (button) => getComputedStyle(button).opacity)).toBe('1');
});

test('copies code exactly, and a link for release notes', async () => {
  const page = await open('bugs/bz-4101/', { permissions: ['clipboard-read', 'clipboard-write'] });
  const clipboard = () => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));
  await page.click('.copy');
  await clipboard().toBe(await page.textContent('pre'));
  await page.click('[data-copy-link]');
  await clipboard().toBe(`[BZ#4101](${page.url()})`);
  expect(await page.textContent('[data-copy-link]')).toBe('Copied');
  await page.click('text=Copy as AsciiDoc');
  await clipboard().toBe(`link:${page.url()}[BZ#4101]`);
});

test('a bug’s page gives a verdict within 45,000 bytes of style and script', async () => {
  const page = await open('bugs/bz-4101/?version=2.1.0');
  await textAt(page, '[data-verdict]').toContain('is affected');
  await page.waitForLoadState('networkidle');
  const assets = page.seenRequests.filter((request) => /\.(?:css|js)$/.test(request.url()));
  let bytes = 0;
  for (const request of assets) bytes += (await (await request.response()).body()).length;
  expect(bytes).toBeLessThanOrEqual(45_000);
});

test('a bug’s page says how recent the site is, or without JavaScript leads to that', async () => {
  const plain = await open('bugs/bz-4101/', { javaScriptEnabled: false });
  await plain.click('footer >> text=home page');
  await plain.waitForURL('**/kb/');
  const sentence = await plain.innerText('footer p');
  expect(sentence).toMatch(/^The newest record here is from \d+ \w+ 2026\. The tracker/);
  const page = await open('bugs/bz-4101/');
  await expect.poll(() => page.innerText('footer p'), { timeout: 20_000 }).toBe(sentence);
});

test('the site’s own styles win, even over more specific ones', async () => {
  const page = await open('bugs/');
  expect(await page.$eval('footer', (footer) => getComputedStyle(footer).fontSize)).toBe('15px');
});

test('on a phone, no version in a bug’s table is cut off', async () => {
  const page = await open('bugs/bz-4101/', { viewport: { width: 280, height: 800 } });
  const overflow = await page.$eval(
    '.versions .scroll',
    (box) => box.scrollWidth - box.clientWidth,
  );
  expect([overflow, await page.isVisible('.versions .fix >> nth=0')]).toEqual([0, true]);
});

test('a bug can be read without JavaScript, and no script but the site’s own runs', async () => {
  const plain = await open('bugs/bz-4101/', { javaScriptEnabled: false });
  expect([await plain.isVisible('.versions table'), await plain.isVisible('#my-version')]).toEqual([
    true,
    false,
  ]);
  const page = await open('bugs/bz-4101/');
  await expect(page.addScriptTag({ content: 'window.ran = true' })).rejects.toThrow(
    'Content Security Policy',
  );
});

test.for([
  '',
  'bugs/',
  'bugs/bz-4101/?version=2.1.0',
  'bugs/lf-205/',
  'bugs/lf-244/#comment-3',
  'bugs/bz-4998/',
  'products/lanternfish/',
  'products/lanternfish/bugs/?version=2.1.0',
  'products/lanternfish/streams/2.1/',
  'products/lanternfish/releases/2.1.1/',
  'advisories/lfba-2026-0101/',
  'compare/?product=lanternfish&from=2.0.0&to=2.2.0',
  'search/?q=broker',
  'guides/reading-a-verdict/',
  'guides/tasks/',
  'nowhere/',
])('/%s meets WCAG 2.2 AA in both themes, and fits 360 px', async (path) => {
  const page = await open(path, { bypassCSP: true });
  await page.waitForLoadState('networkidle');
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() =>
      window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] }),
    );
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
  }
});
