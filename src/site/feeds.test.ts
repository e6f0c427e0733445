import { DOMParser, onWarningStopParsing } from '@xmldom/xmldom';
import { beforeAll, expect, test } from 'vitest';
import { bugzillaBug, bugzillaXml, fixedIn, jiraIssue } from '../testing/exports.ts';
import { TestSite } from '../testing/site.ts';

const ATOM = 'http://www.w3.org/2005/Atom';
const TITLE = 'Ends at ]]> & <b>bold</b> &amp; "more"';

let site;
beforeAll(async () => {
  site = await new TestSite({
    'content/site.yaml': { site: 'https://example.com/known-issues/' },
    'content/sources/a.json': jiraIssue('LF-1', { summary: TITLE, ...fixedIn('2.1.1') }),
    'content/sources/b.xml': bugzillaXml(bugzillaBug(2)),
    'content/articles/3.md': '---\nid: bz-3\ntitle: Undated\nproduct: Anglerfish\n---\n',
  }).build();
});

const named = (parent, name) =>
  [...parent.childNodes].filter((node) => node.namespaceURI === ATOM && node.localName === name);

function only(parent, name) {
  expect(named(parent, name)).toHaveLength(1);
  return named(parent, name)[0];
}

/** Reads a feed, and holds it to sections 3 and 4 of RFC 4287. */
function readFeed(page) {
  const xml = site.read(`dist/${page}feed.xml`);
  expect(xml).not.toContain(']]>');
  const parser = new DOMParser({ onError: onWarningStopParsing });
  const feed = parser.parseFromString(xml, 'application/xml').documentElement;
  expect([feed.namespaceURI, feed.localName]).toEqual([ATOM, 'feed']);
  expect(only(only(feed, 'author'), 'name').textContent).not.toBe('');
  expect(named(feed, 'link').map((link) => link.getAttribute('rel'))).toContain('self');

  const [head, ...entries] = [feed, ...named(feed, 'entry')].map((element) => {
    const [id, title, updated] = ['id', 'title', 'updated'].map((name) => only(element, name));
    const links = named(element, 'link').filter((link) => !link.hasAttribute('rel'));
    expect(links).toHaveLength(1);
    for (const iri of [id.textContent, links[0].getAttribute('href')])
      expect(iri).toMatch(/^[a-z]+:[^\s<>"]+$/);
    expect(updated.textContent).toMatch(
      /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
    );
    // Without a type, a title is plain text.
    expect([title.hasAttribute('type'), title.children.length]).toEqual([false, 0]);
    return { id: id.textContent, title: title.textContent, updated: updated.textContent };
  });
  expect(new Set(entries.map(({ id }) => id)).size).toBe(entries.length);
  return { ...head, entries };
}

test.for(['products/lanternfish/', 'products/lanternfish/streams/2.1/'])(
  'the feed of %s is valid Atom, and keeps a title as text',
  (page) => {
    expect(readFeed(page).entries.map(({ title }) => title)).toContain(`LF-1: ${TITLE}`);
  },
);

test("a feed without dates has the site's date", () => {
  expect(readFeed('products/anglerfish/')).toMatchObject({
    updated: '2026-03-09T00:00:00Z',
    entries: [],
  });
});

test('`check` passes the data files as built, and names each one that does not parse', async () => {
  expect(await site.run('check')).toMatchObject({ status: 0 });
  site.write({
    'dist/a.xml': '<title>]]></title>',
    'dist/b.json': '{"a": hush}',
    'dist/c.jsonl': '{}\n{\n',
  });
  const { status, stderr } = await site.run('check');
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /a\.xml: is not valid XML.*\n.*b\.json: is not valid JSON.*\n.*c\.jsonl.*line 2/,
  );
  expect(stderr).not.toContain('hush');
});
