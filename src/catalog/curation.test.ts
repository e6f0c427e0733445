import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openSite } from '../index.ts';
import { bugzillaBug, bugzillaXml, fixedIn, githubIssue, jiraIssue } from '../testing/exports.ts';
import { imported, TestSite } from '../testing/site.ts';
import { answerFor } from './affected.ts';
import { buildCatalog } from './catalog.ts';
import { settingsSchema } from '../settings/settings.ts';

const article = (header, text = '') => `---\n${header}\n---\n\n${text}`;
const linked = (name, outward, key) => ({
  issuelinks: [{ type: { name, outward }, outwardIssue: { key } }],
});
const closedAs = (name) => ({ status: { name: 'Closed' }, resolution: { name } });
const idsIn = async (site) => [...(await site.catalog()).byId.keys()].toSorted();
const published = (site) => Object.entries(site.contents('dist'));
const filesWith = (site, pattern) =>
  published(site).flatMap(([name, text]) => (pattern.test(name + text) ? name : []));

describe('a bug that is left out', () => {
  const SECRET = /qzhush|lf-?77|7\.7\.7/i;
  const sources = {
    'content/sources/a.json': [
      jiraIssue('LF-77', {
        ...fixedIn('2.1.1'),
        summary: 'Qzhush title',
        description: 'Error: qzhush exploded\n\nWorkaround: qzhush twice. See LF-2.',
        components: [{ name: 'Qzhush' }],
        labels: ['Noise'],
        versions: [{ name: '2.1.0' }],
      }),
      jiraIssue('QZHUSH-9', {
        ...fixedIn({ name: '7.7.7', released: true }),
        project: { key: 'QZHUSH', name: 'Qzhush' },
        labels: ['noise'],
      }),
      jiraIssue('LF-1', {
        ...closedAs('Duplicate'),
        ...linked('Duplicate', 'duplicates', 'LF-77'),
      }),
      jiraIssue('LF-2', linked('Relates', 'relates to', 'LF-77')),
      jiraIssue('LF-3', fixedIn('2.1.1')),
    ],
    'content/sources/CHANGELOG.md': [
      '# Changelog\n\n## [2.1.1] - 2026-04-01\n\n### Fixed\n',
      '- Qzhush is mended. ([LF-77](https://jira.example.com/browse/LF-77))',
      '- The lid shuts. ([LF-3](https://jira.example.com/browse/LF-3))',
    ].join('\n'),
    'content/articles/alias.md': article('corrects: lf-77\naliases: [qzhush-alias]'),
  };
  const address = { site: 'https://example.com/' };

  test.for([
    [
      'by an article',
      {
        'content/articles/a.md': article('corrects: LF-77\nhidden: true'),
        'content/articles/b.md': article('corrects: qzhush-9\nhidden: true'),
      },
    ],
    ['by a label', { 'content/site.yaml': { ...address, publish: { excludeLabels: ['noise'] } } }],
  ])('%s is in no file and no answer after a rebuild', async ([, change]) => {
    const site = await new TestSite({ ...sources, 'content/site.yaml': address }).build();
    expect(filesWith(site, SECRET).length).toBeGreaterThan(10);
    await site.write(change).build();
    expect(filesWith(site, SECRET)).toEqual([]);
    expect(await site.run('check', '--strict')).toMatchObject({ status: 0 });

    const library = await openSite(site.root);
    const notes = await library.notes('Lanternfish', '2.1.1');
    const verdict = await library.affected('LF-1', '2.1.1');
    expect(verdict.answer).toBe('fixed');
    expect(notes.documented).toEqual(['lf-3']);
    const answers = [await library.bugs(), await library.unanswered(), notes, verdict];
    expect(JSON.stringify(answers) + notes.write('md')).not.toMatch(SECRET);
    expect(await library.bug('qzhush-alias')).toBeUndefined();
  });

  test('has no text stored, and gets it back from the next import', async () => {
    const files = { 'a.json': [jiraIssue('LF-1', { summary: 'Qzhush', comments: ['Qzhush'] })] };
    const site = await imported(files);
    const whole = site.mdx('lf-1');
    await site
      .write({ 'content/articles/a.md': article('corrects: lf-1\nhidden: true') })
      .import(files);
    expect(site.leaks('qzhush')).toEqual([]);

    site.write({ 'content/articles/a.md': article('corrects: lf-1') });
    expect(await idsIn(site)).toEqual([]);
    expect(site.messages).toContain('only after another import');
    expect((await site.import(files)).mdx('lf-1')).toBe(whole);

    await site.write({ 'content/site.yaml': { publish: { discussion: false } } }).import(files);
    expect(site.bug().comments).toMatchObject([{ number: 1, text: '' }]);
    expect((await site.write({ 'content/site.yaml': {} }).import(files)).mdx('lf-1')).toBe(whole);
  });

  test.for([
    ['with a space before its colon', article('corrects: lf-1\n"hidden" : true')],
    ['in UTF-16', Buffer.from(`\ufeff${article('corrects: lf-1\nhidden: true')}`, 'utf16le')],
  ])('has no text stored if its article is written %s', async ([, written]) => {
    const site = new TestSite({ 'content/articles/a.md': written });
    await site.import({ 'a.json': [jiraIssue('LF-1', { summary: 'Qzhush' })] });
    expect([site.ids(), site.leaks('qzhush')]).toEqual([['lf-1'], []]);
  });

  test.for([
    { 'content/articles/a.md': article('corrects: lf-1\nhidden: true\ntitle: [') },
    {
      'content/articles/a.md': article('corrects: lf-2\ntitel: A slip'),
      'content/articles/b.md': article('corrects: lf-1\nhidden: true'),
    },
  ])('has no text stored while an article cannot be read', async (articles) => {
    const site = new TestSite(articles);
    const files = { 'a.json': [jiraIssue('LF-1', { summary: 'Qzhush' })] };
    await expect(site.import(files)).rejects.toThrow('a.md');
    expect(site.leaks('qzhush')).toEqual([]);
  });

  test('is named by no other bug, and changes the verdict of none', async () => {
    const VERSIONS = ['1.0.0', '1.0.1', '1.1.0', '1.1.1', '2.0.0'];
    const version = fc.constantFrom(...VERSIONS);
    const bugs = fc.array(
      fc.record({
        state: fc.constantFrom('open', 'fixed', 'duplicate'),
        found: version,
        fixed: version,
        type: fc.constantFrom('duplicate-of', 'backport-of', 'clone-of', 'blocks'),
        target: fc.nat(4),
        isHidden: fc.boolean(),
      }),
      { minLength: 5, maxLength: 5 },
    );
    const catalogOf = (all, excludeLabels) =>
      buildCatalog(
        {
          pages: all.map(({ state, found, fixed, type, target, isHidden }, index) => ({
            record: { tracker: 'jira', key: `LF-${index}` },
            bug: {
              id: `lf-${index}`,
              title: 'It fails',
              product: 'Fish',
              state,
              foundIn: [found],
              fixedIn: state === 'fixed' ? [fixed] : undefined,
              labels: isHidden ? ['noise'] : [],
              links: [{ type, id: `lf-${target}` }],
            },
          })),
          shipments: VERSIONS.map((each) => ({
            product: 'Fish',
            stream: each.slice(0, 3),
            version: each,
            advisories: [],
            listings: [],
          })),
          articles: [],
          tagged: [],
          settings: settingsSchema.parse({ publish: { excludeLabels } }),
          restrictedIds: new Set(),
        },
        () => {},
      );
    const verdicts = (catalog, id) =>
      VERSIONS.map((each) => answerFor(catalog, catalog.byId.get(id), each, '/'));
    const answers = (catalog, id) => verdicts(catalog, id).map(({ answer }) => answer);
    await fc.assert(
      fc.property(bugs, (all) => {
        const [whole, curated] = [catalogOf(all, []), catalogOf(all, ['noise'])];
        const hidden = all.flatMap(({ isHidden }, index) => (isHidden ? `lf-${index}` : []));
        expect(curated.entries).toHaveLength(all.length - hidden.length);
        for (const { bug, relations, histories } of curated.entries) {
          expect(answers(curated, bug.id)).toEqual(answers(whole, bug.id));
          const labels = relations.map(({ label }) => label);
          const shown = JSON.stringify([bug, labels, [...histories], verdicts(curated, bug.id)]);
          expect(hidden.filter((id) => shown.toLowerCase().includes(id))).toEqual([]);
        }
      }),
      { numRuns: 300 },
    );
  });
});

test('without the discussion, a page keeps its answer and nothing else of the thread', async () => {
  const copied = '--- Additional comment from Ann on 2017-01-01 ---\n\nQzhush in a copy.';
  const site = await new TestSite({
    'content/sources/a.xml': bugzillaXml([
      bugzillaBug(1, {
        comments: [
          `It fails, as bug 3 does.\n\n${copied}`,
          { text: 'Any qzhush news? See bug 2.', who: 'Qzhush Person' },
          'Workaround: restart the broker.',
        ],
      }),
      bugzillaBug(2),
      bugzillaBug(3),
    ]),
  }).build();
  expect(filesWith(site, /qzhush/i)).not.toEqual([]);
  await site.write({ 'content/site.yaml': { publish: { discussion: false } } }).build();
  expect(filesWith(site, /qzhush/i)).toEqual([]);
  expect(site.api()['bz-1'].links).toEqual([{ type: 'mentions', id: 'bz-3' }]);
  expect(site.read('dist/bugs/bz-1/index.html')).toMatch(
    /restart the broker[^]*href="#comment-2"[^]*id="comment-2"[^]*does not publish comments/,
  );
});

test('`require` counts what articles and release notes add', async () => {
  const site = await imported(
    {
      'a.json': [1, 2, 3, 4].map((number) =>
        jiraIssue(`LF-${number}`, number === 4 ? { description: 'Workaround: unplug it.' } : {}),
      ),
      'CHANGELOG.md':
        '# Lanternfish\n\n## [2.1.1]\n\n### Fixed\n\n- The lid shuts. ([LF-1](https://jira.example.com/browse/LF-1))',
    },
    { publish: { require: ['workaround', 'releaseNote'] } },
  );
  site.write({
    'content/articles/2.md': article('corrects: lf-2', 'Restart it.'),
    'content/articles/4.md': article('corrects: lf-4\nworkaround: false\nfeatured: true'),
  });
  await site.import({ 'a.json': site.read('a.json') });
  expect(await idsIn(site)).toEqual(['lf-1', 'lf-2']);
  expect(site.messages).toContain('lf-4 is featured, but');
});

test.for([
  [['Bug'], ['bz-1', 'gh-lantern-fish-1', 'lf-2']],
  [
    ['Task', 'untyped'],
    ['bz-1', 'gh-lantern-fish-2', 'lf-1'],
  ],
])('the types %j go by articles, and spare a tracker that has none', async ([types, ids]) => {
  const site = await imported(
    {
      'a.xml': bugzillaXml(bugzillaBug(1)),
      'b.json': [jiraIssue('LF-1'), jiraIssue('LF-2', { issuetype: { name: 'Task' } })],
      'c.json': [githubIssue(1, { type: { name: 'Bug' } }), githubIssue(2)],
    },
    { types },
  );
  site.write({
    'content/articles/1.md': article('corrects: lf-1\ntype: Task'),
    'content/articles/2.md': article('corrects: lf-2\ntype: Bug'),
  });
  expect(await idsIn(site)).toEqual(ids);
});

describe('an article', () => {
  const description = 'Error: the lid is stuck\n\nWorkaround: unplug it.';
  const corrected = async (header, text) => {
    const site = await imported({ 'a.json': [jiraIssue('LF-1', { description })] });
    site.write({ 'content/articles/a.md': article(`corrects: lf-1\n${header}`, text) });
    return (await site.catalog()).byId.get('lf-1');
  };

  test('removes a passage, and its text then replaces none', async () => {
    const entry = await corrected('error: false\nworkaround: false', 'Nothing helps.');
    expect(entry.bug).toMatchObject({ error: undefined, workaround: undefined, evidence: [] });
    expect(entry.article).toHaveLength(1);
  });

  test('gives the cause as a section', async () => {
    const entry = await corrected('', '## Root cause\n\nThe hinge is bent.');
    expect(entry.bug).toMatchObject({ cause: 'The hinge is bent.', workaround: 'unplug it.' });
    expect(entry.article).toEqual([]);
  });
});

test('an editor is led to the most wanted page, and given an article that changes nothing yet', async () => {
  const duplicate = (key, original) =>
    jiraIssue(key, { ...closedAs('Duplicate'), ...linked('Duplicate', 'duplicates', original) });
  const site = await imported({
    'a.json': [
      jiraIssue('LF-1', linked('Relates', 'relates to', 'LF-3')),
      jiraIssue('LF-2', { summary: 'Stuck: "lid"\nhidden: true' }),
      jiraIssue('LF-3', fixedIn('2.1.1')),
      jiraIssue('LF-4', { description: 'Workaround: unplug it.' }),
      duplicate('LF-5', 'LF-2'),
      duplicate('LF-6', 'LF-4'),
    ],
  });
  const { bugs } = JSON.parse((await site.run('unanswered', '--json')).stdout);
  expect(bugs).toMatchObject([
    { id: 'lf-2', duplicates: 1, links: 0 },
    { id: 'lf-1', duplicates: 0, links: 1 },
  ]);

  const ask = async () => (await openSite(site.root)).bug('lf-2');
  const before = await ask();
  const file = (await site.run('article', 'LF-2')).stdout.trim();
  expect({ ...(await ask()), links: [] }).toEqual({ ...before, links: [] });
  expect((await (await openSite(site.root)).unanswered())[0].id).toBe('lf-2');

  site.write({ [file]: site.read(file).replace('## Cause', 'Oil it.\n\n## Cause') });
  expect((await ask()).workaround).toBe('Oil it.');
  expect(await site.run('article', 'LF-2')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is already an article'),
  });
  expect(site.read(file)).toContain('Oil it.');
});
