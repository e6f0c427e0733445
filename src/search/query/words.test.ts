import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { openSiteFolder } from '../../settings/site-folder.ts';
import { openLocalIndex } from '../../site/local-index.ts';
import { bugzillaBug, bugzillaXml, fixedIn, jiraIssue } from '../../testing/exports.ts';
import { imported } from '../../testing/site.ts';
import { excerptOf } from './excerpt.ts';
import { MARK } from './reader.ts';
import { SearchSession } from './session.ts';
import { editDistance } from './spelling.ts';

const FILLER = Array.from({ length: 900 }, (_, line) => `Step ${line} went well.`).join('\n');
const foundIn = (name) => ({ versions: [{ name }] });

const ISSUES = {
  1: ['Scheduler forgets its calendar', 'The mountpoint vanishes overnight.'],
  2: ['Stale mount point after reboot', 'Nothing else.'],
  3: ['Mount fails', 'At that point the disk is gone.'],
  4: ['Headers break in C++ projects', 'It needs templates.'],
  5: ['Headers break in C projects', 'It needs macros.'],
  6: ['Bindings for C# leak', 'So it seems.'],
  7: ['启动时数据库连接失败', '重启之后才能恢复。'],
  8: ['保存するとファイルが壊れます', '再起動しても直りません。'],
  9: ['Blue green tiles', 'Later there are green deploy tiles.'],
  10: ['Rollback', 'A blue green deploy hangs.'],
  11: ['Long soak', `${FILLER}\nThen the axolotl woke up. A stale reboot fails to mount it.`],
  12: ['Calender rolls jam', 'The calender tears the paper.'],
  13: ['Café menu is blank', 'See getMenuItems.'],
  20: ['Valve sticks', 'Always.', { ...foundIn('2.0.0'), ...fixedIn('2.3.0') }],
  21: ['Valve hums', 'Always.', { ...foundIn('2.1.0'), ...fixedIn('2.1.1') }],
  22: ['Pump hums', 'Error: impeller is jammed against the housing', fixedIn('2.0.0')],
  24_177: ['Numbered', 'Nothing.'],
};

let session;
beforeAll(async () => {
  const crowd = Array.from({ length: 60 }, (_, index) =>
    jiraIssue(`LF-${100 + index}`, {
      summary: index > 0 ? 'Lantern flickers' : 'Other',
      description:
        index > 0
          ? 'Often. A wick burns, or burns low.'
          : 'The lantern on the far side flickers too.',
      components: [{ name: index > 0 ? 'Lamp' : 'Mast' }],
    }),
  );
  const site = await imported({
    'a.json': [
      ...Object.entries(ISSUES).map(([number, [summary, description, fields]]) =>
        jiraIssue(`LF-${number}`, { summary, description, ...fields }),
      ),
      ...crowd,
    ],
    'b.xml': bugzillaXml(bugzillaBug(1400001, { comments: ['Hm.', 'See RHBA-2026:1492.'] })),
  });
  session = new SearchSession(await openLocalIndex(openSiteFolder(site.root), () => {}));
});

async function find(q, state = {}) {
  const { items, index, summary } = await session.results({ q, ...state });
  const idsOf = (hits) => Promise.all(hits.map(async ({ bug }) => (await index.row(bug))[0]));
  const whole = await idsOf(items.filter(({ isPartial }) => !isPartial));
  return { ids: await idsOf(items), whole: whole.toSorted(), items, summary };
}

test.for([
  ['mount point', ['lf-1', 'lf-2', 'lf-3']],
  ['mountpoint', ['lf-1', 'lf-2']],
  ['bluegreen', ['lf-10', 'lf-9']],
  ['"mount point"', ['lf-2']],
  ['“blue green deploy”', ['lf-10']],
  ['"at that point" disk', ['lf-3']],
  ['"point mount"', []],
  ['"wick burns low"', []],
  ['"axolotl woke up"', ['lf-11']],
  ['"calendr"', []],
  ['c++', ['lf-4']],
  ['C#', ['lf-6']],
  ['数据库', ['lf-7']],
  ['连接 失败', ['lf-7']],
  ['库', ['lf-7']],
  ['"据库连接"', ['lf-7']],
  ['ファイル', ['lf-8']],
  ['cafe', ['lf-13']],
  ['menu items', ['lf-13']],
  ['axolo', ['lf-11']],
  ['shceduler', ['lf-1']],
  ['wcheduler', ['lf-1']],
  ['schdulerr', ['lf-1']],
])('the bugs that have all of %s are %j', async ([query, ids]) => {
  expect((await find(query)).whole).toEqual(ids);
});

test('a slip is corrected to the word that fits the others, and that is said', async () => {
  expect(await find('calendr shceduler')).toMatchObject({
    whole: ['lf-1'],
    summary: expect.stringContaining('Tried “calendar” for “calendr” and “scheduler” for'),
  });
});

test('a bug that lacks a word can come before one that has them all', async () => {
  const { ids, whole } = await find('mount fails reboot stale');
  expect([ids[0], whole]).toEqual(['lf-2', ['lf-11']]);
});

test.for([
  ['(BZ#1400001)', 'bz-1400001'],
  ['bug #1400001,', 'bz-1400001'],
  ['LF 24177', 'lf-24177'],
  ['[LF-24177]:', 'lf-24177'],
  ['LF–24177', 'lf-24177'],
  ['#24177', 'lf-24177'],
  ['issue 24177', 'lf-24177'],
  ['RHBA-2026:1492', 'bz-1400001'],
  ['(rhba-2026-1492)', 'bz-1400001'],
  ['https://errata.example.com/errata/RHBA-2026:1492', 'bz-1400001'],
])('%s is %s', async ([query, id]) => {
  expect((await find(query)).ids).toEqual([id]);
});

describe('narrowing', () => {
  test('reaches every partial match', async () => {
    expect((await find('lantern flickers valve', { component: 'Mast' })).ids).toEqual(['lf-100']);
  });

  test('to a stream or a version keeps the bugs that affect it without naming it', async () => {
    expect((await find('valve', { version: '2.1' })).whole).toEqual(['lf-20', 'lf-21']);
    expect((await find('valve 2.1.0')).ids.slice(0, 2)).toEqual(['lf-21', 'lf-20']);
    expect((await find('2.1.0')).whole).toEqual(['bz-1400001', 'lf-20', 'lf-21']);
  });

  test('to my version hides what it has fixed, unless that is the answer', async () => {
    const mine = { mine: '2.3.0', product: 'Lanternfish' };
    expect((await find('', mine)).ids).not.toContain('lf-22');
    expect((await find('Error: impeller is jammed against the housing', mine)).ids).toEqual([
      'lf-22',
    ]);
    expect((await find('valve sticks', mine)).ids[0]).toBe('lf-20');
  });
});

test('an excerpt marks the words where they stand, in any script', async () => {
  const shown = async (query) =>
    (await (await find(query)).items[0].excerpt()).replaceAll(MARK, '|');
  expect(await shown('vanishing')).toBe('The mountpoint |vanishes| overnight.');
  expect(await shown('才能恢复')).toBe('重启之后|才能恢复|。');
  expect(await shown('step 300')).toMatch(/^….*\|Step\| \|300\| went.*…$/);
});

test('an excerpt is always a piece of the text', () => {
  const pieces = fc.constantFrom('leak', 'memoryLeak', ' ', '。', '内存泄漏', '𠮷', 'x'.repeat(70));
  const worth = new Map(['leak', '泄漏', '存泄', '内'].map((term) => [term, 1]));
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 80, size: 'max' }), (parts) => {
      const excerpt = excerptOf(`Title\n${parts.join('')}`, worth);
      expect([excerpt.isWellFormed(), excerpt.split(MARK).length % 2]).toEqual([true, 1]);
      expect(parts.join('')).toContain(excerpt.replaceAll(MARK, '').replaceAll('…', ''));
    }),
  );
});

test.for([
  ['form', 'from', 1],
  ['form', 'forms', 1],
  ['kitten', 'sitting', 3],
])('%s is made into %s by %i slips', ([a, b, slips]) => {
  expect([editDistance(a, b), editDistance(b, a)]).toEqual([slips, slips]);
});
