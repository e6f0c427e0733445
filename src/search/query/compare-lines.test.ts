import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { signatureOf } from '../signature.ts';
import { compareLines, splitAtDifferences } from './compare-lines.ts';
import { readShapes } from './log-shapes.ts';
import { Sieve } from './sieve.ts';

const isExact = (a, b) => compareLines(signatureOf(a), signatureOf(b)).isExact;
const MESSAGE = 'cannot renew the lease of volume 7 on db-2.example.com';

test.for([
  `Jan  2 14:07:33 box weir[41]: ${MESSAGE}`,
  `2027-01-02T11:12:11.1234567Z [error] ${MESSAGE}`,
  `E0102 14:07:33.100200    1 lease.go:88] ${MESSAGE}`,
  `[  812.004411] ${MESSAGE}`,
  `weir_1  | ${MESSAGE}`,
  `11:12:11.123 [main] ERROR org.weir.Leases - ${MESSAGE}`,
  `{"level":"error","ts":1.5,"msg":"${MESSAGE}","caller":"lease.go"}`,
  `time="2027-01-02T11:12:11Z" level=error msg="${MESSAGE}" unit=weir`,
  'cannot renew the lease of volume 90210 on [masked host 1]',
])('the same error: %s', (line) => {
  expect([isExact(line, MESSAGE), isExact(MESSAGE, line)]).toEqual([true, true]);
});

test('the folders of a home vary, even when its name was masked', () => {
  expect(
    isExact(
      'cannot read /home/ann/my app/weir.conf',
      'cannot read /Users/[masked login 1]/weir.conf',
    ),
  ).toBe(true);
});

test.for([
  ['pod router-1-x7k2p was evicted', 'pod web-7c9d5b6f4-qwxzt was evicted'],
  [
    'lost pvc-0a1b2c3d-aaaa-4bbb-8ccc-0123456789ab',
    'lost pvc-9f8e7d6c-1234-4abc-9def-ba9876543210',
  ],
  ['01-02 14:07:33.100: E/Weir( 41): gauge lost', '01-02 14:07:33.100  41  42 E Weir: gauge lost'],
  ['worker-3 cannot mount sda1', 'worker-12 cannot mount sdb2'],
  ['weir-tools-1.2-3.fc24.x86_64 is broken', 'weir-tools-1.4-1.fc25.x86_64 is broken'],
  ['cannot run /var/tmp/rpm-tmp.kQzwXp now', 'cannot run /var/tmp/rpm-tmp.Xa08Ob now'],
  ['bad read at 0xc0012340', 'bad read at 0xc0056780'],
  ['thread (0x7f3a1c40) is stuck', 'thread (0xb6f01d20) is stuck'],
  ['no mailbox for ann@example.de', 'no mailbox for bob@lab.internal'],
])('the same error: %s', ([a, b]) => {
  expect([isExact(a, b), isExact(b, a)]).toEqual([true, true]);
});

test.for([
  ["No module named 'boto3'", "No module named 'jinja2'"],
  ["No module named 'urllib2'", "No module named 'urllib3'"],
  ["fail2ban.service: Failed with result 'timeout'", "gns3.service: Failed with result 'timeout'"],
  ['nothing provides python3-weir', 'nothing provides python3-sluice'],
  ['nothing provides python3-weir', 'nothing provides python2-weir'],
  ['weir-tools-1.2-3.fc24 is broken', 'sluice-1.2-3.fc24 is broken'],
  ['cannot resolve weir@1.2.3', 'cannot resolve sluice@1.2.3'],
  ['cannot start weir@main.service', 'cannot start sluice@main.service'],
  ["Cannot find module 'socket.io'", "Cannot find module 'engine.io'"],
  ['no /home/ann/node_modules/weir/index.js', 'no /home/ann/node_modules/sluice/index.js'],
  ['probe of the gauge failed, rc=-5', 'probe of the gauge failed, rc=-110'],
  ['the helper exit value was 8', 'the helper exit value was 1'],
  ['SyntaxError: Unexpected token <', 'SyntaxError: Unexpected token }'],
  ['cannot install the gauge (0xe800002d)', 'cannot install the gauge (0xe8008015)'],
  ['the gauge stopped: 0x80070005', 'the gauge stopped: 0x80070057'],
  ['the gauge cannot be saved (-50)', 'the gauge cannot be saved (-43)'],
  ['ORA-00942: see the manual', 'ORA-01017: see the manual'],
  ['TS2304: see the manual', 'TS2551: see the manual'],
  ['error LNK2019: see above', 'error LNK2001: see above'],
  ['weir: no such file or directory', 'No such file or directory'],
  ["No module named 'tensorflow'", "No module named 'paddlewheel'"],
  ['helper ended with exit code 1', 'helper ended with exit code 137'],
  ['error CS0103: it is not there', 'error CS0246: it is not there'],
  ['cannot read /etc/weir/a.conf', 'cannot read /etc/sluice/a.conf'],
  ['threw Win32Exception at start', 'threw Win32TimeoutError at start'],
  ['open /etc/weir: no such file or directory', 'No such file or directory'],
  ['weir: permission denied', 'Permission denied'],
  [`${MESSAGE}, so it was retried`, MESSAGE],
  [`TypeError: ${MESSAGE}`, `RangeError: ${MESSAGE}`],
])('another error: %s', ([a, b]) => {
  expect([isExact(a, b), isExact(b, a)]).toEqual([false, false]);
});

test('the words that differ are set apart, and numbers are not', () => {
  expect(
    splitAtDifferences('pid 4: no big red module in weir', 'pid 77: no module in sluice'),
  ).toEqual(['pid 4: no ', 'big red', ' module in ', 'weir', '']);
});

const lines = fc
  .array(
    fc.constantFrom(
      'boto3',
      "'boto3'",
      "'boto2'",
      'sda1',
      '3rd',
      'lease',
      'Lost',
      'code',
      'Win32Exception',
      'größe',
      '17',
      '0x1f',
      'x_y',
    ),
    {
      minLength: 1,
      maxLength: 8,
    },
  )
  .map((words) => `failed ${words.join(' ')}`);

function shapesIn(text, sieve) {
  const shapes = [];
  readShapes(text, (shape) => shapes.push(shape), sieve);
  return shapes;
}

test('lines of one shape have the same steady words', () => {
  fc.assert(
    fc.property(fc.array(lines, { minLength: 60, maxLength: 60 }), (some) => {
      const shapes = shapesIn(some.join('\n'));
      for (const alike of Map.groupBy(some, (_, index) => shapes[index]).values())
        expect(new Set(alike.map((line) => signatureOf(line).words.join())).size).toBe(1);
    }),
    { numRuns: 30 },
  );
});

test.for([
  ['boto3', 'jinja2'],
  ['token <', 'token }'],
  ["'urllib2'", "'urllib3'"],
  ['code LNK2019', 'code LNK2001'],
  ['(0xe800002d)', '(0xe8008015)'],
  ['(-50)', '(-43)'],
  ['ORA-00942:', 'ORA-01017:'],
])('a line with %s is not skipped as a repeat of one with %s', (names) => {
  expect(new Set(shapesIn(names.map((name) => `no ${name} here`).join('\n'))).size).toBe(2);
});

test('a sieve passes its own line from any logger, and stops another', () => {
  fc.assert(
    fc.property(lines, (line) => {
      const sieve = new Sieve([signatureOf(line).words]);
      expect(shapesIn(`Jan 2 14:07:33 box weir[1]: ${line}\nall is well here`, sieve)).toHaveLength(
        1,
      );
    }),
    { numRuns: 40 },
  );
});

/** The lines that reach the matcher, if it finds nothing in any. */
function sifted(known, log) {
  const passed = [];
  const onLine = (_, index) => passed.push(log[index]) && false;
  readShapes(log.join('\n'), onLine, new Sieve(known.map((line) => signatureOf(line).words)));
  return passed;
}

test('a sieve stops a line that has only scraps of several known lines', () => {
  const known = [
    'cannot renew the lease of any volume today',
    'the volume is full of old leases',
    'Renewal failed',
  ];
  expect(sifted(known, ['renewal: cannot renew the volume is all'])).toEqual([]);
});

test('lines that differ only in words that no bug has are compared once', () => {
  const log = ['bakoti', 'zumela', 'today'].map((name) => `cannot renew the lease of ${name}`);
  expect(sifted([log[2]], log)).toEqual([log[0], log[2]]);
});

test.for([
  String.raw`{"log":"starting\nRenewal failed\n"}`,
  String.raw`{"log":"\u001b[31mRenewal failed\u001b[0m\n"}`,
  String.raw`{"message": "said \"go\"\nRenewal failed"}`,
  String.raw`level=error msg="starting\n\tRenewal failed"`,
  String.raw`path="C:\temp\renewal" failed`,
])('an escape hides no word from a sieve: %s', (line) => {
  expect(sifted(['Renewal failed'], [line])).toEqual([line]);
});
