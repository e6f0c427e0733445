import { beforeAll, expect, test } from 'vitest';
import { openSite } from '../../index.ts';
import { loggedBugs, MODULE, routine, SEGMENT, STALL, UNIT } from '../../testing/logs.ts';
import { imported } from '../../testing/site.ts';

let site;
beforeAll(async () => {
  site = await openSite((await imported({ 'content/sources/a.json': loggedBugs() })).root);
});

const find = async (...lines) =>
  (await site.search(lines.flat().join('\n'), { limit: 50 })).results.map(({ id, match, line }) => [
    id,
    match,
    line,
  ]);

test('a known error is found after hundreds of other errors', async () => {
  const letters = (number) => String(number).replaceAll(/\d/g, (digit) => 'ghjkmnpqrs'[digit]);
  const others = Array.from(
    { length: 300 },
    (_, line) => `TypeError: ${letters(line)} of the ledger is unbalanced`,
  );
  expect(await find(others, SEGMENT)).toEqual([['lf-1', 'exact', 301]]);
});

test('lines without an error word are found', async () => {
  const found = await find(
    routine(3),
    `Jan 02 14:07:33 box kernel: ${STALL}`,
    'web-5d9f-q2  0/1  ImagePullBackOff  0  9s',
  );
  expect(found).toEqual([
    ['lf-2', 'exact', 4],
    ['lf-4', 'exact', 5],
  ]);
});

test('the bugs of one line stand together, a common line after a rare one, and a routine one last', async () => {
  const found = await find(
    'Jan 02 14:07:33 box weir[2]: mounted the gamma volume',
    `Jan 02 14:07:33 box ${UNIT}`,
    SEGMENT,
  );
  expect(found.map(([, , line]) => line)).toEqual([3, ...Array(10).fill(2), 1]);
});

test('bugs with a common line are not counted among those with the error', async () => {
  expect((await site.search(`${UNIT}\n${SEGMENT}`)).summary).toBe(
    '1 bug with this error, 10 with a line that says little.',
  );
});

test('a bug that has only the words of an error is a partial match', async () => {
  const { results } = await site.search('ERROR: header checksum journal');
  expect(results).toMatchObject([{ id: 'lf-1', match: 'partial' }]);
});

test.for([
  [
    'Docker',
    JSON.stringify({ log: `${MODULE}\n`, stream: 'stderr', time: '2027-01-02T10:00:00Z' }),
  ],
  ['a JSON logger', JSON.stringify({ level: 'error', msg: `Traceback:\n  File "a"\n${MODULE}` })],
  ['Kubernetes', `2027-01-02T10:00:00.123456789Z stderr F ${MODULE}`],
  ['GitHub Actions', `build\tRun the tests\t2027-01-02T10:00:00.1234567Z ${MODULE}`],
  ['journalctl', `Sat 2027-01-02 10:00:00 UTC box weir[12]: ${MODULE}`],
  ['pytest', `E   ${MODULE}`],
  ['a progress bar', `Fetching 10%\rFetching 99%\r${MODULE}`],
])('an error is found as %s stores it, by search and by scan', async ([, line]) => {
  expect(await find(routine(1), line)).toEqual([['lf-3', 'exact', 2]]);
  const { matches } = await site.scan({ name: 'log', content: `${routine(1)}\n${line}` });
  expect(matches).toMatchObject([{ id: 'lf-3', match: 'exact', line: 2, count: 1 }]);
});

test('blank lines at the start count', async () => {
  expect(await find('', '', SEGMENT, routine(1))).toEqual([['lf-1', 'exact', 3]]);
});

test.for([MODULE, MODULE.replace('ImportError: ', '')])(
  '%s is not the error of another module',
  async (line) => {
    const { summary, results } = await site.search(line.replace('paddlewheel', 'tensorflow'));
    expect(results[0]).toMatchObject({ id: 'lf-3', match: 'partial', line: 1 });
    expect(summary).toMatch(/^No bug has exactly this error/);
  },
);
