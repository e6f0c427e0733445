import { expect, test } from 'vitest';
import { startCutFrom, withJoints, withoutJoints } from './joints.ts';

test('an excerpt that begins inside a name gets back its start, and no other does', () => {
  const content = withJoints('When 3.10.1 was out, it hung');
  const words = content.split(' ');
  const shown = [0, 1, 2, 3, 4].map((first) => {
    const excerpt = words.slice(first).join(' ');
    return withoutJoints(startCutFrom(excerpt, content) + excerpt);
  });
  expect(shown).toEqual([
    'When 3.10.1 was out, it hung',
    ...Array(3).fill('3.10.1 was out, it hung'),
    'was out, it hung',
  ]);
});
