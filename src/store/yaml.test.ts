import * as fc from 'fast-check';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { hostileTextWith } from '../testing/arbitraries.ts';
import { toYaml } from './yaml.ts';

const LOOKALIKES = [
  ...'no On y ~ null 1.10 1:30 010 0o7 0x1F 1_000 1e3 e3 .5 . .inf = << 2026-03-01 2026-3-1'.split(
    ' ',
  ),
  '2026-03-01 10:00:00',
  '\u0085',
  'a\u2028b',
  '\ufeffa',
  '\u00a0',
  '\x7f',
];

function expectReadAlike(value) {
  const data = { title: value, list: [value], links: [{ url: value, more: [value, 1, true] }] };
  const written = toYaml(data);
  expect(load(written)).toEqual(data);
  for (const version of ['1.1', '1.2']) expect(parse(written, { version })).toEqual(data);
}

test.for(LOOKALIKES)('%j stays a string in YAML 1.1 and 1.2', (value) => {
  expect.hasAssertions();
  expectReadAlike(value);
});

test('so does any text', async () => {
  expect.hasAssertions();
  await fc.assert(fc.property(hostileTextWith(LOOKALIKES), expectReadAlike));
});

test.for(['https://example.com/show_bug.cgi?id=2', ':name', '=', '<<', '1,000', 'nO'])(
  '%j is quoted for PyYAML and Ruby, which are stricter',
  (url) => {
    expect(toYaml({ links: [{ url }] })).toBe(`links:\n  - {url: '${url}'}\n`);
  },
);
