import { expect, test } from 'vitest';
import { stableHashOf } from './stable-hash.ts';

test('gives the hashes that stored folders and stamps already have', () => {
  expect(stableHashOf('https://api.github.com', 'deep/lantern')).toBe('9851c82abd0c3149');
});
