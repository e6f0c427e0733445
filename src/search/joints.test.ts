import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanText } from '../markup/clean.ts';
import { withJoints, withoutJoints } from './joints.ts';

test('joints set the parts of a name apart', () => {
  expect(withJoints('a.b.c(d) e').split(' ')).toHaveLength(5);
});

test('any text comes back whole', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1.$& \n\x7fé') }).map(cleanText);
  await fc.assert(
    fc.property(text, (each) => void expect(withoutJoints(withJoints(each))).toBe(each)),
    { seed: 1 },
  );
});

test('so does an excerpt in which a part is marked, or a name is cut', () => {
  const excerpt = withJoints('pool.drain(now)').replace(/drain\S+/, '<mark>$&</mark>');
  expect(withoutJoints(excerpt)).toBe('pool.<mark>drain(</mark>now)');
  expect(withoutJoints(withJoints('4.12.1').split(' ')[0])).toBe('4.…');
});
