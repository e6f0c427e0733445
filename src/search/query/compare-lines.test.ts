import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { signatureOf } from '../signature.ts';
import { compareLines, splitAtDifferences } from './compare-lines.ts';
import { readShapes, sieveFor } from './log-shapes.ts';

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
  .array(fc.constantFrom('lease', 'Lost', 'code', 'Win32Exception', 'größe', '17', '0x1f', 'x_y'), {
    minLength: 1,
    maxLength: 8,
  })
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

test('a sieve passes its own line from any logger, and stops another', () => {
  fc.assert(
    fc.property(lines, (line) => {
      const sieve = sieveFor([signatureOf(line).words]);
      expect(shapesIn(`Jan 2 14:07:33 box weir[1]: ${line}\nall is well here`, sieve)).toHaveLength(
        1,
      );
    }),
    { numRuns: 40 },
  );
});
