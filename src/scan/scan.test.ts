import fs from 'node:fs';
import http from 'node:http';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import sirv from 'sirv';
import tar from 'tar-stream';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openSite } from '../index.ts';
import { loggedBugs, MODULE, quoting, routine, SEGMENT, STALL, UNIT } from '../testing/logs.ts';
import { imported, TestSite } from '../testing/site.ts';
import { readLogs } from './read-logs.ts';

const LOG = `${[...routine(2), SEGMENT].join('\n')}\n`;
/** `xz` of the text `one`, a line end, and `MODULE`. Node cannot write the format. */
const XZ = Buffer.from(
  '/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAtb25lCkltcG9ydEVycm9yOiBObyBtb2R1bGUgbmFtZWQgJ3BhZGRsZXdoZWVsJwAAABUZfcwEotnzAAFGLmdQc1oftvN9AQAAAAAEWVo=',
  'base64',
);

function tarOf(files) {
  const pack = tar.pack();
  for (const [name, content] of Object.entries(files)) pack.entry({ name }, content);
  pack.finalize();
  return buffer(pack);
}

async function zipOf(files, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, content] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  return Buffer.from(await writer.close());
}

let folder, site;
beforeAll(async () => {
  folder = await imported({ 'content/sources/a.json': loggedBugs() });
  site = await openSite(folder.root);
});

const scanText = (lines, options) => site.scan({ name: 'log', content: lines.join('\n') }, options);

async function scanFiles(files) {
  const logs = new TestSite(files);
  const result = await site.scan(logs.root);
  const inLogs = (file) => file.slice(logs.root.length + 1);
  return {
    ...result,
    places: result.matches.map(({ id, file, line }) => `${id} ${inLogs(file)}:${line}`),
    failed: result.failures.map(({ file, reason }) => `${inLogs(file)}: ${reason}`),
  };
}

test('a bug is reported once, with its place, count, workaround and verdict', async () => {
  const { matches, lines } = await scanText(
    [...routine(5), SEGMENT, `Jan 02 14:07:33 box weir[3]: ${SEGMENT.replace('12', '907')}`],
    { version: '2.1.0' },
  );
  expect(lines).toBe(7);
  expect(matches).toMatchObject([
    {
      id: 'lf-1',
      file: 'log',
      line: 6,
      count: 2,
      match: 'exact',
      verdict: 'fixed',
      workaround: (await site.bug('lf-1')).workaround,
    },
  ]);
  expect(matches[0].workaround).toMatch(/delete the last segment/i);
});

test('another module is no match, and another exit code a partial one', async () => {
  const ended = (code) => `error: backup helper of the weir ended with exit code ${code}`;
  const found = async (...lines) =>
    (await scanText(lines)).matches.map(({ match, line }) => [match, line]);
  expect(await found(MODULE.replace('paddlewheel', 'tensorflow'), ended(2))).toEqual([
    ['partial', 2],
  ]);
  expect(await found(ended(2), ended(137))).toEqual([['exact', 2]]);
});

test('a common line is weak and last, and a routine one is reported only on request', async () => {
  const lines = [
    'Jan 02 14:07:33 box weir[2]: mounted the gamma volume',
    `Jan 02 14:07:33 box ${UNIT}`,
    STALL,
  ];
  const { matches } = await scanText(lines);
  expect(matches.map(({ line, isWeak }) => [line, isWeak])).toEqual([
    [3, false],
    ...Array.from({ length: 10 }, () => [2, true]),
  ]);
  expect((await scanText(lines, { all: true })).matches.at(-1)).toMatchObject({
    id: 'lf-6',
    isWeak: true,
  });
});

test('a line that any failure prints, or that tells of none, is no known bug', async () => {
  const lines = [
    'collect2: error: ld returned 1 exit status',
    'make[3]: *** [all-recursive] Error 1',
    'Program received signal SIGSEGV, Segmentation fault.',
    'Tests run: 12, Failures: 2, Errors: 0, Skipped: 1',
    'gcc -O2 -Werror=format-security -fexceptions -c gauge_reader.c',
    'loading the default profile of the gauge reader',
    SEGMENT,
  ];
  const own = await imported({
    'a.json': [quoting('LF-1', 'Broker breaks', [`[exec] ${lines[0]}`, ...lines])],
  });
  const scan = async (options) =>
    (await openSite(own.root)).scan(
      { name: 'log', content: lines.slice(0, -1).join('\n') },
      options,
    );
  expect((await scan()).matches).toEqual([]);
  expect((await scan({ all: true })).matches).toMatchObject([{ id: 'lf-1', isWeak: true }]);
});

test('a stack frame is a weak match, and does not make a search exact', async () => {
  const frames = [
    '#1  0x00007f331742f52a in __GI_abort () at abort.c:89',
    '[ERROR] Weir: \tat org.weir.Loop.dispatch(Loop.java:12)',
    '[ERROR] 3   WeirKit    0x0000000102434f09 WeirRunLoopMain + 171',
  ];
  const bugs = frames.map((frame, index) => quoting(`LF-${index + 1}`, 'Breaks', [SEGMENT, frame]));
  const other = quoting('LF-9', 'The ledger is unbalanced', []);
  const own = await openSite((await imported({ 'a.json': [...bugs, other] })).root);
  const content = [...routine(20), 'RangeError: ledger unbalanced', ...frames].join('\n');
  const { matches } = await own.scan({ name: 'log', content });
  expect(matches.map(({ isWeak }) => isWeak)).toEqual([true, true, true]);
  const { summary, results } = await own.search(content);
  expect(summary).toMatch(/^No bug has exactly this error/);
  expect(results.map(({ id }) => id).toSorted()).toEqual(['lf-1', 'lf-2', 'lf-3', 'lf-9']);
});

test('where a stream is cut into chunks does not matter', async () => {
  const bytes = Buffer.from(`${'é\n'.repeat(600)}${LOG}`);
  const content = Readable.from(Array.from(bytes, (byte) => Buffer.of(byte)));
  expect((await site.scan({ name: 'log', content })).matches).toMatchObject([
    { line: 603, text: SEGMENT },
  ]);
});

test.for([
  ['Windows line ends', () => LOG.replaceAll('\n', '\r\n'), ''],
  ['UTF-16', () => Buffer.from(`\ufeff${LOG}`, 'utf16le'), ''],
  ['colours', () => LOG.replace('ERROR segment', '\x1b[1;31mERROR \x1b[0msegment'), ''],
  ['gzip', () => gzipSync(LOG), ''],
  ['zstd', () => zstdCompressSync(LOG), ''],
  ['zip', () => zipOf({ core: Buffer.alloc(9e5), 'ci/1.txt': LOG }), '/ci/1.txt'],
  [
    'tar in gzip',
    async () => gzipSync(await tarOf({ core: Buffer.alloc(9e5), './var/m.gz': gzipSync(LOG) })),
    '/var/m.gz',
  ],
  ['zip in tar', async () => tarOf({ 'a.zip': await zipOf({ m: LOG }) }), '/a.zip/m'],
])('%s is read', async ([, make, inside]) => {
  expect(await scanFiles({ 'in/log': await make() })).toMatchObject({
    places: [`lf-1 in/log${inside}:3`],
    failed: [],
  });
});

test('xz is read', async () => {
  expect((await scanFiles({ log: XZ })).places).toEqual(['lf-3 log:2']);
});

test('binary files are counted, and links in a folder are not followed', async () => {
  const logs = new TestSite({ core: Buffer.from(`\0\x01\0${LOG}`), empty: '' });
  fs.symlinkSync(new TestSite({ log: LOG }).root, logs.path('outside'));
  expect(await site.scan(logs.root)).toMatchObject({ matches: [], files: 1, binaryFiles: 1 });
});

test('a log that was emptied while it was open is read past its hole', async () => {
  const log = Buffer.concat([Buffer.alloc(600_000), Buffer.from(LOG)]);
  const { places } = await scanFiles({ 'a.tar': await tarOf({ log }) });
  expect(places).toEqual(['lf-1 a.tar/log:3']);
});

test('what cannot be read is named, and the rest is still read', async () => {
  const { places, failed } = await scanFiles({
    'a.tar': await tarOf({ cut: gzipSync(LOG).subarray(0, 30), whole: LOG }),
    'b.tar': (await tarOf({ long: routine(900).join('\n') })).subarray(0, 9000),
    'c.zip': await zipOf({ secret: LOG }, { password: 'weir' }),
    'd.xz': XZ.subarray(0, 50),
    deep: Array.from({ length: 9 }).reduce((bytes) => gzipSync(bytes), LOG),
  });
  expect(places).toEqual(['lf-1 a.tar/whole:3']);
  expect(failed.join('\n')).toMatch(
    /^a.tar\/cut: unexpected end[^]*^b.tar[^]*^c.zip\/secret: .*encrypted[^]*^d.xz[^]*^deep: .*6 levels/m,
  );
});

test('an archive that unpacks to too much is given up', async () => {
  const bomb = gzipSync(await tarOf({ a: 'x\n'.repeat(1e6), b: LOG }));
  const [read, failures] = [[], []];
  await readLogs(
    [{ name: 'bomb', content: Readable.from([bomb]) }],
    {
      onText: async (name, chunks) => void read.push(await text(chunks)),
      onFailure: (...failure) => failures.push(failure),
    },
    { depth: 6, bytes: 1e6 },
  );
  expect([read, failures]).toEqual([[], [['bomb', 'it unpacks to over 0.001 GB']]]);
});

test('a line too long to compare whole is counted', async () => {
  expect(await scanText([`${SEGMENT} ${'x '.repeat(9000)}`, STALL])).toMatchObject({
    cutLines: 1,
    matches: [{ line: 2 }],
  });
});

test('a bug that has since been withheld is not found, and its line is kept nowhere', async () => {
  const own = await imported({ 'a.json': [quoting('LF-1', 'Broker', [SEGMENT])] });
  const opened = await openSite(own.root);
  const log = { name: 'log', content: LOG };
  expect((await opened.scan(log)).matches).toHaveLength(1);
  await own.import({
    'b.json': [
      quoting('LF-1', 'Broker', [SEGMENT], {
        security: { name: 'Staff' },
        updated: '2026-12-01T00:00:00.000+0000',
      }),
    ],
  });
  expect(own.leaks('cannot be replayed')).toEqual([]);
  expect((await opened.scan(log)).matches).toEqual([]);
});

describe('the command', () => {
  test('reads standard input, prints no control codes, and can fail a job', async () => {
    const child = folder.start('scan', '-', '--fail-on-match', '--version', '2.0.0');
    child.stdin.end(`\x1b]0;1\x07\x9b2 ##[error] ${SEGMENT}\x1b[2J\b\n`);
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    expect(output).toMatch(
      /^standard input:1\n[^]*lf-1 {2}Broker will not start[^]*Fixed in 2.1.0 · 2.0.0: [^]*> .*last segment/,
    );
    expect(output).not.toMatch(/[^\P{Cc}\n]|##\[/u);
    expect(status).toBe(3);
  });

  test('passes a job with only weak matches, and fails one whose log is missing', async () => {
    folder.write({ 'weak.log': `Jan 02 14:07:33 box ${UNIT}` });
    expect(await folder.run('scan', 'weak.log', '--fail-on-match')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('in 10 bugs'),
    });
    expect(await folder.run('scan', 'gone.log')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('gone.log: no such file'),
    });
  });

  test('asks a published site the same whatever the log holds', async () => {
    const built = await new TestSite({ 'content/sources/a.json': loggedBugs() }).build();
    const [serve, requests] = [sirv(built.path('dist')), []];
    const server = http.createServer((request, response) => {
      requests.push([request.method, request.url, request.headers]);
      serve(request, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const address = `http://127.0.0.1:${server.address().port}/`;
    const logs = new TestSite({ known: LOG, other: 'All is well.' });
    const scan = (log, from = address) =>
      logs.run('scan', log, '--from', from, '--version', '2.1.0', '--json');

    expect(JSON.parse((await scan('known')).stdout).matches).toMatchObject([
      { id: 'lf-1', verdict: 'fixed', url: `${address}bugs/lf-1/` },
    ]);
    const first = requests.splice(0);
    await scan('other');
    expect(requests).toEqual(first);
    expect((await scan('known', `${address}elsewhere`)).stderr).toMatch(/status 404/);
  });
});
